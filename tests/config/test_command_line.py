import json
import re
import socket

from tests.site import ROOT, Site

EXAMPLE = ROOT / "examples" / "kingdom.json"


def test_play_answers_each_file_in_order_and_needs_no_data_folder(tmp_path):
    (tmp_path / "bad.json").write_text("{}")
    done = Site(tmp_path).run("play", "--json", tmp_path / "bad.json", EXAMPLE, tmp_path / "absent.json")
    bad, good, absent = map(json.loads, done.stdout.splitlines())
    assert (done.returncode, "format" in bad["error"], "cannot be read" in absent["error"]) == (1, True, True)
    assert (good["finished"], good["armies"]["Ford Guard"]["hp"], good["armies"]["Red Fangs"]["hp"]) == (False, 16, 24)
    assert not (tmp_path / "data").exists()


def test_play_to_the_end_prints_a_report_in_french(tmp_path):
    done = Site(tmp_path).run("play", "--to-end", "--language", "fr", EXAMPLE)
    assert done.returncode == 0
    assert re.search(r"Victoire\s: (crown|horde)", done.stdout)


def test_a_port_in_use_gives_one_clear_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = Site(tmp_path).run("serve", "--no-browser", "--port", str(taken.getsockname()[1]))
    assert done.returncode == 1
    assert re.fullmatch(r"CommandError: Port \d+ cannot be used: .*\n", done.stderr)


def test_a_site_makes_its_own_secret_key_and_keeps_it(tmp_path):
    show = ("shell", "-v0", "-c", "from django.conf import settings as s; print(s.DEBUG, s.SECRET_KEY)")
    first, again, other = (Site(tmp_path / name).run(*show).stdout for name in ("a", "a", "b"))
    assert first == again != other
    assert re.fullmatch(r"False \S{50,}\n", first)
