"""The forces that share a hex, and how their counters are fanned out."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from battles.screen.hex_shapes import Point, center
from rulesets.core.hex_map import HexMap
from theater.map.sight import MapToken

FAN_STEP = 9
WIDEST_FAN = 22
WIDEST_FAN_IN_A_TOWN = 6
BESIDE_A_TOWN = 8
"""How far counters move aside for a town. Any farther, and they would seem to be in the next hex."""


class Counter(NamedTuple):
    piece: MapToken
    at: Point


class Stack(NamedTuple):
    place: str
    pieces: list[MapToken]
    counters: list[Counter]
    """The counters in the order in which they are drawn, so the top one is last."""

    @property
    def orderable_together(self) -> list[str]:
        """List the keys of the armies here that the viewer commands, if there are several and they are of one side."""
        armies = [each for each in self.pieces if each.is_commanded and each.kind == "army"]
        is_one_side = len({each.side.key for each in armies}) == 1
        return [each.key for each in armies] if is_one_side and len(armies) > 1 else []


def _counters(pieces: list[MapToken], middle: Point, *, has_town: bool) -> list[Counter]:
    """Fan out the counters in the middle of a hex, from the top one. A column's head stays where it is on its road."""
    fanned = [each.key for each in pieces if each.at == middle]
    step = min(FAN_STEP, (WIDEST_FAN_IN_A_TOWN if has_town else WIDEST_FAN) / max(1, len(fanned) - 1))
    shift = BESIDE_A_TOWN if has_town else -round(step * (len(fanned) - 1) / 2)
    spots = {key: Point(middle.x + shift + round(step * rank), middle.y) for rank, key in enumerate(fanned)}
    return [Counter(each, spots.get(each.key, each.at)) for each in reversed(pieces)]


def stacks_of(pieces: Iterable[MapToken], hex_map: HexMap, selected: Collection[str] = ()) -> list[Stack]:
    """Group the forces by hex. On top is a selected one, or else one that the viewer commands, or headquarters."""
    by_hex: dict[str, list[MapToken]] = {}
    for piece in pieces:
        by_hex.setdefault(piece.place, []).append(piece)
    stacks = []
    for label, there in by_hex.items():
        ranked = sorted(
            there, key=lambda each: (each.key not in selected, not each.is_commanded, not each.is_headquarters)
        )
        counters = _counters(ranked, center(hex_map.find(label)), has_town=label in hex_map.towns)
        stacks.append(Stack(label, there, counters))
    return stacks
