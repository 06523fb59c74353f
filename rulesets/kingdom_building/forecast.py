"""The coming turns, played many times unattended."""

from collections.abc import Sequence
from itertools import zip_longest
from random import Random

from msgspec import Struct

from rulesets.core.dice import SimulationDice
from rulesets.kingdom_building import turn
from rulesets.kingdom_building.orders.kinds import Muster, Order
from rulesets.kingdom_building.play import Play
from rulesets.kingdom_building.state import Kingdom
from rulesets.kingdom_building.tables import ANARCHY

TURNS = 12
RUNS = 200
PERCENTILES = (10, 25, 50, 75, 90)

Run = list[tuple[int, int]]
"""The treasury and Unrest at the end of each turn of one possible future."""


class Forecast(Struct):
    runs: int
    treasury: list[tuple[int, ...]]
    """For each turn, the treasury at each of `PERCENTILES`."""
    unrest: list[tuple[int, ...]]
    debt: float
    """The chance that the treasury ends at least one turn below 0."""
    anarchy: float

    @property
    def likely_treasury(self) -> int:
        """Return the median treasury at the end of the last turn."""
        return self.treasury[-1][PERCENTILES.index(50)]


def run(
    start: Kingdom,
    plan: Sequence[tuple[Order, bool]],
    army_pay: Sequence[int],
    number: int,
    pay_days: Sequence[int] = (),
) -> Run:
    """Play one future. Orders that cannot be met wait for a later turn, and armies are always paid in full.

    `army_pay` is what today's armies cost before each turn. Those of the plan are paid on each of its `pay_days`, once
    they have been raised.
    """
    play = Play(start.fork(), SimulationDice(random=Random(number)), unwatched=True)
    waiting = list(plan)
    found = []
    for pay, weeks in zip_longest(army_pay, pay_days, fillvalue=0):
        if not play.kingdom.turn.phase:
            play.kingdom.treasury -= pay + weeks * (weekly_pay(plan) - weekly_pay(waiting))
            if not play.kingdom.has_ended:
                turn.open_turn(play.kingdom)
        waiting = turn.play_unattended(play, waiting)
        found.append((play.kingdom.treasury, play.kingdom.unrest))
    return found


def weekly_pay(plan: Sequence[tuple[Order, bool]]) -> int:
    """Add up what a plan's armies and resources would cost each week."""
    return sum(order.weekly for order, _overruled in plan if isinstance(order, Muster))


def _bands(values: Sequence[int]) -> tuple[int, ...]:
    ordered = sorted(values)
    return tuple(ordered[len(ordered) * percentile // 100] for percentile in PERCENTILES)


def summarize(runs: Sequence[Run]) -> Forecast:
    turns = list(zip(*runs, strict=True))
    return Forecast(
        len(runs),
        [_bands([treasury for treasury, _unrest in each]) for each in turns],
        [_bands([unrest for _treasury, unrest in each]) for each in turns],
        sum(any(treasury < 0 for treasury, _unrest in each) for each in runs) / len(runs),
        sum(any(unrest >= ANARCHY for _treasury, unrest in each) for each in runs) / len(runs),
    )
