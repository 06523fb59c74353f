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
"""The number of rounds between two tests against `NEGLIGIBLE`."""
ROWS = 3
READY, STUMBLED, BROKEN = range(ROWS)
"""The chain's rows of cells, one cell for each hp: the enemy will attack; it will not; this army has broken."""


class Rounds(NamedTuple):
    """For each round, the chance that an army has stood until then, and in that round falls, holds or breaks."""

    falls: Floats
    holds: Floats
    holds_hp: Floats
    """The chance in `holds`, weighted by the hp left. The other `_hp` fields are weighted likewise."""
    breaks: Floats
    breaks_hp: Floats
    escapes: Floats
    """The chance that the army breaks, and outlives the parting shot."""
    escapes_hp: Floats


FIELDS = len(Rounds._fields)
HOLDS = Rounds._fields.index("holds")


class Transitions(NamedTuple):
    """One round's transitions between cells. They are listed, since a square table of 9,999 hp would not fit."""

    source: Cells
    target: Cells
    chance: Floats


def _transitions(exposure: Exposure, hp_max: int, first_cell: int) -> Transitions:
    cells = hp_max + 1
    steady, stumbling = exposure.volley
    hp = np.arange(1, cells)[:, None]
    # The last transition is the round that a stumble costs the enemy.
    damage = np.array([*steady, *stumbling, 0]) + exposure.scouring
    chance = np.array([[*steady.values(), *stumbling.values(), 1.0]]).repeat(hp_max, axis=0).ravel()
    ready, stumbled = first_cell + READY * cells, first_cell + STUMBLED * cells
    left = np.maximum(np.minimum(hp + exposure.healing, hp_max) - damage, 0)
    source = (hp + np.array([ready] * (len(damage) - 1) + [stumbled])).ravel()
    target = (left + np.array([ready] * len(steady) + [stumbled] * len(stumbling) + [ready])).ravel()
    if not exposure.breaks:
        return Transitions(source, target, chance)
    tested = np.flatnonzero((left > 0) & (left <= exposure.threshold) & (damage > 0))
    breaking = Transitions(
        source[tested], left.ravel()[tested] + first_cell + BROKEN * cells, chance[tested] * exposure.breaks
    )
    chance[tested] -= breaking.chance
    return _joined(Transitions(source, target, chance), breaking)


def _joined(*transitions: Transitions) -> Transitions:
    return Transitions(*map(np.concatenate, zip(*transitions, strict=True)))


def race(plan: Sequence[Sequence[Exposure]], armies: Sequence[tuple[int, int]], most: int) -> tuple[Rounds, Rounds]:
    """Play until one of two armies, each given as its hp and its maximum, has all but surely given way.

    Both chains lie in one array, which halves the calls to NumPy. The plan's last round holds from then on.
    """
    (our_hp, our_max), (their_hp, their_max) = armies
    border = ROWS * (our_max + 1)
    size = border + ROWS * (their_max + 1)
    distribution = np.zeros(size)
    rows = list[Floats]()
    distribution[our_hp] = distribution[border + their_hp] = 1
    played = 0
    while played < most and (not rows or rows[-1][-1, HOLDS] * rows[-1][-1, FIELDS + HOLDS] > NEGLIGIBLE):
        if played < len(plan):
            ours, theirs = plan[played]
            source, target, chance = _joined(_transitions(ours, our_max, 0), _transitions(theirs, their_max, border))
            readings = np.zeros((size, 2 * FIELDS))
            readings[:border, :FIELDS] = _readings(ours, our_max)
            readings[border:, FIELDS:] = _readings(theirs, their_max)
        distributions = []
        for _round in range(1 if played < len(plan) - 1 else min(STRIDE, most - played)):
            distribution = np.bincount(target, distribution.take(source) * chance, size)  # type: ignore[assignment,unused-ignore]
            distributions.append(distribution)
        rows.append(np.array(distributions) @ readings)
        played += len(distributions)
    columns = np.concatenate(rows).T
    return Rounds(*columns[:FIELDS]), Rounds(*columns[FIELDS:])


def _readings(exposure: Exposure, hp_max: int) -> Floats:
    """Return the matrix that says what each cell counts for, in each field of `Rounds`."""
    hp = np.arange(hp_max + 1)
    readings = np.zeros((FIELDS, ROWS, hp_max + 1))
    counts = Rounds(*readings)
    counts.falls[:BROKEN, 0] = counts.holds[:BROKEN, 1:] = counts.breaks[BROKEN] = 1
    counts.holds_hp[:BROKEN] = counts.breaks_hp[BROKEN] = hp
    if exposure.breaks:
        steady, stumbling = exposure.parting
        left = np.maximum(hp[:, None] - np.array([*steady, *stumbling]), 0)
        chance = np.array([*steady.values(), *stumbling.values()])
        counts.escapes[BROKEN] = (left > 0) @ chance
        counts.escapes_hp[BROKEN] = left @ chance
    return readings.reshape(FIELDS, -1).T
