"""The hex map of a Kingdom-Manager save, turned to fit our grid."""

import re
from typing import NamedTuple, cast, get_args

from msgspec.structs import replace

from rulesets.core import hexes, limits
from rulesets.core.hex_map import BLANK, TERRAIN_LETTERS, USUAL_KM, WIDEST, HexMap
from rulesets.core.text import Refusal, phrase
from rulesets.kingdom_building import land
from rulesets.kingdom_building.entries import Catalogue
from rulesets.kingdom_building.files.lenient import Part, excerpt
from rulesets.kingdom_building.state import Hex, Status
from rulesets.kingdom_building.tables import FEATURES, TERRAINS
from rulesets.kingdom_building.validation import MOST_HEXES

LONGEST_NOTES = 2000
_LETTERS = {terrain: letter for letter, terrain in TERRAIN_LETTERS.items()}
_MAP_NAMES = {"marsh": "swamp", "cavern": "underground"}

Position = tuple[int, int]
"""A column and a row of the save."""


class Land(NamedTuple):
    map: HexMap
    hexes: list[Hex]
    labels: dict[Position, str]
    """Our label for each hex that the save lists."""


def position_of(key: str) -> Position | None:
    found = re.fullmatch(r" ?(-?[0-9]{1,6}), ?(-?[0-9]{1,6}) ?", key)
    return (int(found[1]), int(found[2])) if found else None


def _improvements(part: Part, catalogue: Catalogue) -> tuple[str, ...]:
    """Read a hex's improvements. Of two that cannot share it, the one that replaces the other, or the first, stays."""
    entries = [catalogue.improvements[slug] for slug in part.choices("improvements", catalogue.improvements)]
    replaced = {entry.replaces for entry in entries}
    kept: dict[str, str] = {}
    for entry in (entry for entry in entries if entry.slug not in replaced):
        if kept.setdefault(entry.group or entry.slug, entry.slug) != entry.slug:
            part.note(phrase("There is no room for this beside the other improvements: {what}.", what=entry.name))
    return tuple(kept.values())


def _hex(part: Part, label: str, catalogue: Catalogue) -> Hex:
    part.place = label
    status = cast("Status", part.choice("status", get_args(Status), "unexplored"))
    is_list = isinstance(part.values.get("special"), list)
    features = tuple(filter(None, part.choices("special", FEATURES) if is_list else [part.choice("special", FEATURES)]))
    place = Hex(
        label,
        part.choice("terrain", TERRAINS, "plains"),
        status,
        part.flag("river"),
        features=() if status == "unexplored" else features,
        hidden=features if status == "unexplored" else (),
        improvements=_improvements(part, catalogue),
        title=part.text("name"),
        notes=part.text("notes", LONGEST_NOTES),
    )
    part.close("riverEdges")
    return place


def _span(numbers: list[int], stated: int) -> range:
    return range(min([0, *numbers]), max([stated, *(number + 1 for number in numbers)]))


def read_map(part: Part, catalogue: Catalogue) -> Land:
    """Read an active map. A quarter turn to the left makes its flat tops pointy, and keeps every hex's neighbors."""
    part.require_shapes(dict, ["hexes"])
    listed = part.part("hexes")
    limits.require_at_most(len(listed.values), MOST_HEXES, phrase("hexes"))
    keys: dict[Position, str] = {}
    for key in listed.sorted_keys(MOST_HEXES):
        if not (position := position_of(key)) or keys.setdefault(position, key) != key:
            part.note(phrase("“{value}” was not understood as “{key}”.", value=excerpt(key), key="col,row"))
    columns = _span([column for column, _row in keys], part.number("cols", 1, 10**6, 1))
    rows = _span([row for _column, row in keys], part.number("rows", 1, 10**6, 1))
    # Their lower columns must become our odd rows, which may take a blank row at the top.
    top = columns[-1] + (columns[-1] + part.number("originC", -(10**6), 10**6)) % 2
    width, height = max(2, len(rows)), top - columns[0] + 1
    if max(width, height) > WIDEST:
        raise Refusal(phrase("The map is too large: the limit is {most} hexes each way.", most=WIDEST))
    terrain, rivers = [BLANK] * (width * height), [BLANK] * (width * height)
    places, labels = [], {}
    for (column, row), key in sorted(keys.items()):
        across, down = row - rows[0], top - column
        label = labels[column, row] = hexes.at(across, down).label
        place = _hex(listed.part(key), label, catalogue)
        terrain[down * width + across] = _LETTERS[_MAP_NAMES.get(place.terrain, place.terrain)]
        rivers[down * width + across] = "r" if place.river else BLANK
        if place != Hex(label, place.terrain, "unexplored", place.river):
            places.append(place)
    painted = replace(HexMap.blank(width, height, USUAL_KM), terrain="".join(terrain), rivers="".join(rivers))
    part.note(phrase("The map was given a quarter turn to fit the grid: its north is now on the left."))
    part.close("active", "originR", "gen")
    return Land(land.with_ways(painted, places), places, labels)


def from_the_capital(places: list[Hex], seat: str) -> tuple[Hex, ...]:
    """Order hexes by their distance from the capital, since the last one is the first to be lost."""
    center = hexes.labelled(seat) or hexes.ORIGIN
    return tuple(sorted(places, key=lambda place: center.distance(hexes.labelled(place.name) or center)))
