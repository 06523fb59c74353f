"""The search for a side's orders."""

import pytest

from rulesets.core.interface import Brief
from rulesets.kingdom.odds import search
from rulesets.kingdom.odds.batch import traits
from rulesets.kingdom.ruleset import KINGDOM
from tests.rulesets.table import army, document, fight, having, melee, using

NORTH = Brief(("A", "C"))


@pytest.fixture(autouse=True)
def _small_batches(monkeypatch):
    monkeypatch.setattr(search, "ARMIES_IN_A_BATCH", 12_000)


def two_against_two(a=None, b=None, **fields):
    return document(a, b, others=[army("C", "north", target="D"), army("D", "south", target="C")], **fields)


def deployed(file):
    return list(KINGDOM.read(file).steps)[-1].state


def test_the_orders_are_legal_and_raise_the_chance_to_win():
    state = deployed(two_against_two(having("rage", tactics=["defensive-wall"])))
    orders = KINGDOM.choose_orders(state, NORTH)
    before, after = (KINGDOM.run_batch(state, each, 2000, 1).win["north"] for each in ({}, orders))
    assert (orders.keys() <= {"A", "C"}, after > before + 0.15) == (True, True)


def test_it_turns_from_a_target_that_it_cannot_hurt_but_never_to_one_that_is_unseen():
    state = deployed(two_against_two({"target": "B"}, having("significant-defense", cr="2", dv=40, hp=3)))
    assert KINGDOM.choose_orders(state, Brief(("A",)))["A"]["target"] == "D"
    assert "target" not in KINGDOM.choose_orders(state, Brief(("A",), unseen=("D",))).get("A", {})


def test_it_uses_an_ability_and_changes_a_tactic_that_pay():
    state = fight(having("weapon-specialization")).battle
    assert KINGDOM.choose_orders(state, Brief(("A",)))["A"]["use-weapon-specialization"] == "melee"
    start = KINGDOM.read(document({"tactics": ["spellbreaker"]}, having("spellcasting:1"))).start
    assert KINGDOM.choose_orders(start, Brief(("A",))) == {"A": {"tactic": "spellbreaker"}}


def test_a_lost_cause_withdraws():
    assert KINGDOM.choose_orders(fight(None, {"cr": "12"}).battle, Brief(("A",)))["A"]["tactic"] == "withdraw"


def test_it_reads_nothing_that_the_enemy_has_not_shown():
    plain = KINGDOM.read(two_against_two(None, {"tactics": ["full-defense"]})).start
    secret = KINGDOM.read(two_against_two(None, using("full-defense", strategy="reckless", target="C"))).start
    assert KINGDOM.choose_orders(plain, NORTH) == KINGDOM.choose_orders(secret, NORTH)
    plain, secret = (deployed(two_against_two(None, {"strategy": each})) for each in ("standard", "defensive"))
    leaked = Brief(NORTH.forces, {"B": {"tactic": "withdraw"}})
    assert KINGDOM.choose_orders(plain, NORTH) == KINGDOM.choose_orders(secret, leaked) != {}


def test_it_aims_no_power_at_an_army_that_may_bleed_to_death_first():
    state = fight(having("bleed", "challenge"), {"hp": 11}, melee(A=19), others=[army("D", "south")]).battle
    assert KINGDOM.choose_orders(state, Brief(("A",))).get("A", {}).get("use-challenge") != "B"


def test_a_battle_that_the_batch_cannot_play_keeps_its_orders(monkeypatch):
    monkeypatch.setattr(traits, "COVERED", set())
    assert KINGDOM.choose_orders(fight(having("poison")).battle, Brief(("A",))) == {}
