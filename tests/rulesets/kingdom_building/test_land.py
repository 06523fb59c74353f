"""Improvements, features, claims and sites, with a map and without."""

import pytest
from msgspec.structs import replace

from rulesets.core.hex_map import HexMap
from rulesets.kingdom_building import land
from rulesets.kingdom_building.orders.kinds import Abandon, AddDistrict, Claim, Found, Improve, MoveCapital, PrepareSite
from rulesets.kingdom_building.stock import STOCK
from rulesets.kingdom_building.turn import try_order
from tests.rulesets.kingdom_building.realm import (
    FAIL,
    PASS,
    damaged,
    difference,
    event,
    figures,
    on_a_map,
    order,
    phase,
    place,
    plains,
    realm,
    refusal,
    town,
)

TERRAINS = ("plains", "hills", "desert", "forest", "marsh", "cavern", "jungle", "mountains", "water")
NO = None
IMPROVEMENTS = {
    "farm": ((2, 4, 8, NO, NO, NO, NO, NO, NO), {"consumption": -2}),
    "fishery": ((4,) * 9, {"consumption": -1}),
    "mine": ((NO, 6, 6, NO, NO, 6, NO, 6, NO), {"economy": 1, "income": 1}),
    "quarry": ((NO, 6, NO, NO, NO, 6, NO, 6, NO), {"stability": 1, "income": 1}),
    "sawmill": ((NO, NO, NO, 3, NO, NO, 3, NO, NO), {"stability": 1, "income": 1}),
    "road": ((1, 3, 4, 2, 4, 4, 4, 4, NO), {}),
    "highway": ((2, 6, 8, 4, 8, 8, 8, 8, NO), {}),
    "canal": ((2, 6, 8, NO, NO, NO, NO, NO, NO), {}),
    "aqueduct": ((1, 3, 4, 2, 4, 4, 4, 4, NO), {"loyalty": 1, "stability": 1}),
    "watchtower": ((*[12] * 8, NO), {"stability": 1, "unrest": -1}),
    "fort": ((*[24] * 8, NO), {"stability": 2, "consumption": 1, "unrest": -1}),
}


def with_hex(one, **fields):
    return realm(hexes=(*plains(26), one), **fields)


def land_gives(*places):
    """Return what these hexes give beyond as many bare ones."""
    return difference(realm(hexes=plains(9 + len(places))), realm(hexes=(*plains(9), *places)))


def test_every_stock_improvement_has_a_row():
    assert set(IMPROVEMENTS) == set(STOCK.improvements)


@pytest.mark.parametrize("slug", IMPROVEMENTS)
def test_an_improvement_has_its_terrains_its_costs_and_its_gains(slug):
    costs, gives = IMPROVEMENTS[slug]
    for terrain, cost in zip(TERRAINS, costs, strict=True):
        kingdom = with_hex(place("X", terrain), unrest=3)
        if cost:
            assert order(kingdom, Improve("X", slug)).changes == gives | {"bp": -cost}
        else:
            assert "wrong terrain" in refusal(kingdom, Improve("X", slug))


@pytest.mark.parametrize(
    ("there", "slug", "cost"),
    [
        (place("X", "hills", river=True), "road", 6),
        (place("X", "hills", river=True, features=("bridge",)), "road", 3),
        (place("X", "hills", river=True), "highway", 12),
        (place("X", "hills", "road", river=True), "highway", 6),
        (place("X", "hills", river=True), "canal", 6),
        (place("X", "hills", river=True), "aqueduct", 3),
        (place("X", "hills", "watchtower"), "fort", 12),
    ],
)
def test_a_river_doubles_a_road_and_a_replacement_costs_the_difference(there, slug, cost):
    result = order(with_hex(there), Improve("X", slug))
    assert (result.cost, land.claimed(result.kingdom)["X"].improvements) == (cost, (slug,))


@pytest.mark.parametrize(
    ("has", "slug"), [("farm", "farm"), ("mine", "quarry"), ("fort", "watchtower"), ("highway", "road")]
)
def test_some_improvements_leave_no_room_even_for_the_gm(has, slug):
    assert "already has" in refusal(with_hex(place("X", "hills", has)), Improve("X", slug), overruled=True)


