"""Roles, vacancies and succession."""

import pytest

from rulesets.core.text import Refusal
from rulesets.kingdom_building import leaders
from rulesets.kingdom_building.orders.kinds import AddDistrict, Appoint, Claim, Found, Improve
from rulesets.kingdom_building.state import Leader
from rulesets.kingdom_building.validation import check_seats
from tests.rulesets.kingdom_building.realm import (
    FAIL,
    PASS,
    court,
    difference,
    event,
    leader,
    modifier,
    order,
    phase,
    place,
    plains,
    realm,
    refusal,
)

ABILITIES = ("str", "dex", "con", "int", "wis", "cha")
SOLID = modifier(economy=10, loyalty=10)


def adds(*people, size=1):
    return difference(realm(hexes=plains(size)), realm(hexes=plains(size), leaders=court(*people)))


@pytest.mark.parametrize(
    ("role", "abilities", "gives"),
    [
        ("ruler", "cha", {"economy": 5}),
        ("consort", "cha", {"loyalty": 2}),
        ("heir", "cha", {"loyalty": 2}),
        ("councilor", "wis cha", {"loyalty": 5}),
        ("general", "str cha", {"stability": 5}),
        ("grand-diplomat", "int cha", {"stability": 5}),
        ("high-priest", "wis cha", {"stability": 5}),
        ("magister", "int cha", {"economy": 5}),
        ("marshal", "dex wis", {"economy": 5}),
        ("royal-enforcer", "str dex", {"loyalty": 5}),
        ("spymaster", "dex int", {"economy": 5}),
        ("treasurer", "int wis", {"economy": 5}),
        ("viceroy", "int wis", {"economy": 2}),
        ("warden", "str con", {"loyalty": 5}),
    ],
)
def test_a_role_adds_one_of_its_abilities_to_its_score(role, abilities, gives):
    found = {ability: adds(leader(role, abilities={ability: 5})) for ability in ABILITIES}
    assert {ability: each for ability, each in found.items() if each} == dict.fromkeys(abilities.split(), gives)


def test_the_higher_ability_counts_and_may_be_negative():
    assert adds(leader("general", abilities={"cha": 2, "str": 3})) == {"stability": 3}
    assert adds(leader("general", abilities={"cha": -2, "str": -1})) == {"stability": -1}


@pytest.mark.parametrize(("charisma", "loyalty"), [(3, 2), (-3, -1)])
def test_the_leadership_feat_is_added_after_halving_which_rounds_down(charisma, loyalty):
    assert adds(leader("heir", abilities={"cha": charisma}, leadership_feat=True)) == {"loyalty": loyalty}


@pytest.mark.parametrize(
    ("size", "scores"),
    [(25, "stability"), (26, "stability economy"), (100, "stability economy"), (101, "stability economy loyalty")],
)
def test_a_rulers_choices_are_completed_and_cut_to_the_size(size, scores):
    ruler = leader("ruler", abilities={"cha": 3}, scores=("stability",))
    assert adds(ruler, size=size) == dict.fromkeys(scores.split(), 3)


def test_a_spymaster_adds_to_one_score_at_any_size():
    assert adds(leader("spymaster", abilities={"dex": 3}, scores=("loyalty", "economy")), size=101) == {"loyalty": 3}


def test_two_rulers_and_any_number_of_viceroys_count_but_not_three_rulers():
    rulers = [leader("ruler", name, abilities={"cha": 3}) for name in "abc"]
    assert adds(*rulers[:2], *(leader("viceroy", name, abilities={"int": 2}) for name in "def")) == {"economy": 9}
    with pytest.raises(Refusal, match="the limit is 2"):
        check_seats(realm(leaders=tuple(rulers)))


