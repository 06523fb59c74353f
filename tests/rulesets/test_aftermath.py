import pytest

from rulesets.core.dice import Dice, Die, Roll
from rulesets.core.modifiers import Modifier, Total
from rulesets.kingdom.battle.aftermath import propose_aftermath
from rulesets.kingdom.campaign.day import Realm
from tests.rulesets.table import army, fight, having, led, melee


def after(fought, loyalty=10, kingdoms="AB", **rolls):
    realm = Realm("realm", Total((Modifier("loyalty", loyalty),)), Total(()), 20)
    known = [Roll(Die(name, purpose), value, typed=True) for name in "AB" for purpose, value in rolls.items()]
    known += [Roll(Die("A", "loyalty"), rolls.get("check", 2), typed=True)]
    return propose_aftermath(fought.battle, dict.fromkeys(kingdoms, realm), Dice(known))[0]


def victory(a=None, b=None, **fields):
    return fight(a, {"hp": 1} | (b or {}), melee(A=15), **fields)


@pytest.mark.parametrize(
    ("size", "penalties"), [("medium", (-2, -2, -2)), ("gargantuan", (-4, -2, -3)), ("diminutive", (0, -1, 0))]
)
def test_a_defeat_costs_the_kingdom_by_size(size, penalties):
    result = after(victory({"om": 30}, {"size": size})).results[1]
    assert (result.economy, result.loyalty, result.stability) == penalties


def test_a_faction_without_a_kingdom_loses_and_gains_nothing():
    winner, loser = after(victory(led()), kingdoms="", check=20, boon=20).results
    assert (winner.morale, winner.tactic_owed, winner.boon_owed, loser.economy) == (0, False, False, 0)


def test_a_routed_army_loses_morale_and_regroups_to_its_acr():
    result = after(fight(None, {"hp": 8}, melee(A={"attack": 15, "parting": 2}, B={"rout": 1}))).results[1]
    assert (result.status, result.hp, result.morale) == ("routed", 6, -1)


@pytest.mark.parametrize(
    ("loyalty", "roll", "passes"), [(10, 10, True), (10, 9, False), (99, 1, False), (-99, 20, True)]
)
def test_a_victors_loyalty_check_gives_morale_and_a_tactic(loyalty, roll, passes):
    result = after(victory({"hp": 2}), loyalty, check=roll).results[0]
    assert (result.hp, result.morale, result.tactic_owed) == (6, int(passes), passes)


def test_the_boon_has_a_check_of_its_own():
    result = after(victory(led()), check=2, boon=10).results[0]
    assert (result.tactic_owed, result.boon_owed) == (False, True)


def test_caps_limit_what_is_earned():
    veteran = {"morale": 4, "tactics": ["taunt", "full-defense", "siegebreaker"]} | led("triage")
    result = after(victory(veteran), check=20, boon=20).results[0]
    assert (result.morale, result.tactic_owed, result.boon_owed) == (4, False, False)


@pytest.mark.parametrize(("roll", "fate"), [(20, "killed"), (21, "captured"), (70, "captured"), (71, "escaped")])
def test_a_beaten_commanders_fate(roll, fate):
    result = after(victory(None, led()), fate=roll).results[1]
    assert (result.fate, result.captor) == (fate, "north")


@pytest.mark.parametrize(
    ("rule", "roll", "fate"),
    [("kill", 100, "killed"), ("kill-captured", 50, "killed"), ("kill-captured", 100, "escaped")],
)
def test_mindless_victors_take_no_prisoners(rule, roll, fate):
    assert (
        after(victory(having("mindless"), led(), options={"mindless_victors": rule}), fate=roll).results[1].fate == fate
    )


def test_by_the_book_no_die_decides_for_a_player_character():
    assert (
        after(victory(None, led(player_character=True), options={"commander_fate": "npcs"}), fate=1).results[1].fate
        == "escaped"
    )


def test_xp_is_for_the_beaten_and_offered_for_those_that_withdrew():
    aftermath = after(victory(others=[army("C", "south", cr="2", tactic="withdraw")]))
    assert (aftermath.xp, aftermath.xp_for_withdrawn, aftermath.earned) == (2400, 600, 2400)