def test_a_highway_needs_size_26():
    assert refusal(realm(hexes=plains(25)), Improve("B2", "highway")) == "Highway needs Size 26."


def test_only_claimed_land_is_improved_or_counts():
    kingdom = realm(hexes=(*plains(1), place("X", "hills", "mine", status="cleared", features=("lair",))))
    assert (difference(realm(), kingdom), "Claim it first" in refusal(kingdom, Improve("X", "road"))) == ({}, True)


@pytest.mark.parametrize(
    ("count", "once", "twice"),
    [
        (3, {}, {}),
        (4, {"economy": 1}, {"economy": 2}),
        (7, {"economy": 1}, {"economy": 2}),
        (8, {"economy": 2, "stability": 1}, {"economy": 4, "stability": 2}),
    ],
)
def test_roads_and_rivers_count_by_fours_and_eights_and_highways_twice(count, once, twice):
    def gives(*improvements, **fields):
        return land_gives(*(place(f"X{n}", "plains", *improvements, **fields) for n in range(count)))

    assert (gives("road"), gives(river=True), gives("highway")) == (once, once, twice)


@pytest.mark.parametrize(
    ("feature", "improvements", "gives"),
    [
        ("resource", [], {"economy": 1}),
        ("resource", ["mine"], {"economy": 3, "income": 2}),
        ("resource", ["quarry"], {"economy": 1, "stability": 2, "income": 2}),
        ("resource", ["sawmill"], {"economy": 1, "stability": 2, "income": 2}),
        ("resource", ["farm", "fishery"], {"economy": 1, "consumption": -5}),
        ("resource", ["watchtower"], {"economy": 1, "stability": 1}),
        ("landmark", [], {"loyalty": 1}),
        ("landmark", ["road"], {"loyalty": 2}),
        ("landmark", ["highway"], {"loyalty": 2}),
        ("lair", [], {"stability": 1}),
    ],
)
def test_a_feature_of_a_claimed_hex(feature, improvements, gives):
    assert land_gives(place("X", "hills", *improvements, features=(feature,))) == gives


def test_a_hidden_feature_gives_nothing():
    assert land_gives(place("X", hidden=("resource", "lair"))) == {}


@pytest.mark.parametrize(("slug", "defense"), [("watchtower", [2, 3]), ("fort", [4, 5])])
def test_a_lair_adds_to_a_strongholds_defense(slug, defense):
    found = (land.defense_of(realm(), place("X", "hills", slug, features=each)) for each in ((), ("lair",)))
    assert [amount for [(_entry, amount)] in found] == defense


@pytest.mark.parametrize(
    ("slug", "places", "is_allowed"),
    [
        ("farm", [place("B2")], False),
        ("farm", [place("B2", river=True)], True),
        ("farm", [place("B2"), place("C3", river=True, status="unexplored")], True),
        ("farm", [place("B2"), place("A3", river=True)], False),
        ("farm", [place("B2"), place("C2", "water")], True),
        ("farm", [place("B2"), place("C2", "marsh")], True),
        ("farm", [place("B2"), place("C2", "plains", "canal")], True),
        ("farm", [place("B2"), place("C2", "plains", "farm")], False),
        ("farm", [place("B2"), place("C2", "plains", "farm"), place("B1", "plains", "farm")], True),
        ("farm", [place("B2", "desert"), place("C2", river=True)], False),
        ("farm", [place("B2", "desert", "canal")], True),
        ("fishery", [place("B2"), place("C2", river=True)], False),
        ("fishery", [place("B2"), place("C2", "water")], True),
        ("fishery", [place("B2", river=True)], True),
        ("fishery", [place("B2", "marsh")], True),
    ],
)
def test_on_a_map_farms_and_fisheries_need_water(slug, places, is_allowed):
    refused = try_order(order(on_a_map(*places)).play, Improve("B2", slug))
    assert refused is None if is_allowed else "lacks the water" in str(refused)


def test_a_stockyard_helps_farms_in_and_next_to_its_hex_and_with_no_map_only_in_it():
    hexes = (*(place(name, "plains", "farm") for name in ("B2", "C2", "D2")), *(place(f"{x}5") for x in "ABCDEFG"))
    yards = (town("stockyard", "stockyard"),)
    assert figures(on_a_map(*hexes, towns=yards))["consumption"] == 11 - 3 - 3 - 2
    assert figures(realm(hexes=hexes, towns=yards))["consumption"] == 11 - 3 - 2 - 2


