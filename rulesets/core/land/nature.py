"""The rivers that run down a relief, and what covers it."""

from collections.abc import Collection

from rulesets.core.hex_map import BLANK
from rulesets.core.hexes import Hex, HexGrid
from rulesets.core.land.noise import Noise
from rulesets.core.land.relief import Relief, lowest

HEXES_A_RIVER = 75
SHORTEST_RIVER = 4
SPRINGS_APART = 4
# Each is a percentage of the dry land.
MOUNTAINS = 9
HILLS = 15
FORESTS = 24
SWAMPS = 5


def _course(spring: Hex, relief: Relief, wet: Collection[Hex]) -> list[Hex]:
    """Follow water down from a spring, until it is next to a lake, the sea or another river."""
    course = [spring]
    while not any(each in wet for each in course[-1].neighbors()):
        course.append(relief.downhill[course[-1]])
    return course


def rivers(relief: Relief, noise: Noise, avoided: Collection[Hex]) -> list[list[Hex]]:
    """List the rivers, each from its spring down. None runs through an `avoided` hex."""
    found: list[list[Hex]] = []
    wet = set(relief.water)
    uplands = lowest(relief.heights, len(relief.downhill))[len(relief.downhill) // 2 :]
    uplands.sort(key=lambda place: (-relief.heights[place] - 4 * noise.number("spring", *place), place))
    for spring in uplands:
        if len(found) > len(relief.heights) // HEXES_A_RIVER:
            break
        if spring in wet or any(spring.distance(river[0]) < SPRINGS_APART for river in found):
            continue
        course = _course(spring, relief, wet)
        if len(course) >= SHORTEST_RIVER and not any(each in avoided for each in course):
            found.append(course)
            wet.update(course)
    return found


def terrain(
    grid: HexGrid, relief: Relief, noise: Noise, river: Collection[Hex], occupied: Collection[Hex]
) -> dict[Hex, str]:
    """Give each hex its terrain's letter: mountains and hills by height, then swamps and forests by dampness.

    No occupied hex is a mountain or a swamp, where guns could not march.
    """
    letters = dict.fromkeys(relief.water, "w")
    rain = noise.field(grid, "rain", 4)
    groves = noise.field(grid, "groves", 2)
    crags = noise.field(grid, "crags", 3)

    def cover(letter: str, percent: int, scores: dict[Hex, int]) -> None:
        spared = occupied if letter in "ms" else ()
        free = {place: -score for place, score in scores.items() if place not in letters and place not in spared}
        letters.update(dict.fromkeys(lowest(free, len(relief.heights) * percent // 100), letter))

    heights = relief.heights
    ruggedness = {place: height + 4 * crags[place] for place, height in heights.items()}
    cover("m", MOUNTAINS, {place: score for place, score in ruggedness.items() if place not in river})
    cover("h", HILLS, ruggedness)
    cover("s", SWAMPS, {place: 6 * rain[place] + 1500 * (place in river) - heights[place] for place in heights})
    cover("f", FORESTS, {place: 3 * rain[place] + 2 * groves[place] for place in heights})
    return {place: letters.get(place, BLANK) for place in grid.hexes()}
