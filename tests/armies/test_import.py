"""The import page, from a source to the campaign's records."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from armies.exporting import stated
from armies.formats import spreadsheets
from armies.models import Army
from campaigns.models import Settlement
from catalogue.models import catalogue_of
from rulesets.core.visibility import GM
from tests.visitor import filled, text

LANCERS = "Lancers\nLG Medium army of humans\nhp 16; ACR 3\nDV 19; OM +7\nResources magic armor, mounts\n"


def preview(war, source, name=""):
    given = (
        {"file": SimpleUploadedFile(name, source if isinstance(source, bytes) else source.encode())}
        if name
        else {"text": source}
    )
    return war.gm.post(war.url("import"), given)


def confirm(war, page, changes=None, /, **button):
    changes = {
        name if name in ("turn", "week", "day") or "-" in name or "scores" in name else f"army0-{name}": value
        for name, value in (changes or {}).items()
    }
    return war.gm.post(war.url("import-confirm"), filled(page, changes) | button, follow=True)


def figures(war, name):
    return stated(war.army(name), catalogue_of(war.campaign), GM)


def test_nothing_is_saved_before_the_preview_and_nothing_is_paid_after(war):
    page = preview(war, LANCERS)
    assert not Army.objects.filter(name="Lancers")
    assert "Armies imported: 1" in text(confirm(war, page, {"om": 8}))
    assert (figures(war, "Lancers")["om"], war.faction("Crown").treasury) == (8, 60)


def test_printed_totals_get_no_bonus_twice_and_later_gear_still_adds(war):
    confirm(war, preview(war, LANCERS))
    assert [figures(war, "Lancers")[name] for name in ("dv", "om", "hp_max", "cr", "hit_die")] == [19, 7, 16, "3", 10]
    war.edit_army("Lancers", resources=["magic-armor", "mounts", "improved-weapons"])
    assert figures(war, "Lancers")["om"] == 8


def test_a_question_must_be_answered(war):
    page = confirm(war, preview(war, LANCERS + "Morale +7"))
    assert (page.status_code, "Line 6: “Morale: +7” is beyond" in text(page)) == (422, True)
    confirm(war, page, {"morale": 2})
    assert war.army("Lancers").morale == 2


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"army1-hp": 99}, "hp must be from 1 to 16"),
        ({"army1-name": "Lancers", "army1-side": "Rebels"}, "already taken"),
        ({"army1-commander": "Aude"}, "Aude already leads Ford Guard"),
        ({"army1-tactics": "taunt, dancing"}, "“dancing” is not in the catalogue"),
        ({"army1-side": "Nowhere"}, "Select a valid choice"),
    ],
)
def test_it_saves_all_or_nothing(war, changes, cause):
    page = confirm(war, preview(war, f"{LANCERS}Side: Rebels\n\n{LANCERS.replace('Lancers', 'Pikes')}"), changes)
    assert cause in text(page)
    assert (Army.objects.count(), war.campaign.faction_set.count()) == (6, 2)


def test_an_army_that_is_there_is_left_out_or_replaced(war):
    page = preview(war, LANCERS.replace("Lancers", "ford guard"))
    assert "already in the campaign" in text(page)
    assert "nothing to import" in text(confirm(war, page))
    confirm(war, page, {"action": "replace"})
    assert (figures(war, "Guard")["dv"], war.army("Guard").commander.name, Army.objects.count()) == (19, "Aude", 6)


def test_sending_it_twice_imports_it_once(war):
    page = preview(war, LANCERS)
    assert [confirm(war, page).status_code for _ in range(2)] == [200, 422]


def test_columns_are_mapped_by_hand(war):
    page = preview(war, "Who;Scale;Power;Life\nPikes;Large;3;16\n", "armies.csv")
    page = confirm(war, page, {f"column-0-{n}": field for n, field in enumerate(("name", "size", "acr", "hp_max"))})
    assert not Army.objects.filter(name="Pikes")
    confirm(war, page)
    assert figures(war, "Pikes")["dv"] == 13


IN_PROGRESS = """Name,Side,Size,CR,HD,Present hp,Status,Arrears,Reserve,Commander,Captor,Ransom
Wounded,,Large,1,d10,3,routed,4,,,,
Garrison,,Medium,1,d10,,,,Eastwatch,,,
Fallen,,Huge,1,d10,,defeated,,,Ives,Rebels,9
"""


@pytest.mark.parametrize(("included", "economy"), [(1, 28), (0, 24)])
def test_a_campaign_in_progress_and_its_undo(war, included, economy):
    confirm(
        war, preview(war, IN_PROGRESS, "a.csv"), {"turn": 7, "week": 2, "day": 3, "scores_include_losses": included}
    )
    wounded, ives, crown = war.army("Wounded"), war.commander("Ives"), war.faction("Crown")
    assert (wounded.hp, wounded.status, wounded.arrears, wounded.present_morale) == (3, "routed", 4, -2)
    assert (war.army("Garrison").reserve.name, ives.status, ives.captor.name, ives.ransom) == (
        "Eastwatch",
        "captured",
        "Rebels",
        9,
    )
    assert (crown.score("economy").value, len(crown.penalties)) == (economy, 1)
    assert "Turn 7, week 2, day 3" in war.gm.read(war.url("overview"))

    assert "Undone" in text(war.undo())
    assert (Army.current(war.campaign).count(), Settlement.current(war.campaign).count()) == (6, 1)
    assert (war.faction("Crown").score("economy").value, "Turn 1," in war.gm.read(war.url("overview"))) == (28, True)


def test_by_hand_and_not_the_date_once_time_has_passed(war):
    war.advance(1)
    page = war.gm.get(war.url("import"), {"blank": 1})
    assert 'name="turn"' not in page.text
    confirm(war, page, {"name": "Levy", "size": "large", "cr": "0,5", "hit_die": 8})
    assert (figures(war, "Levy")["acr"], Army.objects.count()) == ("2", 7)


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_an_exported_roster_gives_the_same_armies_in_another_campaign(war, kind):
    war.edit_army("Guard", name="=Guard", typed_dv=20, hp=9, notes="Two\nlines", ranged="on")
    roster = war.gm.get(war.url("export-roster", kind), {"language": "fr"}).content
    written = [figures(war, army.name) for army in Army.roster(war.campaign)]
    war.gm.submit("/", name="Elsewhere")
    war.campaign = war.seat.user.membership_set.last().campaign
    war.gm.submit(war.url("faction-new"), name="The Crown")
    confirm(war, preview(war, roster, f"armies.{kind}"))
    assert [figures(war, army.name) for army in Army.roster(war.campaign)] == written


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_the_template_imports(war, kind):
    confirm(war, preview(war, war.gm.get(war.url("import-template", kind)).content, f"a.{kind}"))
    assert figures(war, "Example")["dv"] == 16


def test_the_ledger_reads_back(war):
    crown = war.faction("Crown")
    war.act("faction", crown, "adjust", amount=-5, reason="=Feast")
    csv, xlsx = (war.gm.get(war.url("export-ledger", crown, kind)).content for kind in ("csv", "xlsx"))
    [from_xlsx] = spreadsheets.read_xlsx(xlsx)
    assert spreadsheets.read_csv(csv.decode("utf-8-sig"), ",").rows == from_xlsx.rows
    assert from_xlsx.rows[-1].cells == ("Turn 1, week 1, day 1", "Adjustment", "=Feast", "-5", "55", "BP")


def test_read_prints_armies_that_play(tmp_path, capsys):
    (tmp_path / "a.txt").write_text(LANCERS + "XP 800; Status routed\nSpecial laser eyes")
    with pytest.raises(SystemExit):
        call_command("read", "--json", tmp_path / "a.txt", tmp_path / "missing.txt")
    reading, missing = map(json.loads, capsys.readouterr().out.splitlines())
    assert (len(reading["warnings"]), list(missing)) == (1, ["error"])
    armies = [reading["armies"][0] | {"name": side, "side": side} for side in "ab"]
    (tmp_path / "b.json").write_text(json.dumps({"format": 1, "ruleset": "kingdom", "armies": armies}))
    call_command("play", "--json", tmp_path / "b.json")
    assert json.loads(capsys.readouterr().out)["armies"]["a"]["dv"] == 19
