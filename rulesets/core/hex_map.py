"""A campaign's map. Each layer is one letter for each hex, row after row."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from rulesets.core import hexes
from rulesets.core.hexes import Hex, HexGrid
from rulesets.core.text import Refusal, Text, phrase, require_between, require_one_of

WIDEST = 100
USUAL_KM = 20
MOST_KM = 200
MOST_TOWNS = 500
LONGEST_NAME = 80
BLANK = "."
TERRAIN_LETTERS = {
    BLANK: "plains",
    "f": "forest",
    "h": "hills",
    "m": "mountains",
    "s": "swamp",
    "d": "desert",
    "j": "jungle",
    "t": "tundra",
    "c": "underground",
    "u": "urban",
    "w": "water",
}
ROAD_LETTERS = {BLANK: "none", "1": "minor", "2": "normal", "3": "major"}
LAYERS = {"terrain": "".join(TERRAIN_LETTERS), "roads": "".join(ROAD_LETTERS), "rivers": f"{BLANK}r"}

Cost = Callable[[Hex, Hex], float | None]
"""Gives the cost of a step to a neighboring hex, or None if the step is barred."""


class Town(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    name: str
    settlement: str = ""
    """The key of the campaign's settlement that stands here, if any."""


class Interruption(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Why a force stopped without being ordered to, so that its player can be told."""

    cause: Literal["enemy", "barred"]
    minute: int
    goal: str = ""
    """The hex that the force was marching to, if it was marching."""
    reported: int = 0
    """The minute at which a courier brings the news to headquarters."""


class HexMap(Struct, frozen=True, forbid_unknown_fields=True):
    width: int
    height: int
    km: int
    """The distance from one hex to the next."""
    terrain: str
    roads: str
    rivers: str
    towns: dict[str, Town] = {}
    """The towns, by the label of their hex."""

    @classmethod
    def blank(cls, width: int, height: int, km: int = USUAL_KM) -> "HexMap":
        nothing = BLANK * width * height
        return cls(width, height, km, nothing, nothing, nothing)

    @property
    def grid(self) -> HexGrid:
        return HexGrid(self.width, self.height)

    def locate(self, label: str) -> Hex | None:
        """Return the hex with this label, or None if it is not on the map."""
        place = hexes.labelled(label)
        return place if place and self.grid.holds(place) else None

    def holds_all(self, labels: Iterable[str]) -> bool:
        return all(map(self.locate, labels))

    def find(self, label: str, field: str = "") -> Hex:
        """Return the hex with this label, or refuse a label that is not on the map."""
        if place := self.locate(label):
            return place
        last = hexes.at(self.width - 1, self.height - 1).label
        raise Refusal(
            phrase("“{hex}” is not on the map, which runs from A1 to {last}.", hex=label[:20], last=last), field
        )

    def _index(self, place: Hex) -> int:
        return place.r * self.width + place.q + place.r // 2

    def terrain_at(self, place: Hex) -> str:
        return TERRAIN_LETTERS[self.terrain[self._index(place)]]

    def has_river(self, place: Hex) -> bool:
        return self.rivers[self._index(place)] != BLANK

    def road(self, start: Hex, end: Hex) -> str:
        """Return the kind of road between two hexes, which is the lesser of their two roads."""
        return ROAD_LETTERS[min(self.roads[self._index(start)], self.roads[self._index(end)])]

    def has_road(self, place: Hex) -> bool:
        return self.roads[self._index(place)] != BLANK

    def place_of(self, key: str, name: str) -> str:
        """Return the label of the hex where a settlement stands, found by its key or else by its name, or ""."""
        by_key = (label for label, town in self.towns.items() if town.settlement == key)
        by_name = (label for label, town in self.towns.items() if town.name.casefold() == name.casefold())
        return next(by_key, "") or next(by_name, "")

    def with_roads(self, kinds: Mapping[Hex, str]) -> "HexMap":
        """Return the map with these kinds of road painted on these hexes."""
        letters = {kind: letter for letter, kind in ROAD_LETTERS.items()}
        roads = list(self.roads)
        for place, kind in kinds.items():
            roads[self._index(place)] = letters[kind]
        return replace(self, roads="".join(roads))

    def showing_only(self, labels: Collection[str]) -> "HexMap":
        """Return the map with every other hex left blank."""
        kept = {self._index(place) for place in map(self.locate, labels) if place}
        layers = {
            name: "".join(letter if index in kept else BLANK for index, letter in enumerate(getattr(self, name)))
            for name in LAYERS
        }
        return replace(self, **layers, towns={label: town for label, town in self.towns.items() if label in labels})

    def name_of(self, label: str) -> Text:
        town = self.towns.get(label)
        return phrase("{entry} ({value})", entry=town.name, value=label) if town else label

    def resized(self, width: int, height: int, km: int) -> "HexMap":
        """Return the map at a new size.

        It grows and shrinks at the right and the bottom, so that every hex keeps its label.
        """

        def layer(letters: str) -> str:
            rows = (letters[row * self.width : (row + 1) * self.width] for row in range(height))
            return "".join(row[:width].ljust(width, BLANK) for row in rows)

        return HexMap(width, height, km, layer(self.terrain), layer(self.roads), layer(self.rivers), self.towns)

    def route(
        self, start: Hex, stops: Sequence[Hex], cost: Cost, *, toward: str = "", covered: float = 0
    ) -> list[Hex] | None:
        """Find the cheapest way through each of the stops, without its start.

        A force that has already `covered` a share of the step `toward` a neighbor pays only for the rest of it.
        """
        grid = self.grid
        found = [start]
        step_begun = (start, self.locate(toward))

        def remaining(here: Hex, there: Hex) -> float | None:
            whole = cost(here, there) if grid.holds(there) else None
            is_first_leg = len(found) == 1
            if whole and is_first_leg and (here, there) == step_begun:
                return whole * max(0, 1 - covered)
            return whole

        for stop in stops:
            leg = hexes.cheapest(found[-1], stop, remaining)
            if leg is None:
                return None
            found += leg
        return found[1:]


def check_map(hex_map: HexMap) -> None:
    require_between(hex_map.width, 2, WIDEST, phrase("Columns"), "width")
    require_between(hex_map.height, 1, WIDEST, phrase("Rows"), "height")
    require_between(hex_map.km, 1, MOST_KM, phrase("A hex’s size"), "km")
    for name, letters in LAYERS.items():
        if len(layer := getattr(hex_map, name)) != hex_map.width * hex_map.height:
            raise Refusal(phrase("What was painted does not fit the map’s size."))
        for letter in set(layer):
            require_one_of(letter, letters, phrase("letter on the map"))
    require_between(len(hex_map.towns), 0, MOST_TOWNS, phrase("The number of places"))
    for label, town in hex_map.towns.items():
        if not (place := hex_map.locate(label)) or place.label != label:
            raise Refusal(
                phrase("{name} would be off the map, at {hex}. Move it first.", name=town.name, hex=label[:20])
            )
        if not (town.name.strip() and town.name.isprintable() and len(town.name) <= LONGEST_NAME):
            raise Refusal(
                phrase("The place at {hex} needs a name of up to {most} letters.", hex=label, most=LONGEST_NAME)
            )
