"""Where things stand on the map's picture, in the units of `hex_shapes`."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import dist

from battles.screen.hex_shapes import HALF_WIDTH, ROW, Point, center
from rulesets.core.hex_map import HexMap
from rulesets.divisions.campaign import marches
from rulesets.divisions.campaign.state import Formation, Patrol, Theater

TIP = 30
"""The height of a hex's top corner above its center."""


def frame(hex_map: HexMap) -> str:
    """Return the SVG path of the rectangle that holds all the hexes."""
    width = HALF_WIDTH * (2 * hex_map.width + 1)
    return f"M{-HALF_WIDTH} {-TIP}h{width}v{ROW * (hex_map.height - 1) + 2 * TIP}h{-width}z"


def points(hex_map: HexMap, labels: Iterable[str]) -> list[Point]:
    return [center(place) for place in map(hex_map.locate, labels) if place]


def line(through: Sequence[Point]) -> str:
    return " ".join(f"{x},{y}" for x, y in through) if len(through) > 1 else ""


def _between(start: Point, end: Point, share: float) -> Point:
    return Point(round(start.x + (end.x - start.x) * share), round(start.y + (end.y - start.y) * share))


def head(hex_map: HexMap, formation: Formation) -> Point:
    """Return the point at which to draw the head of a column."""
    # A division that has run into the enemy is drawn in its own hex, or the enemy's counter would cover it.
    ahead = [] if formation.column.interruption else points(hex_map, [formation.column.next_hex])
    here = center(formation.place)
    return _between(here, ahead[0], min(1, formation.column.progress / hex_map.km)) if ahead else here


def column(theater: Theater, formation: Formation) -> list[Point]:
    """Return the points of a column, from its head back along the road, for its true length.

    The troops that have not yet set out are still in their camp.
    """
    hex_map = theater.hex_map
    left = marches.length(theater, formation) * formation.column.tail * 2 * HALF_WIDTH / hex_map.km
    drawn = [head(hex_map, formation)]
    for start, end in pairwise([drawn[0], center(formation.place), *points(hex_map, formation.column.trail)]):
        if left > 0 and (stretch := dist(start, end)):
            drawn.append(_between(start, end, min(1, left / stretch)))
            left -= stretch
    return drawn


def riders(hex_map: HexMap, patrol: Patrol) -> list[Point]:
    """Return a list of the patrol's one point, or an empty list if the map has shrunk from under the patrol."""
    onward = max(0, patrol.step + (-1 if patrol.is_returning else 1))
    ends = points(hex_map, [patrol.route[patrol.step], *patrol.route[onward : onward + 1]])
    return [_between(ends[0], ends[-1], patrol.progress / hex_map.km)] if ends else []