@pytest.mark.parametrize(
    ("source", "between", "gives"),
    [
        (place("D2", "hills", "aqueduct", river=True), ["aqueduct"], 1),
        (place("D2", "mountains", "aqueduct", river=True), ["aqueduct"], 1),
        (place("D2", "hills", "aqueduct", river=True), [], 0),
        (place("D2", "hills", "aqueduct"), ["aqueduct"], 0),
        (place("D2", "plains", "aqueduct", river=True), ["aqueduct"], 0),
    ],
)
def test_an_aqueduct_counts_once_it_joins_a_settlement_to_high_water(source, between, gives):
    found = figures(on_a_map(place("B2", "plains", "aqueduct"), place("C2", "plains", *between), source))
    assert (found["loyalty"], found["stability"]) == (gives, 4 + gives)


def test_with_no_map_an_aqueduct_serves_one_settlement_and_a_settlement_needs_one():
    assert figures(realm(hexes=plains(3, "aqueduct")))["loyalty"] == 1
    assert figures(realm(hexes=plains(1, "aqueduct"), towns=(town(), town(name="Mill", hex=""))))["loyalty"] == 1


@pytest.mark.parametrize(
    ("buildings", "between", "income"),
    [
        (["foundry"], place("C2", "plains", "road"), 3),
        (["foundry"], place("C2", river=True), 3),
        (["foundry"], place("C2"), 2),
        (["foundry"] * 3, place("C2", river=True), 4),
        ([damaged("foundry")], place("C2", river=True), 2),
    ],
)
def test_a_foundry_serves_one_mine_that_a_road_or_river_joins_to_it(buildings, between, income):
    hexes = (place("B2"), between, place("D2", "hills", "mine", "road"), place("E2", "hills", "mine", river=True))
    found = figures(on_a_map(*hexes, towns=(town(*buildings),)))
    assert (found["income"], found["economy"]) == (income, income + buildings.count("foundry"))


def test_with_no_map_a_foundry_adds_only_its_listed_figures():
    assert figures(realm("foundry", hexes=(place("B2", "hills", "mine", "road"),)))["income"] == 1


def test_the_maps_terrains_rivers_and_roads_count_as_the_kingdoms():
    painted = replace(HexMap.blank(4, 1), terrain="sctu", roads=".123", rivers="r...")
    found = [land.hex_named(realm(map=painted), name) for name in ("A1", "B1", "C1", "D1")]
    assert [(each.terrain, each.river, each.improvements) for each in found] == [
        ("marsh", True, ()),
        ("cavern", False, ("road",)),
        ("desert", False, ("road",)),
        ("plains", False, ("highway",)),
    ]


def test_a_cleared_neighbor_is_claimed_for_one_bp_however_its_label_is_typed():
    kingdom = on_a_map(place("B2"), place("C3", status="cleared", features=("lair",)))
    assert order(kingdom, Claim("c3")).changes == {"size": 1, "consumption": 1, "stability": 1, "bp": -1}


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("A3", "not next to the kingdom"),
        ("C2", "explored and cleared first"),
        ("A2", "explored and cleared first"),
        ("B2", "claimed already"),
        ("B1", "claimed already"),
        ("Z9", "not on the map"),
    ],
)
def test_a_claim_is_refused(name, reason):
    hexes = (place("B2"), place("A3", status="cleared"), place("C2", status="explored"), place("B1", status="cleared"))
    assert reason in refusal(on_a_map(*hexes, foreign=frozenset({"B1"})), Claim(name))


@pytest.mark.parametrize(("dice", "unrest"), [({"free_city": [PASS]}, 0), ({"free_city": [FAIL], "unrest": [4]}, 4)])
def test_a_free_city_is_claimed_with_a_stability_check(dice, unrest):
    result = order(with_hex(place("X", status="cleared", features=("free-city",))), Claim("X"), **dice)
    assert ("X" in result.claimed, result.kingdom.unrest) == (True, unrest)


