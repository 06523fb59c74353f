"""Lands generated from a seed, and distances in a campaign's unit."""

from hashlib import sha256

import msgspec
import pytest

from rulesets.core import distances
from rulesets.core.hex_map import HexMap, Town, check_map
from rulesets.core.land import nature, relief
from rulesets.core.land.generator import generate
from rulesets.core.land.noise import Noise
from rulesets.core.text import ENGLISH
from rulesets.divisions.campaign.travel import obstacle

FRAME = HexMap.blank(24, 16)
SEEDS = [str(number) for number in range(12)]


def test_a_seed_always_gives_the_same_land():
    land = generate(FRAME, "Brevoy")
    assert sha256(msgspec.json.encode(land)).hexdigest()[:12] == "a697e21d6694"
    assert generate(FRAME, " brevoy ") == land != generate(FRAME, "Mivon")


@pytest.mark.parametrize("seed", SEEDS)
def test_a_land_has_every_feature_and_its_towns_are_joined_by_road(seed):
    land = generate(FRAME, seed)
    roads = {place for place in land.grid.hexes() if land.has_road(place)}
    towns = [land.find(label) for label in land.towns]
    assert (set(land.terrain), "r" in land.rivers) == (set(".fhmsw"), True)
    assert set(towns) <= relief.connected(towns[0], roads)
    assert all(land.terrain_at(place) != "water" for place in roads)
    assert len({town.name for town in land.towns.values()}) == len(towns) >= 4


@pytest.mark.parametrize("seed", SEEDS)
def test_every_river_runs_downhill_into_water_or_an_earlier_river(seed):
    ground = relief.shape(FRAME.grid, Noise(seed), ())
    wet = set(ground.water)
    for course in nature.rivers(ground, Noise(seed), ()):
        heights = [ground.heights[place] for place in course]
        assert heights == sorted(set(heights), reverse=True)
        assert wet.isdisjoint(course)
        assert not wet.isdisjoint(course[-1].neighbors())
        wet.update(course)


@pytest.mark.parametrize("seed", SEEDS)
def test_even_guns_can_march_from_any_occupied_hex_to_a_town_that_was_kept(seed):
    occupied = {FRAME.find(label) for label in ("A1", "X1", "A16", "X16", "L8")}
    kept = {"M1": Town("Restov", "key")}
    land = generate(msgspec.structs.replace(FRAME, towns=kept), seed, occupied=occupied)
    passable = {place for place in land.grid.hexes() if not obstacle(land, place, guns=True)}
    assert occupied <= relief.connected(land.find("M1"), passable)
    assert land.towns["M1"] == kept["M1"]


@pytest.mark.parametrize("size", [(2, 1), (2, 2), (3, 2), (100, 1), (2, 100), (100, 100)])
def test_any_size_gives_a_valid_map_with_the_unplaced_town_on_it(size):
    land = generate(HexMap.blank(*size), "1", unplaced=[Town("Restov", "key")])
    check_map(land)
    assert Town("Restov", "key") in land.towns.values()


def test_no_new_town_takes_a_reserved_name():
    names = [town.name for town in generate(FRAME, "1").towns.values()]
    assert not {town.name for town in generate(FRAME, "1", reserved_names=names).towns.values()} & set(names)


@pytest.mark.parametrize(
    ("hexes", "km", "unit", "words"),
    [(1, 20, "hexes", "1 hex (12 miles)"), (3, 4, "hexes", "3 hexes (7.2 miles)"), (4, 20, "km", "80 km")],
)
def test_a_journey_is_in_the_campaigns_unit(hexes, km, unit, words):
    assert ENGLISH.translate(distances.journey(hexes, km, unit)) == words


def test_every_size_of_hex_survives_being_shown_in_miles():
    assert all(distances.to_km(distances.to_miles(km)) == km for km in range(1, 201))
