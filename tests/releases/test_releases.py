"""What each release stored opens whole, and its half-played battles, one for each ruleset, play on to their end."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from campaigns.access import Seat
from campaigns.embedded import run_due_jobs
from campaigns.models import Campaign, User
from tests.site import Site
from tests.visitor import Visitor
from tests.war import Table, War
from theater.backup import checks
from theater.backup.restoring import restore

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/backup.json"))
IN_THE_SITE = "from tests.releases.test_releases import play_on_in_the_site as play; play()"


def play_on(campaign, user):
    war = War(Seat(campaign, user), Visitor(user))
    battles = list(campaign.battle_set.filter(status="fighting"))
    assert sorted(each.ruleset for each in battles) == ["divisions", "kingdom", "knights", "skirmish", "zones"]
    run_due_jobs()
    for table in (Table(war, battle) for battle in battles):
        for _move in range(6):
            if table.battle.status != "settled":
                name = "answer" if table.battle.pause else "apply" if table.battle.status == "over" else "play-out"
                table.post(name, rest=1)
        assert (table.battle.name, table.battle.status) == (table.battle.name, "settled")
        assert table.battle.name in war.gm.read(table.url("battle-report"))
    war.advance(1)
    assert (war.campaign.today.day, "1st Division" in war.gm.read(war.url("map"))) == (8, True)
    assert "Ford Guard" in Visitor(war.member("Anna").user).read(war.url("chronicle"))


def play_on_in_the_site():
    checks.check(campaign := Campaign.objects.get())
    play_on(campaign, User.objects.get(username="gm"))
    print("played on")


@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
def test_its_backup(db, release):
    user = User.objects.create_user("heir")
    play_on(restore(user=user, content=(release / "backup.json").read_bytes()), user)


@pytest.mark.skipif("TEST_DATABASE_URL" in os.environ, reason="The embedded database is SQLite.")
@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
def test_its_database(tmp_path, release):
    (tmp_path / "data").mkdir()
    with closing(sqlite3.connect(tmp_path / "data" / "banneret.sqlite3")) as database:
        database.executescript((release / "database.sql").read_text(encoding="utf-8"))
    site = Site(tmp_path, BANNERET_HOSTS="testserver")
    assert site.run("migrate").returncode == 0
    done = site.run("shell", "-v0", "-c", IN_THE_SITE)
    assert done.stdout == "played on\n", done.stderr


def test_there_is_a_release_to_open():
    assert RELEASES
