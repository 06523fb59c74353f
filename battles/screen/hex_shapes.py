"""Hexes as SVG. Each is 52 by 60, so that every corner is a whole number. `hexboard.js` knows these sizes."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from rulesets.core import hexes
from rulesets.core.hexes import Hex, HexGrid

HALF_WIDTH = 26
ROW = 45
CORNERS = ((26, -15), (26, 15), (0, 30), (-26, 15), (-26, -15), (0, -30), (26, -15))
"""A hex's corners. Each consecutive pair bounds the edge toward one facing."""
MARGIN = 56


class Point(NamedTuple):
    x: int
    y: int


class HexCanvas(NamedTuple):
    view_box: str
    outline: str
    rulers: list[tuple[Point, str]]


def center(place: Hex) -> Point:
    return Point(HALF_WIDTH * (2 * place.q + place.r), ROW * place.r)


def outline(places: Iterable[Hex]) -> str:
    """Return one SVG path around all these hexes, with none of the edges that they share."""
    inside = set(places)
    edges = {}
    for place in sorted(inside):
        x, y = center(place)
        for neighbor, (start, end) in zip(place.neighbors(), pairwise(CORNERS), strict=True):
            if neighbor not in inside:
                edges[x + start[0], y + start[1]] = (end[0] - start[0], end[1] - start[1])
    path = []
    while edges:
        x, y = next(iter(edges))
        path.append(f"M{x} {y}l")
        while step := edges.pop((x, y), None):
            x, y = x + step[0], y + step[1]
            path.append("{} {} ".format(*step))
        path.append("z")
    return "".join(path)


@lru_cache(32)
def hex_canvas(grid: HexGrid) -> HexCanvas:
    columns = [
        (Point(center(top).x, -38), top.label[:-1]) for column in range(grid.width) for top in [hexes.at(column, 0)]
    ]
    rows = [(Point(-42, ROW * row + 5), str(row + 1)) for row in range(grid.height)]
    size = f"{2 * HALF_WIDTH * grid.width + MARGIN + 6} {ROW * grid.height + MARGIN - 8}"
    return HexCanvas(f"{-MARGIN} {-MARGIN} {size}", outline(grid.hexes()), columns + rows)
