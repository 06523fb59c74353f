"""Where towns stand, and the roads between them."""

from collections.abc import Collection, Mapping, Sequence

from rulesets.core import hexes
from rulesets.core.hex_map import BLANK
from rulesets.core.hexes import Hex, HexGrid
from rulesets.core.land.noise import SPAN, Noise
from rulesets.core.land.relief import Relief, connected, lowest

APPEAL = {BLANK: 3, "h": 2, "f": 1, "s": -3, "m": -5}
ROAD_COSTS = {BLANK: 4, "f": 7, "h": 8, "s": 14, "m": 24}
ON_A_ROAD = 2
BRIDGE = 10
BESIDE_A_ROAD = 4
WIDEST_SPACING = 12
OPEN_GROUND = (BLANK, "f", "h")
"""What any force can cross with no road, even guns."""


def sites(
    grid: HexGrid,
    relief: Relief,
    terrain: Mapping[Hex, str],
    river: Collection[Hex],
    noise: Noise,
    *,
    taken: Sequence[Hex],
    wanted: int,
) -> list[Hex]:
    """Choose up to `wanted` sites on the mainland, best first: far apart, on open ground, and by water."""

    def appeal(place: Hex) -> int:
        around = place.neighbors()
        points = APPEAL[terrain[place]] + 3 * (place in river) + any(each in relief.water for each in around)
        # A name at the map's edge has little room.
        points -= 6 * (not all(map(grid.holds, around)))
        return SPAN * points + 3 * noise.number("site", *place)

    ranked = lowest({place: -appeal(place) for place in relief.mainland}, len(relief.mainland))
    found = list(taken)
    total = len(taken) + wanted
    widest = next(each for each in range(WIDEST_SPACING, 0, -1) if each == 1 or each**2 * total <= len(ranked))
    for spacing in range(widest, 0, -1):
        for place in ranked:
            if len(found) < total and all(place.distance(other) >= spacing for other in found):
                found.append(place)
    return found[len(taken) :]


def _roads(towns: Sequence[Hex], terrain: Mapping[Hex, str], river: Collection[Hex]) -> dict[Hex, str]:
    """Join each town to the nearest that is already joined. The roads that are built last are minor ones."""
    built: dict[Hex, str] = {}
    verges: set[Hex] = set()

    def cost(_here: Hex, there: Hex) -> int | None:
        if there in built:
            return ON_A_ROAD
        if (ground := ROAD_COSTS.get(terrain.get(there, ""))) is None:
            return None
        return ground + BRIDGE * (there in river) + BESIDE_A_ROAD * (there in verges)

    nearest = dict.fromkeys(towns[1:], towns[0]) if towns else {}
    while nearest:
        town = min(nearest, key=lambda each: (each.distance(nearest[each]), each))
        letter = "2" if 3 * len(nearest) > len(towns) else "1"
        for place in (town, *(hexes.cheapest(town, nearest.pop(town), cost) or ())):
            built.setdefault(place, letter)
            verges.update(place.neighbors())
        nearest = {each: min(other, town, key=each.distance) for each, other in nearest.items()}
    return built


def roads(
    towns: Sequence[Hex], terrain: Mapping[Hex, str], river: Collection[Hex], occupied: Collection[Hex]
) -> dict[Hex, str]:
    """Join the towns by road, and any occupied hex that rivers, mountains or swamps would cut off from them."""
    open_ground = {place for place, letter in terrain.items() if letter in OPEN_GROUND and place not in river}
    ends = list(towns)
    while True:
        built = _roads(ends, terrain, river)
        reached = connected(ends[0], open_ground | built.keys()) if ends else set()
        if not (cut_off := set(occupied) - reached):
            return built
        ends.append(min(cut_off))