def test_an_abandoned_hex_takes_its_improvements_and_its_settlement_with_it():
    kingdom = realm("bank", hexes=(place("B2"), place("X", "hills", "mine")))
    assert order(kingdom, Abandon("X")).changes == {
        "size": -1,
        "consumption": -1,
        "economy": -1,
        "income": -1,
        "unrest": 1,
    }
    freed = order(kingdom, Abandon("B2"))
    assert (freed.changes, freed.kingdom.capital) == ({"size": -1, "consumption": -2, "economy": -4, "unrest": 4}, "")


def strip(**fields):
    """Four hexes in a row, from the capital."""
    return on_a_map(
        place("B2"), place("C2"), place("D2"), place("E2", **fields), towns=(town(), town(name="End", hex="E2"))
    )


def test_land_that_is_cut_off_from_the_capital_is_lost():
    result = order(strip(), Abandon("C2"))
    assert (result.claimed, [each.is_free for each in result.kingdom.towns]) == ({"B2"}, [False, True])


def test_a_leader_holds_cut_off_land_whose_checks_get_harder_each_turn():
    def bonus(result):
        return event(result, "cult-activity", [PASS, PASS], chance=[2]).check_bonuses[0] + result.kingdom.unrest

    apart = order(strip(has_leader=True), Abandon("C2"))
    later = phase("upkeep", event(apart), stability=[PASS])
    joined = phase("upkeep", event(order(later, Claim("C2"))), stability=[PASS])
    assert (apart.claimed, bonus(apart), bonus(later), bonus(joined)) == ({"B2", "D2", "E2"}, -1, -2, 0)


def test_cut_off_land_is_lost_at_the_upkeep_after_its_leader_leaves():
    kingdom = order(strip(has_leader=True), Abandon("C2")).kingdom
    kingdom.put_hex(replace(land.claimed(kingdom)["E2"], has_leader=False))
    assert phase("upkeep", kingdom, stability=[PASS]).claimed == {"B2"}


@pytest.mark.parametrize(
    ("terrain", "months", "cost"),
    [
        ("plains", 0, 1),
        ("hills", 1, 2),
        ("desert", 1, 4),
        ("forest", 2, 4),
        ("marsh", 3, 8),
        ("cavern", 3, 8),
        ("jungle", 4, 12),
        ("mountains", 4, 12),
    ],
)
def test_a_site_takes_months_and_costs_as_much_as_a_district(terrain, months, cost):
    result = order(with_hex(place("X", terrain)), PrepareSite("X"))
    assert result.cost == cost
    for _month in range(months):
        assert "must be prepared first" in refusal(result, Found("X", "Mill", "mill"))
        result = event(result)
    founded = order(result, Found("X", "Mill", "mill"))
    assert (founded.changes, order(founded, AddDistrict("mill")).changes) == (
        {"consumption": 1},
        {"consumption": 1, "bp": -cost},
    )


@pytest.mark.parametrize(
    ("found", "reason"),
    [
        (Found("X", "Mill", "mill"), "open water"),
        (Found("B2", "Mill", "mill"), "Ford stands in B2"),
        (Found("N1", "FORD", "mill"), "already taken"),
        (Found("N1", "Mill", "Ford"), "already taken"),
        (Found("N1", " ", "mill"), "needs a name"),
    ],
)
def test_a_founding_is_refused(found, reason):
    assert reason in refusal(with_hex(place("X", "water")), found)


@pytest.mark.parametrize(("slug", "buildings"), [("watchtower", ["watchtower"]), ("fort", ["barracks", "stable"])])
def test_a_stronghold_becomes_the_new_settlements_buildings(slug, buildings):
    result = order(realm(hexes=plains(1, slug, "road"), towns=(), capital=""), Found("B2", "Mill", "mill"))
    assert (result.buildings, result.kingdom.hexes[0].improvements, result.cost) == (buildings, ("road",), 1)


@pytest.mark.parametrize(("dice", "unrest"), [({"capital": [PASS]}, 1), ({"capital": [FAIL], "unrest": [6]}, 6)])
def test_moving_the_capital_brings_unrest(dice, unrest):
    result = order(strip(), MoveCapital("End"), **dice)
    assert (result.kingdom.capital, result.changes) == ("End", {"unrest": unrest})
