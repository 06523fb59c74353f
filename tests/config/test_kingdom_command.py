import json

from django.core.management import call_command

from tests.site import ROOT, Site

EXAMPLE = ROOT / "examples" / "kingdom-building.json"


def test_kingdom_answers_each_file_in_order_and_needs_no_data_folder(tmp_path):
    done = Site(tmp_path).run(
        "kingdom", "--json", ROOT / "examples" / "kingdom.json", EXAMPLE, tmp_path / "absent.json"
    )
    battle, good, absent = map(json.loads, done.stdout.splitlines())
    assert (done.returncode, "ruleset" in battle["error"], "cannot be read" in absent["error"]) == (1, True, True)
    sheet = {"size": 3, "economy": 19, "loyalty": 13, "stability": 18, "control_dc": 24, "consumption": 3, "unrest": 3}
    assert good == good | sheet | {"treasury": 19, "fame": 1, "infamy": 0, "events": ["feud"]}
    town = good["settlements"]["Highbridge"]
    assert (town["population"], town["defense"], town["base_value"]) == (1500, 0, 500)
    assert not (tmp_path / "data").exists()


def test_kingdom_prints_its_turns_and_its_sheet_in_either_language(capsys):
    call_command("kingdom", EXAMPLE)
    english = capsys.readouterr().out
    assert all(line in english for line in ("Turn 2", "Upgraded in Highbridge: Shrine to Temple.", "Control DC 24"))
    call_command("kingdom", "--language=fr", EXAMPLE)
    french = capsys.readouterr().out
    assert all(
        line in french for line in ("Tour 2", "Querelle", "Cela continue au prochain tour.", "DD de contrôle 24")
    )
