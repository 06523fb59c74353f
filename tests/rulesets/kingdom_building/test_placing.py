"""The district grid. Lots are numbered row by row, so that 0, 1 and 6 make a corner."""

import pytest

from rulesets.kingdom_building.orders.kinds import Build, Place, Site
from rulesets.kingdom_building.state import Building, District
from tests.rulesets.kingdom_building.realm import at, order, place, realm, refusal, town

WALL = Building(0, "city-wall", border="n")
HOME = "Homes of its own"
WATER = "needs a water border"
SHARE = "must share its place"


def ford(*buildings, **fields):
    return realm(towns=(town(*buildings, **fields),))


def lot(number, **fields):
    return Site(lot=number, **fields)


@pytest.mark.parametrize(
    ("slug", "site", "lots"),
    [
        ("park", lot(7), (7,)),
        ("temple", lot(1), (1, 2)),
        ("temple", lot(1, upright=True), (1, 7)),
        ("castle", lot(7), (7, 8, 13, 14)),
        ("castle", lot(35), (28, 29, 34, 35)),
        ("paved-streets", lot(7), ()),
    ],
)
def test_a_building_takes_its_lots_across_streets_and_slides_back_from_the_edge(slug, site, lots):
    assert order(ford(), Build("Ford", slug, site)).kingdom.towns[0].buildings[0].lots == lots


@pytest.mark.parametrize(
    ("kingdom", "slug", "site"),
    [
        (ford(at("house", 1)), "inn", lot(0)),
        (ford(at("tenement", 6)), "inn", lot(0)),
        (ford(at("mansion", 1)), "shop", lot(0)),
        (ford(at("house", 0), at("house", 3)), "market", lot(1)),
        (ford(at("house", 1), at("inn", 2), at("house", 3)), "inn", lot(0)),
        (ford(), "inn", Site()),
        (ford(at("house", 7)), "tannery", lot(0)),
        (ford(water="n"), "mill", lot(3)),
        (ford(at("waterway", 14)), "pier", lot(15)),
        (realm(hexes=(place("B2", "plains", "canal"),)), "mill", lot(14)),
        (realm(hexes=(place("B2", "plains", "aqueduct"),)), "mill", lot(14)),
        (ford("paved-streets", districts=(District(),) * 2), "paved-streets", Site(1)),
        (ford(water="s"), "city-wall", Site(border="n")),
        (ford(WALL), "moat", Site(border="n")),
        (ford(WALL), "watergate", Site(border="n")),
        (ford(at("bank", 0)), "cistern", lot(0)),
        (ford(at("temple", 0)), "magical-streetlamps", lot(0)),
        (ford("academy", at("park", 0)), "everflowing-spring", lot(0)),
        (ford(at("waterway", 0)), "bridge", lot(0)),
    ],
)
def test_a_building_may_stand(kingdom, slug, site):
    assert order(kingdom, Build("Ford", slug, site)).buildings[-1] == slug


@pytest.mark.parametrize(
    ("kingdom", "slug", "site", "warning"),
    [
        (ford(at("house", 7)), "inn", lot(0), HOME),
        (ford(at("house", 5)), "inn", lot(6), HOME),
        (ford(at("mansion", 1)), "inn", lot(0), HOME),
        (ford(at("house", 0)), "market", lot(1), HOME),
        (ford(at("house", 1), at("inn", 2)), "inn", lot(0), HOME),
        (ford(at("house", 1), districts=(District(),) * 2), "inn", lot(0, district=1), HOME),
        (ford(at("house", 1)), "tannery", lot(0), "cannot stand beside: House"),
        (ford(at("dump", 1)), "house", lot(0), "cannot stand beside: Dump"),
        (ford(at("graveyard", 1)), "cistern", lot(0), "cannot stand beside: Graveyard"),
        (ford(water="n"), "mill", lot(9), WATER),
        (ford(at("waterway", 14)), "foundry", lot(21), WATER),
        (ford("castle", districts=(District(),) * 2), "castle", Site(1), "only one"),
        (ford("sewer-system"), "sewer-system", Site(), "only one"),
        (ford(water="n"), "city-wall", Site(border="n"), "land border"),
        (ford(water="n"), "moat", Site(border="n"), "land border"),
        (ford(WALL), "watergate", Site(border="e"), SHARE),
        (ford("shrine"), "magical-streetlamps", Site(), "Cathedral, Magic shop, Magical academy, Temple"),
        (ford(at("park", 0), "temple"), "everflowing-spring", lot(0), "medium item"),
        (ford("academy", at("bank", 0)), "everflowing-spring", lot(0), SHARE),
        (ford(), "bridge", lot(0), SHARE),
        (ford(*["house"] * 35), "temple", Site(), "no lots left"),
    ],
)
def test_a_placement_rule_is_a_warning_that_the_gm_can_overrule(kingdom, slug, site, warning):
    assert warning in refusal(kingdom, Build("Ford", slug, site))
    assert order(kingdom, Build("Ford", slug, site), overruled=True).buildings[-1] == slug


@pytest.mark.parametrize(
    ("site", "reason"), [(lot(7), "is taken"), (lot(36), "not in the district"), (Site(1), "no such district")]
)
def test_not_even_the_gm_builds_where_there_is_no_room(site, reason):
    assert reason in refusal(ford(at("castle", 0)), Build("Ford", "park", site), overruled=True)


def test_a_listed_building_is_placed_for_free_and_then_only_the_gm_moves_it():
    placed = order(ford("temple"), Place("Ford", 1, lot(0)))
    assert (placed.changes, "Only the GM" in refusal(placed, Place("Ford", 1, lot(1)))) == ({}, True)
    assert order(placed, Place("Ford", 1, lot(1)), overruled=True).kingdom.towns[0].buildings[0].lots == (1, 2)
