"""The GM's amendments to an aftermath, through undo, a new roll and a change of mind."""

import pytest

from battles.games.kingdom.aftermath import proposed
from tests.battles.test_aftermath import finish
from tests.visitor import text
from tests.war import HTMX


def result(table, place=0):
    return proposed(table.battle).results[place]


@pytest.fixture
def won(war):
    """The Guard passes both Loyalty checks: Morale 1 to 2, a tactic and a boon."""
    table = finish(war, "Fangs", 20, 20, 50)
    assert (result(table).morale, result(table).tactic_owed, result(table).boon_owed) == (2, True, True)
    return table


def test_undo_takes_back_one_amendment_at_a_time_and_then_the_round(won):
    won.post("amend", {"xp": 10})
    won.post("amend", {"result0-hp": 7})
    won.post("amend")
    won.post("undo")
    assert (won.battle.status, proposed(won.battle).xp, result(won).hp, result(won).amended) == ("over", 10, 27, False)
    won.post("undo")
    assert (won.battle.status, proposed(won.battle).xp) == ("over", 1600)
    won.post("undo")
    assert won.battle.status == "fighting"


@pytest.mark.parametrize("typed", [7, 999])
def test_undo_pressed_while_a_field_is_being_typed_drops_only_that(won, typed):
    form = won.form({"result0-hp": typed})
    won.post("undo", {"result0-hp": typed})
    won.gm.post(won.url("battle-amend"), form, headers=HTMX)
    assert (won.battle.status, result(won).hp) == ("over", 27)


def test_undoing_an_applied_aftermath_leaves_its_amendments(won):
    won.post("apply", {"xp": 10})
    won.post("undo")
    assert (won.battle.status, proposed(won.battle).xp) == ("over", 10)


def test_a_new_roll_keeps_what_the_gm_typed_and_rolls_the_rest(won):
    won.post("amend", {"xp": 10, "result0-hp": 7, "result1-fate": "killed"})
    for _again in range(2):
        won.post("roll-again")
        won.answer(1, 1, 99)
    assert (proposed(won.battle).xp, result(won).hp, result(won, 1).fate) == (10, 7, "killed")
    assert (result(won).morale, result(won).tactic_owed, result(won).boon_owed) == (1, False, False)


def test_a_new_roll_keeps_a_changed_status(won):
    won.post("amend", {"result1-status": "withdrawn"})
    won.post("roll-again")
    won.answer(20, 20, 1)
    assert (result(won, 1).status, result(won, 1).fate, proposed(won.battle).xp) == ("withdrawn", "", 0)


@pytest.mark.parametrize("status", ["routed", "defeated"])
def test_a_victor_set_to_another_status_and_back_keeps_what_it_earned(won, status):
    won.post("amend", {"result0-hp": 7})
    before = result(won)
    won.post("amend", {"result0-status": status})
    assert not result(won).tactic_owed
    won.post("amend", {"result0-status": "fighting"})
    assert result(won) == before


def test_a_defeated_army_cannot_be_given_hp(war, won):
    assert "A defeated army has 0 hp" in text(won.post("apply", {"result1-hp": 5}))
    assert won.battle.status == "over"


def test_adjust_holds_hp_and_status_to_the_same_rule(war):
    table = war.duel("Guard", "Fangs", "Riders")
    assert "A defeated army has 0 hp" in text(table.tool("adjust", "Riders", status="defeated", hp=5))
    table.tool("adjust", "Riders", status="defeated")
    assert table.force("Riders").hp == 0
    assert "A defeated army has 0 hp" in text(table.tool("adjust", "Riders", hp=5))
    table.tool("adjust", "Riders", status="fighting")
    assert (table.force("Riders").status, table.force("Riders").hp > 0) == ("fighting", True)


def test_after_a_new_roll_undo_still_takes_back_one_amendment_at_a_time(won):
    won.post("amend", {"xp": 10})
    won.post("amend", {"result0-hp": 7})
    won.post("roll-again")
    won.answer(1, 1, 99)
    won.post("undo")
    assert (won.battle.status, proposed(won.battle).xp, result(won).hp, result(won).morale) == ("over", 10, 27, 1)
    won.post("undo")
    assert (won.battle.status, proposed(won.battle).xp) == ("over", 1600)
    won.post("undo")
    assert won.battle.status == "fighting"


def test_the_log_gives_a_fate_that_the_gm_changed(won):
    name = won.force("Fangs").army.commander.name
    won.post("apply", {"result1-fate": "killed"})
    assert f"The GM changed the fate of {name}: killed." in won.read()
