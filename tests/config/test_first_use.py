"""A GM's first evening on a real server, with a data folder that has spaces and accents.

`.ci/windows.py` runs this under Wine, with --windows.
"""

import json
import re
from pathlib import Path

import pytest

from tests.remote import RemoteGM
from tests.site import Site, wait_for
from tests.visitor import filled, text
from tests.windows import WindowsSite

STAT_BLOCK = "Pikes of Élan\nLN Medium army of humans\nhp 11; ACR 2\nDV 12; OM +2\n"


@pytest.fixture
def new_site(tmp_path, request):
    (folder := tmp_path / "Données du maître").mkdir()
    prepared = request.config.getoption("--windows")
    with WindowsSite(folder, Path(prepared)) if prepared else Site(folder) as site:
        yield site


def play_a_turn(gm, campaign):
    turn = gm.open(f"{campaign}kingdom/").url + "turn/"
    for _phase in range(4):
        form = dict(re.findall(r'name="(seen|plan)"\s+value="([^"]*)"', (page := gm.open(turn)).text))
        gm.open(f"{turn}play/", filled(page, {"next": "/"}) | form | {"die.due": 20, "event": "none"})


def test_a_turn_odds_an_import_a_backup_and_a_restart(new_site):
    site = new_site
    site.environment["BANNERET_WEBHOOK_HOSTS"] = site.address
    site.serve()
    gm = RemoteGM(site)
    battle = gm.submit(site.address, f"{site.address}/demo/").url
    campaign = battle.split("battles/")[0]

    wait_for(lambda: re.search(r"\d+%", text(gm.open(f"{battle}odds/"))), "the odds")
    play_a_turn(gm, campaign)
    preview = gm.submit(f"{campaign}armies/import/", text=STAT_BLOCK)
    gm.open(f"{campaign}armies/import/confirm/", filled(preview, {}))
    gm.advance(campaign, 7)
    gm.finish(campaign)
    # This seals the address, which takes a compiled library. Nothing is ticked, so nothing is ever sent.
    gm.submit(f"{campaign}settings/discord/table/", address=f"{site.address}/api/webhooks/1/t", topics=[])
    backup = gm.open(f"{campaign}backup/").text
    assert "Pikes of Élan" in json.dumps(json.loads(backup), ensure_ascii=False)
    assert site.run("copies", "--now").returncode == 0

    site.kill("serve")
    site.serve()
    chronicle = text(gm.open(f"{campaign}chronicle/"))
    assert [each for each in ("Pikes of Élan", ": Income", "Time passed") if each not in chronicle] == []
    assert "Forget the address" in text(gm.open(f"{campaign}settings/discord/"))
    assert (site.folder / "data" / "banneret.sqlite3").exists()
    assert "Traceback" not in site.log()


def test_without_python_the_launcher_says_what_to_install(new_site):
    if not isinstance(new_site, WindowsSite):
        pytest.skip("The launcher is a batch file. .ci/windows.py runs this.")
    with new_site.double_click(new_site.without_python) as launcher:
        said = launcher.communicate(b"\n", timeout=120)[0].decode()
    assert ("https://www.python.org/downloads/" in said, launcher.returncode) == (True, 1)
