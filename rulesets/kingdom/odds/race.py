"""One army's decline under fire, as a Markov chain over its hp and its enemy's stumbles.

While both armies stand, what befalls one does not depend on the other's hp. So a duel is two such chains, and
the work grows with the sum of the armies' hp, not their product.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rulesets.kingdom.odds.exposure import Exposure

Floats = NDArray[np.float64]
Cells = NDArray[np.int64]
NEGLIGIBLE = 1e-10
"""The race stops when the chance that both armies still stand is below this."""
STRIDE = 8
"""Rounds between two looks at that chance."""
ROWS = 3
READY, STUMBLED, BROKEN = range(ROWS)
"""The chain's rows of cells, one cell for each hp: the enemy will attack; it will not; this army has broken."""


class Rounds(NamedTuple):
    """For each round, the chance that the army has stood until then, and then..."""

    falls: Floats
    holds: Floats
    holds_hp: Floats
    """Each `_hp` is the chance before it, weighted by the hp left."""
    breaks: Floats
    breaks_hp: Floats
    escapes: Floats
    """It breaks, and outlives the parting shot."""
    escapes_hp: Floats


FIELDS, HOLDS = len(Rounds._fields), Rounds._fields.index("holds")


class Moves(NamedTuple):
    """One round's moves between cells. They are listed, since a square table of 9,999 hp would not fit."""

    source: Cells
    target: Cells
    chance: Floats


def _moves(exposure: Exposure, hp_max: int, first_cell: int) -> Moves:
    cells, (steady, stumbling) = hp_max + 1, exposure.volley
    hp = np.arange(1, cells)[:, None]
    # The last move is the round that a stumble costs the enemy.
    damage = np.array([*steady, *stumbling, 0]) + exposure.scouring
    chance = np.array([[*steady.values(), *stumbling.values(), 1.0]]).repeat(hp_max, axis=0).ravel()
    ready, stumbled = first_cell + READY * cells, first_cell + STUMBLED * cells
    left = np.maximum(np.minimum(hp + exposure.healing, hp_max) - damage, 0)
    source = (hp + np.array([ready] * (len(damage) - 1) + [stumbled])).ravel()
    target = (left + np.array([ready] * len(steady) + [stumbled] * len(stumbling) + [ready])).ravel()
    if not exposure.breaks:
        return Moves(source, target, chance)
    tested = np.flatnonzero((left > 0) & (left <= exposure.threshold) & (damage > 0))
    breaking = Moves(
        source[tested], left.ravel()[tested] + first_cell + BROKEN * cells, chance[tested] * exposure.breaks
    )
    chance[tested] -= breaking.chance
    return _joined(Moves(source, target, chance), breaking)


def _joined(*moves: Moves) -> Moves:
    return Moves(*map(np.concatenate, zip(*moves, strict=True)))


def race(plan: Sequence[Sequence[Exposure]], armies: Sequence[tuple[int, int]], most: int) -> tuple[Rounds, Rounds]:
    """Play until one of two armies, each given as its hp and its maximum, has all but surely given way.

    Both chains lie in one array, which halves the calls to NumPy. The plan's last round holds from then on.
    """
    (our_hp, our_max), (their_hp, their_max) = armies
    border = ROWS * (our_max + 1)
    size = border + ROWS * (their_max + 1)
    spread, rows = np.zeros(size), list[Floats]()
    spread[our_hp] = spread[border + their_hp] = 1
    played = 0
    while played < most and (not rows or rows[-1][-1, HOLDS] * rows[-1][-1, FIELDS + HOLDS] > NEGLIGIBLE):
        if played < len(plan):
            ours, theirs = plan[played]
            source, target, chance = _joined(_moves(ours, our_max, 0), _moves(theirs, their_max, border))
            readings = np.zeros((size, 2 * FIELDS))
            readings[:border, :FIELDS], readings[border:, FIELDS:] = (
                _readings(ours, our_max),
                _readings(theirs, their_max),
            )
        spreads = []
        for _round in range(1 if played < len(plan) - 1 else min(STRIDE, most - played)):
            spread = np.bincount(target, spread.take(source) * chance, size)  # type: ignore[assignment,unused-ignore]
            spreads.append(spread)
        rows.append(np.array(spreads) @ readings)
        played += len(spreads)
    columns = np.concatenate(rows).T
    return Rounds(*columns[:FIELDS]), Rounds(*columns[FIELDS:])


def _readings(exposure: Exposure, hp_max: int) -> Floats:
    """What each cell counts for, in each field of `Rounds`."""
    hp, readings = np.arange(hp_max + 1), np.zeros((FIELDS, ROWS, hp_max + 1))
    counts = Rounds(*readings)
    counts.falls[:BROKEN, 0] = counts.holds[:BROKEN, 1:] = counts.breaks[BROKEN] = 1
    counts.holds_hp[:BROKEN] = counts.breaks_hp[BROKEN] = hp
    if exposure.breaks:
        steady, stumbling = exposure.parting
        left = np.maximum(hp[:, None] - np.array([*steady, *stumbling]), 0)
        chance = np.array([*steady.values(), *stumbling.values()])
        counts.escapes[BROKEN], counts.escapes_hp[BROKEN] = (left > 0) @ chance, left @ chance
    return readings.reshape(FIELDS, -1).T
