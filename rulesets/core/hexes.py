"""Hex geometry, for skirmishes and maps. Coordinates are axial, with r growing downward and a point at the top."""

import re
from collections.abc import Callable, Iterable, Iterator
from heapq import heappop, heappush
from math import inf
from string import ascii_uppercase
from typing import Literal, NamedTuple

from msgspec import Struct

from rulesets.core.text import Refusal, phrase

Arc = Literal["vision", "left", "right", "blind"]
NUDGE = 1e-6
"""The offset that moves a line which runs along an edge to one side of that edge."""
TIE_BREAK = 1e-10
"""The cost of straying from the straight line. It is so small that it only decides between equal routes."""


class Hex(NamedTuple):
    q: int
    r: int

    def plus(self, other: "Hex") -> "Hex":
        return Hex(self.q + other.q, self.r + other.r)

    def minus(self, other: "Hex") -> "Hex":
        return Hex(self.q - other.q, self.r - other.r)

    def turned(self, sixths: int) -> "Hex":
        """Rotate this hex clockwise about the origin, by sixths of a circle."""
        q, r = self
        for _sixth in range(sixths % 6):
            q, r = -r, q + r
        return Hex(q, r)

    def distance(self, other: "Hex") -> int:
        q, r = self.q - other.q, self.r - other.r
        return max(abs(q), abs(r), abs(q + r))

    def neighbors(self) -> list["Hex"]:
        """List the six adjacent hexes, indexed by facing."""
        return [Hex(self.q + q, self.r + r) for q, r in DIRECTIONS]

    def within(self, radius: int) -> Iterator["Hex"]:
        """Yield every hex within `radius` of this one, including this one."""
        for q in range(-radius, radius + 1):
            for r in range(max(-radius, -q - radius), min(radius, radius - q) + 1):
                yield Hex(self.q + q, self.r + r)

    @property
    def label(self) -> str:
        """Return the hex's column in letters, then its row from 1, as in a spreadsheet."""
        alphabets, letter = divmod(self.q + self.r // 2, len(ascii_uppercase))
        prefix = ascii_uppercase[alphabets - 1] if alphabets else ""
        return f"{prefix}{ascii_uppercase[letter]}{self.r + 1}"


ORIGIN = Hex(0, 0)
DIRECTIONS = tuple(Hex(1, 0).turned(facing) for facing in range(6))


def at(column: int, row: int) -> Hex:
    """Return the hex at a column and a row, both counted from 0. Odd rows stand half a hex to the right."""
    return Hex(column - row // 2, row)


def labelled(label: str) -> Hex | None:
    """Parse a label such as F7. Return None if the text is not a label."""
    if not (found := re.fullmatch(r"([A-Z]?)([A-Z])([0-9]{1,3})", label.strip().upper())):
        return None
    alphabets = ascii_uppercase.index(found[1]) + 1 if found[1] else 0
    return at(alphabets * len(ascii_uppercase) + ascii_uppercase.index(found[2]), int(found[3]) - 1)


def facing_toward(start: Hex, end: Hex) -> int:
    """Return the facing that points most nearly from `start` to `end`."""
    q, r = end.minus(start)

    def dot_product(facing: int) -> int:
        direction = DIRECTIONS[facing]
        return (2 * q + r) * (2 * direction.q + direction.r) + 3 * r * direction.r

    return max(range(6), key=dot_product)


def arc(center: Hex, facing: int, other: Hex, *, narrow: bool = False) -> Arc:
    """Return the arc in which `other` lies, for someone at `center` with this facing.

    `narrow` shrinks the blind spot to a sixth of the circle.
    """
    q, r = other.minus(center).turned(-facing)
    # The offset, in steps ahead and to the left, and ahead and to the right.
    left, right = q, q + r
    if left >= 0 and right >= 0:
        return "vision"
    behind = left <= 0 and right <= 0
    if behind and (not narrow or 2 * min(-left, -right) > max(-left, -right)):
        return "blind"
    return "left" if left > right else "right"


def _nearest(q: float, r: float) -> Hex:
    """Round fractional coordinates to the hex that contains them."""
    exact = (q, r, -q - r)
    whole = [round(each) for each in exact]
    worst = max(range(3), key=lambda axis: abs(whole[axis] - exact[axis]))
    whole[worst] -= sum(whole)
    return Hex(whole[0], whole[1])


def between(start: Hex, end: Hex, nudge: float = NUDGE) -> list[Hex]:
    """List the hexes that a straight line crosses, without its ends."""
    steps = start.distance(end)
    q, r = end.minus(start)
    return [
        _nearest(start.q + q * step / steps + nudge, start.r + r * step / steps + 2 * nudge) for step in range(1, steps)
    ]


def in_sight(start: Hex, end: Hex, blocked: frozenset[Hex]) -> bool:
    """Say whether no blocked hex lies between two hexes. A line along an edge is clear if either side of it is."""
    return not blocked or any(blocked.isdisjoint(between(start, end, nudge)) for nudge in (NUDGE, -NUDGE))


def routes(start: Hex, cost: Callable[[Hex, Hex], float | None]) -> Iterator[tuple[Hex, ...]]:
    """Yield the cheapest route to each hex that can be reached, cheapest first.

    `cost` gives None for a step that is barred.
    """
    frontier: list[tuple[float, tuple[Hex, ...]]] = [(0, (start,))]
    cheapest = {start: 0.0}
    while frontier:
        spent, route = heappop(frontier)
        if spent > cheapest[route[-1]]:
            continue
        yield route
        for there in route[-1].neighbors():
            step = cost(route[-1], there)
            if step is not None and spent + step < cheapest.get(there, inf):
                cheapest[there] = spent + step
                heappush(frontier, (spent + step, (*route, there)))


def cheapest(start: Hex, end: Hex, cost: Callable[[Hex, Hex], float | None]) -> list[Hex] | None:
    """Find the cheapest route to `end`, without its start, or None if there is no route.

    Of two routes that cost the same, the one nearer the straight line wins.
    """
    q, r = end.minus(start)
    frontier = [(0.0, start)]
    spent = {start: 0.0}
    came_from = {start: start}
    while frontier and (here := heappop(frontier))[1] != end:
        so_far, place = here
        if so_far != spent[place]:
            continue
        for there in place.neighbors():
            if there not in spent or spent[there] > so_far:
                step = cost(place, there)
                deviation = abs((there.q - start.q) * r - (there.r - start.r) * q)
                if step is not None and (total := so_far + step + deviation * TIE_BREAK) < spent.get(there, inf):
                    spent[there] = total
                    came_from[there] = place
                    heappush(frontier, (total, there))
    if end not in came_from:
        return None
    way = [end]
    while way[-1] != start:
        way.append(came_from[way[-1]])
    return way[-2::-1]


class HexGrid(Struct, frozen=True):
    """A rectangle of hexes."""

    width: int
    height: int

    def holds(self, place: Hex) -> bool:
        return 0 <= place.r < self.height and 0 <= place.q + place.r // 2 < self.width

    def hexes(self) -> Iterable[Hex]:
        return (at(column, row) for row in range(self.height) for column in range(self.width))

    def find(self, label: str, field: str = "") -> Hex:
        """Return the hex with this label, or refuse a label that is not on the board."""
        if (place := labelled(label)) and self.holds(place):
            return place
        last = at(self.width - 1, self.height - 1).label
        raise Refusal(
            phrase("“{hex}” is not on the board, which runs from A1 to {last}.", hex=label[:20], last=last), field
        )


def labels(places: Iterable[Hex]) -> tuple[str, ...]:
    """Return the labels of these hexes, in reading order."""
    return tuple(place.label for place in sorted(places, key=lambda place: place[::-1]))
