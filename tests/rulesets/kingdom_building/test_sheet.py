"""Scores, checks, edicts, Fame and the cache."""

import pytest
from msgspec.structs import replace

from rulesets.kingdom_building import sheet
from rulesets.kingdom_building.glossary import gains_words
from rulesets.kingdom_building.orders.kinds import Build, Issue
from rulesets.kingdom_building.state import District, Effect, Options
from rulesets.kingdom_building.stock import STOCK
from tests.rulesets.kingdom_building.realm import (
    SCORES,
    court,
    damaged,
    difference,
    event,
    figures,
    modifier,
    on_a_map,
    order,
    phase,
    place,
    plains,
    realm,
    refusal,
    town,
)


def edict_gives(edicts, *buildings, **fields):
    return difference(realm(*buildings, **fields), realm(*buildings, edicts=edicts, **fields))


@pytest.mark.parametrize(
    ("alignment", "scores"),
    [
        ("lawful-good", [2, 2, 0]),
        ("lawful-neutral", [2, 0, 2]),
        ("lawful-evil", [4, 0, 0]),
        ("neutral-good", [0, 2, 2]),
        ("neutral", [0, 0, 4]),
        ("neutral-evil", [2, 0, 2]),
        ("chaotic-good", [0, 4, 0]),
        ("chaotic-neutral", [0, 2, 2]),
        ("chaotic-evil", [2, 2, 0]),
    ],
)
def test_each_half_of_the_alignment_adds_two(alignment, scores):
    assert [figures(realm(alignment=alignment))[score] for score in SCORES] == scores


@pytest.mark.parametrize(("counts_districts", "consumption"), [(True, 8), (False, 5)])
def test_size_and_districts_make_the_control_dc_and_consumption(counts_districts, consumption):
    kingdom = realm(
        hexes=(*plains(5), place("X", status="cleared")),
        towns=(town(districts=(District(),) * 3), town(name="Free", hex="X", is_free=True)),
        options=Options(district_consumption=counts_districts),
    )
    assert (sheet.total(kingdom, "control_dc").value, sheet.consumption(kingdom).value) == (28, consumption)


def test_consumption_is_never_below_zero():
    assert sheet.consumption(realm(effects=modifier(consumption=-5))).value == 0


def test_named_modifiers_and_lost_armies_count():
    kingdom = realm(effects=modifier(economy=2, consumption=1), losses=(Effect("loss:Guard", {"economy": -3}),))
    assert difference(realm(), kingdom) == {"economy": -1, "consumption": 1}


def test_a_modifier_with_an_end_counts_down_in_each_event_phase():
    first = event(realm(effects=(Effect("named:Treaty", {"economy": 2}, turns=2),)))
    assert (first.changes, event(first).changes) == ({}, {"economy": -2})


@pytest.mark.parametrize(
    ("economy", "unrest", "roll", "passes"),
    [(12, 0, 10, True), (12, 0, 9, False), (12, 1, 10, False), (50, 0, 1, False), (0, 5, 20, True), (99, 20, 0, False)],
)
def test_a_check_is_the_die_and_the_score_less_unrest_against_the_dc(economy, unrest, roll, passes):
    result = phase("income", realm(effects=modifier(economy=economy), unrest=unrest), taxes=[roll] if roll else [])
    assert ("check succeeded" in result.log) == passes


@pytest.mark.parametrize(("bonus", "unrest", "chance"), [(12, 0, 0.55), (-9, 0, 0.05), (40, 19, 0.95), (40, 20, 0)])
def test_the_chance_of_a_check(bonus, unrest, chance):
    assert sheet.chance(realm(unrest=unrest), bonus) == chance


def test_in_anarchy_nothing_is_done_unless_the_gm_allows_it():
    assert "anarchy" in refusal(realm(unrest=20), Issue("taxation", "light"))
    assert order(realm(unrest=20), Build("Ford", "house"), overruled=True).kingdom.unrest == 19


