"""The height of the land, its seas and lakes, and the way that water runs off it."""

from collections.abc import Collection, Iterable
from heapq import heappop, heappush
from typing import NamedTuple

from rulesets.core import hexes
from rulesets.core.hexes import Hex, HexGrid
from rulesets.core.land.noise import SPAN, Field, Noise

WATER_PERCENT = 17
LAKES_PER_THOUSAND = 4
SLOPES = ((1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1))
"""The directions, across and down, in which the land can rise from its coast."""
CROSSING_COST = 5


class Relief(NamedTuple):
    heights: Field
    """The height of each hex of dry land, with its hollows filled."""
    water: frozenset[Hex]
    downhill: dict[Hex, Hex]
    """The lower neighbor into which each hex of dry land drains."""
    mainland: frozenset[Hex]


def lowest(field: Field, count: int) -> list[Hex]:
    return sorted(field, key=lambda place: (field[place], place))[:count]


def _heights(grid: HexGrid, noise: Noise) -> Field:
    """Add ridges, swells and a slope toward the coast."""
    reach = min(18, max(4, (grid.width + grid.height) // 6))
    swells = noise.field(grid, "swells", reach)
    ridges = noise.field(grid, "ridges", reach)
    bumps = noise.field(grid, "bumps", 3)
    across, down = noise.choice(SLOPES, "coast")

    def height(place: Hex) -> int:
        slope = across * SPAN * (place.q + place.r // 2) // grid.width + down * SPAN * place.r // grid.height
        ridge = SPAN - 2 * abs(ridges[place] - SPAN // 2)
        roughness = noise.number("roughness", *place)
        return 7 * slope // (abs(across) + abs(down)) + 6 * swells[place] + 4 * ridge + 3 * bumps[place] + roughness

    return {place: height(place) for place in grid.hexes()}


def connected(start: Hex, land: Collection[Hex]) -> set[Hex]:
    """Return the hexes that can be reached from `start` without leaving `land`."""
    found = {start}
    frontier = [start]
    while frontier:
        fresh = [each for each in frontier.pop().neighbors() if each in land and each not in found]
        found.update(fresh)
        frontier += fresh
    return found


def _largest_mass(land: set[Hex]) -> set[Hex]:
    left = set(land)
    largest: set[Hex] = set()
    while len(left) > len(largest):
        mass = connected(min(left), left)
        left -= mass
        largest = max(largest, mass, key=len)
    return largest


def _join_to_mainland(grid: HexGrid, land: set[Hex], places: Iterable[Hex]) -> set[Hex]:
    """Raise an isthmus to each of these hexes that is cut off, adding it to `land`, and return the mainland."""
    mainland = _largest_mass(land)

    def cost(_here: Hex, there: Hex) -> int | None:
        if not grid.holds(there):
            return None
        return 1 if there in land else CROSSING_COST

    for place in sorted(places):
        if place not in mainland:
            shore = min(mainland, key=lambda each: (each.distance(place), each))
            land.update([place, *(hexes.cheapest(place, shore, cost) or ())])
            mainland |= connected(place, land - mainland)
    return mainland


def _drain(heights: Field, water: frozenset[Hex]) -> tuple[Field, dict[Hex, Hex]]:
    """Flood the land from its shores upward, so that each hex drains into the neighbor that was reached first."""
    filled: Field = {}
    downhill: dict[Hex, Hex] = {}
    floor = min(heights.values())
    frontier = [(floor, place) for place in sorted(water)]
    while frontier:
        level, place = heappop(frontier)
        for there in place.neighbors():
            if there in heights and there not in water and there not in filled:
                filled[there] = max(heights[there], level + 1)
                downhill[there] = place
                heappush(frontier, (filled[there], there))
    return filled, downhill


def shape(grid: HexGrid, noise: Noise, dry: Collection[Hex]) -> Relief:
    """Shape a land whose mainland holds all the `dry` hexes."""
    heights = _heights(grid, noise)
    sea = frozenset(lowest(heights, len(heights) * WATER_PERCENT // 100))
    filled, _downhill = _drain(heights, sea)
    hollows = {place: heights[place] - level for place, level in filled.items() if level > heights[place]}
    lakes = lowest(hollows, len(heights) * LAKES_PER_THOUSAND // 1000)
    land = heights.keys() - sea - set(lakes)
    mainland = _join_to_mainland(grid, land, dry)
    water = frozenset(heights.keys() - land)
    filled, downhill = _drain(heights, water)
    return Relief(filled or heights, water, downhill, frozenset(mainland))