@pytest.mark.parametrize(
    ("role", "penalty", "unrest"),
    [
        ("ruler", {}, 4),
        ("councilor", {"loyalty": -2}, 1),
        ("general", {"loyalty": -4}, 0),
        ("grand-diplomat", {"stability": -2}, 0),
        ("high-priest", {"loyalty": -2, "stability": -2}, 1),
        ("magister", {"economy": -4}, 0),
        ("marshal", {"economy": -4}, 0),
        ("spymaster", {"economy": -4}, 1),
        ("treasurer", {"economy": -4, "loyalty": 1}, 0),
        ("warden", {"loyalty": -2, "stability": -2}, 0),
    ],
)
def test_a_vacancy_and_an_absence_cost_the_same(role, penalty, unrest):
    missing = (leader(role, abilities=dict.fromkeys(ABILITIES, 4), **{why: True}) for why in ("absent", "away", "dead"))
    for people in (court(without=[role]), *map(court, missing)):
        kingdom = realm(leaders=people, effects=SOLID)
        assert difference(realm(effects=SOLID), kingdom) == penalty
        assert phase("upkeep", kingdom, stability=[PASS]).kingdom.unrest == unrest


@pytest.mark.parametrize(
    "work",
    [
        Claim("X"),
        Improve("B2", "farm"),
        Improve("B2", "road"),
        Improve("B2", "highway"),
        AddDistrict("Ford"),
        Found("N1", "Mill", "mill"),
    ],
)
def test_with_no_ruler_the_kingdom_cannot_grow_unless_someone_stands_in(work):
    hexes = (*plains(26), place("X", status="cleared"))
    assert "With no ruler" in refusal(realm(hexes=hexes, leaders=court(without=["ruler"])), work)
    assert order(realm(hexes=hexes, leaders=court(leader("heir"), without=["ruler"])), work).cost > 0


def test_with_no_ruler_other_work_goes_on():
    assert order(realm(leaders=court(without=["ruler"])), Improve("B2", "watchtower")).cost == 12


@pytest.mark.parametrize("role", ["consort", "heir"])
def test_a_stand_in_needs_a_loyalty_check_at_each_upkeep(role):
    kingdom = realm(leaders=court(leader(role), without=["ruler"]))
    assert [phase("upkeep", kingdom, stability=[PASS], stand_in=[roll]).kingdom.unrest for roll in (PASS, FAIL)] == [
        0,
        1,
    ]


@pytest.mark.parametrize(
    ("change", "unrest", "bonus"),
    [
        (Appoint("magister", ""), 1, -1),
        (Appoint("magister", "viceroy"), 0, 4),
        (Appoint("ruler", ""), 2, -4 - 2),
        (Appoint("ruler", "viceroy"), 2, -4 - 2),
    ],
)
def test_leaving_a_role_brings_unrest_and_a_loyalty_check(change, unrest, bonus):
    result = order(realm(), change, succession=[PASS])
    assert (result.kingdom.unrest, result.check_bonuses) == (unrest, [bonus])


def replaced(roll):
    return order(realm(leaders=(*court(), Leader("new", "New"))), Appoint("new", "magister"), succession=[roll])


def test_a_newcomer_takes_the_place_of_the_holder():
    result = replaced(PASS)
    assert (result.changes, [each.key for each in leaders.holders(result.kingdom, "magister")]) == (
        {"unrest": 1},
        ["new"],
    )


def test_after_a_failed_succession_the_role_counts_as_vacant_for_the_turn():
    assert (replaced(FAIL).changes, event(replaced(FAIL)).changes) == ({"unrest": 1, "economy": -4}, {"economy": 4})


def test_filling_a_vacancy_costs_nothing():
    kingdom = realm(leaders=(*court(without=["marshal"]), Leader("new", "New")))
    assert order(kingdom, Appoint("new", "marshal")).changes == {"economy": 4}


def test_each_check_has_its_roller_until_the_gm_names_another():
    def rollers(**fields):
        people = court(leader("heir"), leader("royal-enforcer"), without=["ruler"])
        kingdom = realm(leaders=people, enforces=True, **fields)
        upkeep = phase("upkeep", kingdom, stability=[PASS], stand_in=[PASS], enforcer=[PASS])
        results = (upkeep, phase("income", kingdom, taxes=[PASS]), event(kingdom, "feud", [PASS]))
        return [roll.die.force for each in results for roll in each.play.dice.used]

    assert rollers() == ["warden", "ruler", "royal-enforcer", "treasurer", "heir"]
    assert rollers(rollers={"event": "marshal"})[-1] == "marshal"