@pytest.mark.parametrize(
    ("holidays", "promotion", "bonus", "consumption"),
    [
        ("0", "none", -1, 0),
        ("1", "token", 1, 1),
        ("6", "standard", 2, 2),
        ("12", "aggressive", 3, 4),
        ("24", "expansionist", 4, 8),
    ],
)
def test_holidays_and_promotion(holidays, promotion, bonus, consumption):
    cost = {"consumption": consumption} if consumption else {}
    assert order(realm(), Issue("holidays", holidays)).changes == {"loyalty": bonus} | cost
    assert order(realm(), Issue("promotion", promotion)).changes == {"stability": bonus} | cost


@pytest.mark.parametrize(
    ("step", "economy", "loyalty", "with_waterfronts"),
    [("none", 0, 1, 1), ("light", 1, -1, 0), ("normal", 2, -2, -1), ("heavy", 3, -4, -2), ("overwhelming", 4, -8, -4)],
)
def test_taxation_and_any_waterfront_halves_its_penalty(step, economy, loyalty, with_waterfronts):
    gives = edict_gives({"taxation": step})
    assert (gives.get("economy", 0), gives["loyalty"]) == (economy, loyalty)
    assert edict_gives({"taxation": step}, "waterfront", "waterfront").get("loyalty", 0) == with_waterfronts


@pytest.mark.parametrize(
    ("buildings", "step", "consumption"),
    [(["cathedral"] * 2, "expansionist", 4), (["cathedral"], "token", 0), ([damaged("cathedral")], "standard", 2)],
)
def test_any_cathedral_halves_the_promotions_consumption(buildings, step, consumption):
    assert edict_gives({"promotion": step}, *buildings).get("consumption", 0) == consumption


def test_with_no_councilor_holidays_are_paid_for_and_give_nothing():
    leaders = court(without=["councilor"])
    assert edict_gives({"holidays": "12"}, leaders=leaders) == {"consumption": 4}
    assert edict_gives({"holidays": "0"}, leaders=leaders) == {"loyalty": -1}


@pytest.mark.parametrize("edicts", [{}, {"taxation": "heavy"}])
def test_with_no_treasurer_taxation_counts_as_none(edicts):
    kingdom = realm(leaders=court(without=["treasurer"]), edicts=edicts)
    assert difference(realm(), kingdom) == {"economy": -4, "loyalty": 1}


def test_fame_adds_the_buildings_and_is_never_below_zero():
    assert [figures(realm("castle", "mint", damaged("arena"), fame=fame))["fame"] for fame in (1, -5)] == [3, 0]


@pytest.mark.parametrize(("is_on", "renown"), [(False, (0, 0)), (True, (2, 1))])
def test_settlement_fame_adds_a_tenth_of_the_settlements_modifiers(is_on, renown):
    effects = modifier(lore=6, society=6, corruption=4, crime=5)
    kingdom = realm(towns=(town(), town(name="Mill")), effects=effects, options=Options(settlement_fame=is_on))
    assert (figures(kingdom)["fame"], figures(kingdom)["infamy"]) == renown


def test_no_list_depends_on_the_order_of_stored_keys():
    edicts = {"holidays": "6", "promotion": "token", "taxation": "heavy"}
    one, other = (realm(edicts=dict(pairs)) for pairs in (edicts.items(), reversed(edicts.items())))
    assert sheet.total(one, "loyalty") == sheet.total(other, "loyalty")
    assert gains_words({"law": 1, "economy": 2}) == gains_words({"economy": 2, "law": 1})


def test_the_sheet_follows_a_new_catalogue():
    kingdom = realm("bank")
    assert figures(kingdom)["economy"] == 4
    kingdom.catalogue = STOCK.merged([replace(STOCK.buildings["bank"], gives={"economy": 9})])
    assert figures(kingdom)["economy"] == 9


def test_the_sheet_follows_a_new_map():
    kingdom = on_a_map(place("B2"), place("C2", "plains", "farm"), place("D2"), towns=(town("stockyard"),))
    assert figures(kingdom)["consumption"] == 1
    kingdom.map = None
    assert figures(kingdom)["consumption"] == 2
