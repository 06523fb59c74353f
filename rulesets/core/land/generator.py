"""A whole map from a seed."""

from collections.abc import Collection, Mapping, Sequence, Set
from math import isqrt

from rulesets.core.hex_map import BLANK, MOST_TOWNS, HexMap, Town
from rulesets.core.hexes import Hex
from rulesets.core.land import nature, relief, settling
from rulesets.core.land.names import town_names
from rulesets.core.land.noise import Noise

LONGEST_SEED = 40


def generate(
    frame: HexMap,
    seed: str,
    *,
    occupied: Set[Hex] = frozenset(),
    unplaced: Sequence[Town] = (),
    reserved_names: Collection[str] = (),
) -> HexMap:
    """Generate a land of the size of `frame`, whose towns stay where they are.

    Those towns and the `occupied` hexes are on the mainland, and any force can march from one to another.
    The `unplaced` towns take the best sites. No new town has one of the `reserved_names`.
    """
    grid = frame.grid
    noise = Noise(seed.strip().casefold())
    towns = {frame.find(label): town for label, town in frame.towns.items()}
    ground = relief.shape(grid, noise, {*occupied, *towns})
    river = {place: "r" for course in nature.rivers(ground, noise, occupied) for place in course}
    terrain = nature.terrain(grid, ground, noise, river, occupied)

    usual = max(1, isqrt(len(ground.mainland)) * 2 // 5)
    wanted = min(max(usual - len(towns), len(unplaced)), MOST_TOWNS - len(towns))
    sites = settling.sites(grid, ground, terrain, river, noise, taken=sorted(towns), wanted=wanted)
    names = town_names(noise, [*reserved_names, *(town.name for town in (*towns.values(), *unplaced))])
    for number, site in enumerate(sites):
        towns[site] = unplaced[number] if number < len(unplaced) else Town(next(names))
    roads = settling.roads(sorted(towns), terrain, river, occupied)

    def layer(letters: Mapping[Hex, str]) -> str:
        return "".join(letters.get(place, BLANK) for place in grid.hexes())

    labelled = {place.label: town for place, town in towns.items()}
    return HexMap(frame.width, frame.height, frame.km, layer(terrain), layer(roads), layer(river), labelled)
