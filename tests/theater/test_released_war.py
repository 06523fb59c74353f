"""From 0.2.0, what a release stored has a kingdom in mid-turn and a siege under way. Both play on."""

import os
import sqlite3
from contextlib import closing

import pytest

from campaigns.access import Seat
from campaigns.jobs.embedded import run_due_jobs
from campaigns.models import Campaign, User
from tests.kingdoms.campaigner import Campaigner
from tests.releases.test_releases import RELEASES
from tests.site import Site
from tests.visitor import Visitor
from theater.backup.restoring import restore

AT_WAR = [folder for folder in RELEASES if folder.name != "0.1.0"]
IN_THE_SITE = "from tests.theater.test_released_war import play_on_in_the_site as play; play()"


def play_on(campaign, user):
    war = Campaigner(Seat(campaign, user), Visitor(user))
    war.name = "Marches"
    run_due_jobs()
    assert (war.record.phase, len(war.plan), war.siege("Highbridge").weeks) == ("edicts", 1, 2)
    war.unattended()
    assert (war.record.phase, war.state.edicts["taxation"]) == ("", "light")
    assert "Weeks of siege 2" in war.gm.read(war.url("town", war.town("Highbridge")))
    war.advance(7)
    assert "Highbridge" in war.gm.read(war.url("recap"))
    assert "A bridge burned." in war.gm.read(war.url("journal")).replace("  ", " ")


def play_on_in_the_site():
    play_on(Campaign.objects.get(), User.objects.get(username="gm"))
    print("played on")


@pytest.mark.parametrize("release", AT_WAR, ids=lambda folder: folder.name)
def test_its_backup(db, release):
    user = User.objects.create_user("heir")
    play_on(restore(user=user, content=(release / "backup.json").read_bytes()), user)


@pytest.mark.skipif("TEST_DATABASE_URL" in os.environ, reason="The embedded database is SQLite.")
@pytest.mark.parametrize("release", AT_WAR, ids=lambda folder: folder.name)
def test_its_database(tmp_path, release):
    (tmp_path / "data").mkdir()
    with closing(sqlite3.connect(tmp_path / "data" / "banneret.sqlite3")) as database:
        database.executescript((release / "database.sql").read_text(encoding="utf-8"))
    site = Site(tmp_path, BANNERET_HOSTS="testserver")
    assert site.run("migrate").returncode == 0
    done = site.run("shell", "-v0", "-c", IN_THE_SITE)
    assert done.stdout == "played on\n", done.stderr


def test_there_is_one():
    assert AT_WAR
