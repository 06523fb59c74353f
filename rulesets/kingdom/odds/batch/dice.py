"""Seeded dice for a batch."""

import numpy as np

from rulesets.kingdom.odds.batch.memo import Ints

ONE_TO_AN_ARMY = frozenset({"attack", "rout", "tactic", "strategy", "bleed"})
"""The purposes for which no army rolls two dice in one group."""


class BatchDice:
    def __init__(self, seed: int) -> None:
        self._random = np.random.default_rng(seed)

    def roll(self, purpose: str, places: Ints, battles: Ints, sides: int | Ints) -> Ints:
        """Roll a die for the army at each of these places, in the battle of each of these numbers."""
        return self._random.integers(sides, size=len(places)) + 1


class SharedDice(BatchDice):
    """Gives the nth battle of every plan the same luck, so that fewer battles tell two plans apart."""

    def __init__(self, seed: int, armies: int, each: int) -> None:
        super().__init__(seed)
        self._armies = armies
        self._each = each

    def roll(self, purpose: str, places: Ints, battles: Ints, sides: int | Ints) -> Ints:
        if purpose not in ONE_TO_AN_ARMY:
            return super().roll(purpose, places, battles, sides)
        faces: Ints = self._random.integers(sides, size=(self._armies, self._each)) + 1
        return faces[places, battles % self._each]
