"""Where hexes lie, what joins them, and what can be built on them."""

from collections.abc import Callable, Iterable
from functools import lru_cache

from msgspec.structs import replace

from rulesets.core.hex_map import HexMap
from rulesets.core.hexes import HexGrid, labelled
from rulesets.core.text import Refusal, Text, phrase
from rulesets.kingdom_building.entries import ImprovementType
from rulesets.kingdom_building.state import Hex, Kingdom
from rulesets.kingdom_building.tables import MAP_TERRAINS, TERRAINS

WAYS = ("road", "highway")


def painted(place: Hex, hex_map: HexMap) -> Hex:
    """Return the hex with the terrain, river and road that the map gives it."""
    if not (at := hex_map.locate(place.name)):
        return place
    terrain = hex_map.terrain_at(at)
    road = {"none": (), "major": ("highway",)}.get(hex_map.road(at, at), ("road",))
    others = (each for each in place.improvements if each not in WAYS)
    return replace(
        place, terrain=MAP_TERRAINS.get(terrain, terrain), river=hex_map.has_river(at), improvements=(*road, *others)
    )


def with_ways(hex_map: HexMap, places: Iterable[Hex]) -> HexMap:
    """Return the map with the roads and highways that these hexes have, and none where they have none."""
    roads = {
        at: _road_of(place)
        for place in places
        if (at := hex_map.locate(place.name)) and _road_of(place) != _road_of(painted(place, hex_map))
    }
    return hex_map.with_roads(roads) if roads else hex_map


def _road_of(place: Hex) -> str:
    """Name the kind of road that the map would show in this hex."""
    return "major" if "highway" in place.improvements else "normal" if "road" in place.improvements else "none"


def by_name(kingdom: Kingdom) -> dict[str, Hex]:
    return kingdom.cached("by_name", (kingdom.hexes,), lambda each: {place.name: place for place in each.hexes})


def claimed(kingdom: Kingdom) -> dict[str, Hex]:
    return kingdom.cached(
        "claimed",
        (kingdom.hexes,),
        lambda each: {place.name: place for place in each.hexes if place.status == "claimed"},
    )


def hex_named(kingdom: Kingdom, name: str) -> Hex:
    """Return one of the kingdom's hexes, or any other hex of its map as unexplored."""
    if found := by_name(kingdom).get(name):
        return found
    if kingdom.map:
        label = kingdom.map.find(name).label
        return by_name(kingdom).get(label) or painted(Hex(label, status="unexplored"), kingdom.map)
    raise Refusal(phrase("The kingdom knows of no hex “{name}”.", name=name))


def neighbor_names(kingdom: Kingdom, name: str) -> tuple[str, ...]:
    return _neighbor_names(kingdom.map.grid, name) if kingdom.map else ()


@lru_cache(maxsize=20_000)
def _neighbor_names(grid: HexGrid, name: str) -> tuple[str, ...]:
    at = labelled(name)
    return tuple(each.label for each in at.neighbors() if grid.holds(each)) if at and grid.holds(at) else ()


def neighbors(kingdom: Kingdom, name: str) -> list[Hex]:
    return [hex_named(kingdom, each) for each in neighbor_names(kingdom, name)]


def around(kingdom: Kingdom, name: str) -> set[str]:
    """Return the names of a hex and of its neighbors."""
    return {name, *neighbor_names(kingdom, name)}


def reachable(kingdom: Kingdom, starts: Iterable[str], passes: Callable[[Hex], object]) -> set[str]:
    """Return these hexes, and every claimed hex that can be reached from them through hexes that pass."""
    ours = claimed(kingdom)
    waiting = list(starts)
    found = set(waiting)
    grid = kingdom.map and kingdom.map.grid
    while grid and waiting:
        for name in _neighbor_names(grid, waiting.pop()):
            if name not in found and name in ours and passes(ours[name]):
                found.add(name)
                waiting.append(name)
    return found


def joined_to_capital(kingdom: Kingdom) -> set[str]:
    """Return the claimed hexes that are in one piece with the capital. With no map or no capital, all of them are."""
    return kingdom.cached("joined", (kingdom.hexes, kingdom.towns, kingdom.capital, kingdom.map), _joined_to_capital)


