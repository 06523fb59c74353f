"""A district as its grid draws it."""

from collections.abc import Container
from typing import NamedTuple

from rulesets.core.text import Text, phrase
from rulesets.kingdom_building import state
from rulesets.kingdom_building.entries import BuildingType
from rulesets.kingdom_building.placing import LOTS, SIDE
from rulesets.kingdom_building.stock import STOCK

BORDER_NAMES: dict[state.Border, Text] = {
    "n": phrase("North border"),
    "e": phrase("East border"),
    "s": phrase("South border"),
    "w": phrase("West border"),
}
HUES = ("defense", "economy", "loyalty", "stability")


class Tile(NamedTuple):
    building: state.Building
    entry: BuildingType
    is_planned: bool

    @property
    def icon(self) -> str:
        return icon_of(self.entry)

    @property
    def hue(self) -> str:
        return hue_of(self.entry)

    @property
    def cell(self) -> str:
        """Return the classes that put the tile on its lots."""
        lots = self.building.lots
        (top, left), (bottom, right) = divmod(min(lots), SIDE), divmod(max(lots), SIDE)
        return f"row-{top} column-{left} tall-{bottom - top + 1} wide-{right - left + 1}"


class Lot(NamedTuple):
    number: int
    row: int
    column: int
    state: str
    """One of "free", "built", "rubble" and "squatted"."""


class Edge(NamedTuple):
    border: state.Border
    name: Text
    is_water: bool
    tiles: list[Tile]


class DistrictGrid(NamedTuple):
    number: int
    lots: list[Lot]
    tiles: list[Tile]
    edges: list[Edge]
    unplaced: list[Tile]


def icon_of(entry: BuildingType) -> str:
    return next(slug for slug in (entry.icon, entry.slug, "house") if slug in STOCK.buildings)


def hue_of(entry: BuildingType) -> str:
    """Name what a building mostly gives, for its color."""
    best = max(HUES, key=lambda stat: entry.gives.get(stat, 0))
    return best if entry.gives.get(best, 0) > 0 else "plain"


def district_of(
    kingdom: state.Kingdom, town: state.Town, number: int, standing: Container[int] | None = None
) -> DistrictGrid:
    """Lay out a district. With `standing`, the ids of the buildings that exist, the others are shown as planned."""
    district = town.districts[number]
    tiles = [
        Tile(each, kingdom.catalogue.buildings[each.slug], standing is not None and each.id not in standing)
        for each in town.buildings
        if each.district == number
    ]
    states = {lot: "rubble" for each in town.rubble if each.district == number for lot in each.lots}
    states |= dict.fromkeys(district.squatted, "squatted")
    states |= {lot: "built" for each in tiles if each.entry.sits == "lot" for lot in each.building.lots}
    return DistrictGrid(
        number,
        [Lot(lot, *divmod(lot, SIDE), states.get(lot, "free")) for lot in range(LOTS)],
        sorted((each for each in tiles if each.building.lots), key=lambda each: each.entry.sits != "lot"),
        [
            Edge(border, name, border in district.water, [each for each in tiles if each.building.border == border])
            for border, name in BORDER_NAMES.items()
        ],
        [each for each in tiles if not (each.building.lots or each.building.border)],
    )
