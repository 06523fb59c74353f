"""Run by test_plugin.py, in a process that has this app installed."""

import pytest

from battles.models import Battle
from campaigns.access import Seat
from campaigns.jobs.embedded import run_due_jobs
from campaigns.models import ChronicleEntry
from rulesets.registry import play_file
from tests.plugin.models import Team
from tests.visitor import text
from tests.war import HTMX, Table, War
from theater.backup.restoring import restore
from theater.backup.writing import write


def team(war, name):
    return Team.current(war.campaign).get(name=name)


def die(war, name, number):
    return f"die.round-{number}.{team(war, name).key}.pull.0"


def pull(table, oxen, mules):
    number = table.state.round
    table.post("resolve", {die(table.war, "Oxen", number): oxen, die(table.war, "Mules", number): mules})


@pytest.fixture
def table(war):
    for name, side in (("Oxen", "Crown"), ("Mules", "Horde")):
        war.gm.submit(war.url("fighter-new", "teams"), name=name, faction=war.faction(side).pk)
    ticked = {f"{team(war, name).key}-fights": "on" for name in ("Oxen", "Mules")}
    war.gm.submit(war.url("battle-new") + "?ruleset=tug", ticked, name="The Rope")
    table = war.battle("Rope")
    table.start()
    return table


def test_it_is_offered_and_its_teams_are_in_the_barracks(war, table):
    assert "Two teams and a rope." in war.gm.read(war.url("battle-new"))
    assert "Teams New team For a tug of war. Oxen" in war.gm.read(war.url("barracks"))


def test_it_is_played_to_its_aftermath_and_undone(war, table):
    pull(table, 6, 1)
    assert "Mules slipped. 1 point is left." in table.read()
    pull(table, 6, 1)
    table.post("apply")
    assert (table.battle.status, team(war, "Mules").grip) == ("settled", 0)
    table.post("undo")
    table.post("undo")
    assert (team(war, "Mules").grip, "Mules holds with 1" in table.read()) == (2, True)


def test_undo_does_not_overwrite_a_later_edit_of_a_team(war, table):
    table.post("play-out")
    table.post("apply")
    edit = war.url("fighter-edit", "teams", team(war, "Oxen"))
    war.gm.submit(edit, notes="First")
    first = ChronicleEntry.current(war.campaign).first()
    assert "a later entry changed Oxen" in text(table.post("undo"))
    war.gm.submit(edit, grip=7)
    assert "a later entry changed Oxen" in text(war.undo(first))


def test_it_is_backed_up_in_mid_battle_and_plays_on(war, rival, table):
    pull(table, 6, 1)
    copy = War(Seat(restore(user=rival.seat.user, content=write(war.campaign)), rival.seat.user), rival.gm)
    restored = Table(copy, Battle.within(copy.campaign).get(ruleset="tug"))
    pull(restored, 6, 1)
    restored.post("apply")
    assert [team(each, "Mules").grip for each in (war, copy)] == [2, 0]


def test_a_player_is_given_a_team_rolls_for_it_and_sees_only_a_glimpse_of_the_other(war, table):
    anna = war.join("Anna")
    war.place("Anna", teams=[team(war, "Oxen").key])
    assert "Oxen holds with 2 Mules holds with ?" in anna.read(table.url())
    table.post("resolve", {die(war, "Mules", 1): 5})
    anna.post(table.url("battle-rolls"), {die(war, "Oxen", 1): 2}, headers=HTMX)
    run_due_jobs()
    assert "Oxen holds with 1" in anna.read(table.url())


def test_its_file_is_played_with_no_campaign(war, table):
    replay = play_file(war.gm.get(table.url("battle-file")).content, to_end=True)
    assert min(replay.ruleset.report(replay.state).values()) == 0
