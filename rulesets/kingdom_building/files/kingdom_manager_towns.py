"""The settlements of a Kingdom-Manager save."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from rulesets.core import limits
from rulesets.core.text import phrase
from rulesets.kingdom_building import placing
from rulesets.kingdom_building.entries import BuildingType, Catalogue
from rulesets.kingdom_building.files.lenient import Part, folded, slug_of
from rulesets.kingdom_building.state import BORDERS, Building, District, Town
from rulesets.kingdom_building.tables import TERRAINS
from rulesets.kingdom_building.validation import MOST_BUILDINGS, MOST_DISTRICTS, MOST_TOWNS

MOST_BUILDINGS_IN_ALL = 20_000


class SavedTown(NamedTuple):
    town: Town
    """The settlement, not yet in a hex."""
    id: str
    terrain: str
    hex_key: str


class SavedBuilding(NamedTuple):
    building: Building
    id: str = ""
    discounted_by: str = ""


def _lots(part: Part) -> tuple[int, ...] | None:
    """Read a building's pairs of row and column. Return None if one is not on the grid."""
    pairs = part.listed("lots", placing.LOTS)
    numbers = range(placing.SIDE)
    if all(isinstance(pair, list) and len(pair) == 2 and all(each in numbers for each in pair) for pair in pairs):
        return tuple(sorted({int(row * placing.SIDE + column) for row, column in pairs}))
    return None


def _fits(entry: BuildingType, lots: tuple[int, ...], taken: set[int]) -> bool:
    shapes = (placing.footprint(entry, lots[0], upright=upright) for upright in (False, True))
    return lots in shapes and (entry.sits == "shared" or (entry.sits == "lot" and taken.isdisjoint(lots)))


def _placed(district: Part, number: int, catalogue: Catalogue) -> Iterator[SavedBuilding]:
    taken: set[int] = set()
    for part in district.parts("buildings", MOST_BUILDINGS):
        slug = part.text("type")
        if not (entry := catalogue.buildings.get(slug_of(slug))):
            part.note(phrase("There is no such building: “{name}”.", name=slug))
            continue
        lots = _lots(part)
        # A waterway may be drawn over several lots, and ours takes one.
        places: list[tuple[int, ...] | None] = [(lot,) for lot in lots] if lots and entry.slug == "waterway" else [lots]
        for place in places:
            if place is None or (place and not _fits(entry, place, taken)):
                part.note(phrase("Its lots do not fit the grid, so this is only listed: {what}.", what=entry.name))
                place = ()
            taken.update(place if entry.sits == "lot" else ())
            building = Building(0, entry.slug, number, place, damaged=part.flag("damaged"))
            yield SavedBuilding(building, part.text("id"), part.text("discountedBy"))
        part.close()


def _unplaced(district: Part, number: int, catalogue: Catalogue) -> Iterator[Building]:
    """Yield a district's walls, and what it has that takes no lot."""
    walls = district.part("walls")
    for border in BORDERS:
        if slug := walls.choice(border, ("city-wall", "moat")):
            yield Building(0, slug, number, border=border)
    walls.close()
    yield from (Building(0, slug, number) for slug in district.choices("improvements", catalogue.buildings))
    addons = district.part("addons")
    for key in addons.sorted_keys():
        if slug_of(key) in catalogue.buildings:
            yield from [Building(0, slug_of(key), number)] * addons.number(key, 0, placing.LOTS)
    addons.close()


def _numbered(saved: list[SavedBuilding]) -> tuple[Building, ...]:
    """Number the buildings, and tell each one which discounts it has given."""
    given: dict[str, tuple[str, ...]] = {}
    for each in saved:
        if each.discounted_by:
            given[each.discounted_by] = (*given.get(each.discounted_by, ()), each.building.slug)
    return tuple(
        replace(each.building, id=number, discounted=given.get(each.id, ())) for number, each in enumerate(saved, 1)
    )


def _town(part: Part, key: str, name: str, catalogue: Catalogue) -> Town:
    districts, saved = [], []
    for number, district in enumerate(part.parts("districts", MOST_DISTRICTS)):
        borders = district.part("borders")
        districts.append(
            District(tuple(each for each in BORDERS if borders.choice(each, ("land", "water")) == "water"))
        )
        saved += [*_placed(district, number, catalogue), *map(SavedBuilding, _unplaced(district, number, catalogue))]
        limits.require_at_most(len(saved), MOST_BUILDINGS, phrase("buildings"))
        district.close("id", "name")
    return Town(key, name, "", tuple(districts) or (District(),), _numbered(saved), last_id=len(saved))


def distinct_name(part: Part, taken: Counter[str], unnamed: str) -> str:
    """Read a name, and add a number to it if it is taken, whatever its case and accents."""
    first = name = part.text("name") or unnamed
    while taken[folded(name)]:
        taken[folded(first)] += 1
        name = f"{first[: limits.CHARACTERS_IN_A_NAME - 5].rstrip()} {taken[folded(first)]}"
    taken[folded(name)] += 1
    if name != first:
        part.note(phrase("A second “{name}” was named “{other}”.", name=first, other=name))
    return name


def read_towns(save: Part, catalogue: Catalogue) -> list[SavedTown]:
    found = []
    names: Counter[str] = Counter()
    count = 0
    for number, part in enumerate(save.parts("settlements", MOST_TOWNS), 1):
        part.place = name = distinct_name(part, names, f"#{number}")
        town = _town(part, f"town-{number}", name, catalogue)
        count += len(town.buildings)
        limits.require_at_most(count, MOST_BUILDINGS_IN_ALL, phrase("buildings"))
        found.append(SavedTown(town, part.text("id"), part.choice("terrain", TERRAINS, "plains"), part.text("hexKey")))
        part.close()
    return found
