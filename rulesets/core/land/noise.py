"""Numbers that look random, and depend only on a seed and on what they are for."""

from collections.abc import Sequence
from functools import cache
from hashlib import sha256
from typing import TypeVar

from rulesets.core.hexes import Hex, HexGrid

SPAN = 1000
"""Every number is from 0 up to, but not including, this."""
Item = TypeVar("Item")
Field = dict[Hex, int]


class Noise:
    def __init__(self, seed: str) -> None:
        self.seed = seed

    def number(self, *purpose: str | int) -> int:
        digest = sha256(" ".join(map(str, (self.seed, *purpose))).encode()).digest()
        return int.from_bytes(digest[:4], "big") % SPAN

    def choice(self, items: Sequence[Item], *purpose: str | int) -> Item:
        return items[self.number(*purpose) * len(items) // SPAN]

    def field(self, grid: HexGrid, purpose: str, wavelength: int) -> Field:
        """Give each hex a number that changes gradually, over about `wavelength` hexes."""
        across = 2 * wavelength

        @cache
        def corner(x: int, y: int) -> int:
            return self.number(purpose, x, y)

        def at(place: Hex) -> int:
            x, right = divmod(2 * place.q + place.r, across)
            y, down = divmod(place.r, wavelength)
            top, bottom = (corner(x, row) * (across - right) + corner(x + 1, row) * right for row in (y, y + 1))
            return (top * (wavelength - down) + bottom * down) // (across * wavelength)

        return {place: at(place) for place in grid.hexes()}