def _joined_to_capital(kingdom: Kingdom) -> set[str]:
    ours = claimed(kingdom)
    seat = next((town.hex for town in kingdom.own_towns if town.key == kingdom.capital), "")
    return reachable(kingdom, [seat], bool) if kingdom.map and seat in ours else set(ours)


def has_way(place: Hex) -> bool:
    return "road" in place.improvements or "highway" in place.improvements


def is_wet(place: Hex) -> bool:
    return place.river or place.terrain in ("water", "marsh") or "canal" in place.improvements


def is_coast(kingdom: Kingdom, place: Hex) -> bool:
    return any(each.terrain == "water" for each in neighbors(kingdom, place.name))


def aqueduct_towns(kingdom: Kingdom) -> list[str]:
    """List the keys of the settlements that an aqueduct joins to water.

    With no map there is no path to trace, so each hex of aqueduct serves one settlement, its own first.
    """
    ducts = {name: place for name, place in claimed(kingdom).items() if "aqueduct" in place.improvements}
    if not kingdom.map:
        return [town.key for town in sorted(kingdom.own_towns, key=lambda town: town.hex not in ducts)[: len(ducts)]]
    springs = (
        name
        for name, place in ducts.items()
        if place.terrain in ("hills", "mountains") and (place.river or is_coast(kingdom, place))
    )
    watered = reachable(kingdom, springs, lambda place: place.name in ducts)
    return [town.key for town in kingdom.own_towns if town.hex in watered]


def cost_of(kingdom: Kingdom, place: Hex, entry: ImprovementType) -> int:
    """Return the cost of an improvement in this hex, less that of the one that it replaces."""

    def listed(each: ImprovementType) -> int:
        needs_a_bridge = each.slug in WAYS and place.river and "bridge" not in place.features
        return each.costs.get(place.terrain, max(each.costs.values())) * (2 if needs_a_bridge else 1)

    replaced = kingdom.catalogue.improvements.get(entry.replaces) if entry.replaces in place.improvements else None
    return max(0, listed(entry) - (listed(replaced) if replaced else 0))


def clash(kingdom: Kingdom, place: Hex, entry: ImprovementType) -> ImprovementType | None:
    """Return the improvement already in the hex that leaves no room for this one, if there is one."""
    present = (kingdom.catalogue.improvements[slug] for slug in place.improvements if slug != entry.replaces)
    return next((each for each in present if each is entry or (each.group and each.group == entry.group)), None)


def unsuited(kingdom: Kingdom, place: Hex, entry: ImprovementType) -> Text:
    """Say why the land does not suit an improvement, or return "" if it does."""
    blanks: dict[str, Text] = {"improvement": entry.name, "hex": place.name}
    if place.terrain not in entry.costs:
        terrains = tuple(terrain.name for slug, terrain in TERRAINS.items() if slug in entry.costs)
        return phrase("{improvement}: {hex} is the wrong terrain. It needs: {terrains}.", terrains=terrains, **blanks)
    if entry.slug == "fishery":
        is_suited = place.river or place.terrain in ("water", "marsh") or is_coast(kingdom, place)
        # With no map, any hex may be a coast.
        is_suited = is_suited or not kingdom.map
    elif entry.slug == "farm" and kingdom.map:
        near = neighbors(kingdom, place.name)
        has_water = any(map(is_wet, near)) or sum("farm" in each.improvements for each in near) >= 2
        is_suited = is_wet(place) or (is_coast(kingdom, place) if place.terrain == "desert" else has_water)
    else:
        is_suited = True
    return "" if is_suited else phrase("{improvement}: {hex} lacks the water that it needs.", **blanks)


def defense_of(kingdom: Kingdom, place: Hex) -> list[tuple[ImprovementType, int]]:
    """List the hex's improvements that give Defense, each with how much."""
    entries = (kingdom.catalogue.improvements[slug] for slug in place.improvements)
    lair = int("lair" in place.features)
    return [(entry, entry.gives["defense"] + lair) for entry in entries if entry.gives.get("defense")]
