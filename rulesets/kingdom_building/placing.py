"""The district grid, and the warnings about where a building stands."""

from collections.abc import Iterator, Sequence

from rulesets.core.text import Refusal, Text, phrase
from rulesets.kingdom_building import land
from rulesets.kingdom_building.entries import BuildingType
from rulesets.kingdom_building.state import Border, Building, Kingdom, Town

SIDE = 6
LOTS = SIDE * SIDE


def footprint(entry: BuildingType, corner: int, *, upright: bool = False) -> tuple[int, ...]:
    """Return the lots of a building whose top left lot is `corner`. At the grid's edge, it slides back to fit."""
    if not 0 <= corner < LOTS:
        raise Refusal(phrase("That lot is not in the district."))
    height, width = {4: (2, 2), 2: (2, 1) if upright else (1, 2)}.get(entry.lots, (1, 1))
    row, column = divmod(corner, SIDE)
    row, column = min(row, SIDE - height), min(column, SIDE - width)
    return tuple((row + down) * SIDE + column + across for down in range(height) for across in range(width))


def borders_of(lots: Sequence[int]) -> set[Border]:
    rows, columns = {lot // SIDE for lot in lots}, {lot % SIDE for lot in lots}
    touched: dict[Border, bool] = {"n": 0 in rows, "e": SIDE - 1 in columns, "s": SIDE - 1 in rows, "w": 0 in columns}
    return {border for border, is_touched in touched.items() if is_touched}


def _are_adjacent(one: Building, other: Building) -> bool:
    return one.district == other.district and any(
        abs(ours // SIDE - theirs // SIDE) + abs(ours % SIDE - theirs % SIDE) == 1
        for ours in one.lots
        for theirs in other.lots
    )


def taken_lots(kingdom: Kingdom, town: Town, district: int, *, but: int = 0) -> set[int]:
    """Return the lots that squatters hold, or a building other than the one whose id is `but`."""
    buildings = (each for each in town.buildings if each.district == district and each.id != but)
    own = (each for each in buildings if kingdom.catalogue.buildings[each.slug].sits == "lot")
    return {*town.districts[district].squatted, *(lot for each in own for lot in each.lots)}


def free_lots(kingdom: Kingdom, town: Town) -> int:
    """Count the lots that are left, whether or not the buildings have been placed."""
    entries = (kingdom.catalogue.buildings[each.slug] for each in town.buildings)
    squatted = sum(len(district.squatted) for district in town.districts)
    return LOTS * len(town.districts) - squatted - sum(entry.lots for entry in entries if entry.sits == "lot")


def require_room(kingdom: Kingdom, town: Town, building: Building) -> None:
    """Refuse a place that is not in the settlement, or that is taken. Not even the GM can overrule this."""
    if not 0 <= building.district < len(town.districts):
        raise Refusal(phrase("{town} has no such district.", town=town.name))
    is_exclusive = kingdom.catalogue.buildings[building.slug].sits == "lot"
    if is_exclusive and taken_lots(kingdom, town, building.district, but=building.id) & set(building.lots):
        raise Refusal(phrase("That lot is taken."))


def _housed(kingdom: Kingdom, town: Town) -> int:
    """Count the needs for an adjacent home that can all be met at once, each home supporting one building."""
    supports: dict[int, Building] = {}

    def find_home(needy: Building, tried: set[int]) -> bool:
        kinds = kingdom.catalogue.buildings[needy.slug].homes
        for home in town.buildings:
            if home.slug in kinds and home.id not in tried and _are_adjacent(needy, home):
                tried.add(home.id)
                if home.id not in supports or find_home(supports[home.id], tried):
                    supports[home.id] = needy
                    return True
        return False

    placed = (each for each in town.buildings if each.lots)
    return sum(
        find_home(each, set()) for each in placed for _need in range(kingdom.catalogue.buildings[each.slug].needs_homes)
    )


def _names(kingdom: Kingdom, slugs: Sequence[str]) -> Text:
    return tuple(kingdom.catalogue.buildings[slug].name for slug in slugs)


def _has_water(kingdom: Kingdom, town: Town, building: Building) -> bool:
    place = land.by_name(kingdom).get(town.hex)
    return bool(
        borders_of(building.lots) & set(town.districts[building.district].water)
        or any(each.slug == "waterway" and _are_adjacent(building, each) for each in town.buildings)
        or (place and "canal" in place.improvements)
        or town.key in land.aqueduct_towns(kingdom)
    )


def _neighbor_warnings(kingdom: Kingdom, without: Town, town: Town, building: Building) -> Iterator[Text]:
    entry = kingdom.catalogue.buildings[building.slug]
    if _housed(kingdom, town) - _housed(kingdom, without) < entry.needs_homes:
        yield phrase(
            "Homes of its own must stand beside it: {number} ({homes}).",
            number=entry.needs_homes,
            homes=_names(kingdom, entry.homes),
        )
    for other in without.buildings:
        theirs = kingdom.catalogue.buildings[other.slug]
        if (other.slug in entry.not_beside or entry.slug in theirs.not_beside) and _are_adjacent(building, other):
            yield phrase("It cannot stand beside: {building}.", building=theirs.name)
    if entry.needs_water and not _has_water(kingdom, town, building):
        yield phrase("It needs a water border or a waterway beside it.")


def warnings(kingdom: Kingdom, without: Town, town: Town, building: Building) -> Iterator[Text]:
    """Yield what the rules have against a building of `town`. `without` is the same settlement without it."""
    entry = kingdom.catalogue.buildings[building.slug]
    in_district = [each for each in without.buildings if each.district == building.district]
    rivals = without.buildings if entry.one_per == "settlement" else in_district if entry.one_per else ()
    if any(each.slug == entry.slug for each in rivals):
        yield phrase("There is one already, and only one is allowed.")
    if entry.needs_one_of and not town.count(*entry.needs_one_of):
        yield phrase(
            "The settlement needs one of these first: {buildings}.", buildings=_names(kingdom, entry.needs_one_of)
        )
    slots = (kingdom.catalogue.buildings[each.slug].item_slots for each in town.working)
    if entry.slug == "everflowing-spring" and not any(each.get("medium") for each in slots):
        yield phrase("The settlement needs a slot for a medium item first.")
    if building.border in town.districts[building.district].water and not entry.hosts:
        yield phrase("It goes on a land border.")
    if not (building.lots or building.border):
        if entry.sits == "lot" and free_lots(kingdom, town) < 0:
            yield phrase("The settlement has no lots left for it. Add a district.")
        return
    shared = (
        each
        for each in in_district
        if set(each.lots) & set(building.lots) or (each.border and each.border == building.border)
    )
    if entry.hosts and not any(each.slug in entry.hosts for each in shared):
        yield phrase("It must share its place with one of these: {buildings}.", buildings=_names(kingdom, entry.hosts))
    if building.lots:
        yield from _neighbor_warnings(kingdom, without, town, building)
