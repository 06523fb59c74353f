"""Exact odds, if no more spells are cast, and the deployment that gives the best odds."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import permutations, product
from math import prod

from rulesets.core.odds import Odds
from rulesets.zones.rounds import DIE, ZONES_TO_WIN
from rulesets.zones.state import BARRACKS, PLACES, RANKS, ZONES, Battle, Unit

Figures = tuple[int, int]
"""A unit's Force and Morale."""
Line = tuple[Figures, ...]
"""The figures of a zone's front unit, then those of its reserve."""


@lru_cache(128)
def _beats(edge: int) -> float:
    """Return the chance to win the first clash that is no tie, with this much more Force."""
    margins = [ours + edge - theirs for ours, theirs in product(range(DIE), repeat=2)]
    return sum(margin > 0 for margin in margins) / sum(margin != 0 for margin in margins)


def _after_morale_test(line: Line) -> list[tuple[float, Line]]:
    """List what a morale test of the front unit can leave of a line, each with its chance."""
    (force, morale), *reserve = line
    holds = min(morale, DIE) / DIE
    if_it_holds = ((force, morale - 1), *reserve)
    outcomes = ((holds, if_it_holds), (1 - holds, line[1:]))
    return [(chance, after) for chance, after in outcomes if chance]


@lru_cache(200_000)
def takes(ours: Line, theirs: Line) -> float:
    """Return the chance that our line ends up alone in a zone."""
    if not (ours and theirs):
        return float(bool(ours))
    beats = _beats(ours[0][0] - theirs[0][0])
    chance = 0.0
    for share, after in _after_morale_test(theirs):
        chance += beats * share * takes(ours, after)
    for share, after in _after_morale_test(ours):
        chance += (1 - beats) * share * takes(after, theirs)
    return chance


def wins(zones: Sequence[float]) -> float:
    """Return the chance to win the battle, from the chance to take each zone.

    Zones do not bear on each other, and a side that would end with two cannot be beaten to it.
    """
    outcomes = (taken for taken in product((True, False), repeat=len(zones)) if sum(taken) >= ZONES_TO_WIN)
    return sum(
        prod(chance if won else 1 - chance for chance, won in zip(zones, taken, strict=True)) for taken in outcomes
    )


def _figures(units: Sequence[Unit]) -> Line:
    return tuple((unit.force, unit.morale) for unit in units)


def by_zone(battle: Battle) -> dict[str, list[float]]:
    """Return each side's chance in each zone."""
    lines = [[_figures(battle.line(side, zone)) for zone in ZONES] for side in battle.sides]
    return {
        side.key: list(map(takes, ours, theirs))
        for side, ours, theirs in zip(battle.sides, lines, lines[::-1], strict=True)
    }


def solve(battle: Battle) -> Odds:
    decided = battle.stage not in ("deploy", "fight")
    win = {side: float(side == battle.winner) if decided else wins(zones) for side, zones in by_zone(battle).items()}
    nobody = 1 - sum(win.values())
    return Odds(win, nobody if nobody > 1e-12 else 0, 0, {}, [])


def suggest(battle: Battle) -> dict[str, str]:
    """Return the party's best places against the enemy's deployment."""
    enemy, party = battle.sides
    units = battle.of_side(party)
    lines = _best(_figures(units), tuple(_figures(battle.line(enemy, zone)) for zone in ZONES))
    placed = {
        units[number].key: f"{zone}-{rank}"
        for zone, line in zip(ZONES, lines, strict=True)
        for rank, number in zip(RANKS, line, strict=False)
    }
    return {unit.key: placed.get(unit.key, BARRACKS) for unit in units}


def _worth_fielding(units: Line) -> list[int]:
    """List the indexes of the units worth trying. A unit is never needed if six others are as good in both figures."""
    ranked = sorted(range(len(units)), key=lambda number: units[number], reverse=True)
    return [
        number
        for place, number in enumerate(ranked)
        if sum(units[other][1] >= units[number][1] for other in ranked[:place]) < len(PLACES)
    ]


@lru_cache(256)
def _best(units: Line, enemy: tuple[Line, ...]) -> tuple[tuple[int, ...], ...]:
    """Find the best deployment, as the indexes of the units in each zone.

    Every deployment is tried, but for those that could not beat the best so far even if units could be shared.
    """
    useful = _worth_fielding(units)
    lines = [line for size in (2, 1, 0) for line in permutations(useful, size)]
    left, center, right = (
        sorted(
            ((takes(tuple(units[number] for number in line), theirs), line) for line in lines),
            key=lambda each: -each[0],
        )
        for theirs in enemy
    )
    best: tuple[float, tuple[tuple[int, ...], ...]] = (-1, ())
    for first, ones in left:
        for second, others in center:
            if wins((first, second, right[0][0])) <= best[0]:
                break
            if set(ones).isdisjoint(others):
                third, last = next(each for each in right if {*ones, *others}.isdisjoint(each[1]))
                best = max(best, (wins((first, second, third)), (ones, others, last)), key=lambda each: each[0])
    return best[1]
