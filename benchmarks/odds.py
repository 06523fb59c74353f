"""Exact odds against icepool.

.venv/bin/python benchmarks/odds.py
"""

import json
from collections.abc import Callable
from functools import cache, partial
from typing import Any, NamedTuple

import icepool
from harness import timed

from rulesets.core import trials
from rulesets.core.odds import Odds
from rulesets.kingdom.ruleset import KINGDOM
from rulesets.registry import play_file

AGREEMENT = 1e-9
Chances = tuple[float, float, float]


class Army(NamedTuple):
    hp_max: int
    om: int
    dv: int


DUELS = [(Army(11, 2, 12), Army(16, 3, 13)), (Army(38, 7, 17), Army(44, 8, 18)), (Army(110, 20, 30), Army(99, 18, 28))]


def damage(attacker: Army, victim: Army, face: int) -> int:
    return max(face + attacker.om - victim.dv, int(face == 20))


def stepped(attacker: Army, victim: Army, horizon: int) -> Any:
    """Compute the rounds to kill, as a chain over the hp left and the last round's stumble."""

    @cache
    def step(state: tuple[int, bool]) -> Any:
        hp, stumbled = state
        if stumbled or not hp:
            return hp, False
        return icepool.Die([(max(0, hp - damage(attacker, victim, face)), face == 1) for face in range(1, 21)])

    return icepool.map_and_time(step, icepool.Die([(victim.hp_max, False)]), star=False, time_limit=horizon).marginals[
        1
    ]


def renewed(attacker: Army, victim: Army, horizon: int) -> Any:
    """Compute the rounds to kill, as the hits needed times the wait for each.

    This holds only where a natural 1 does no damage.
    """
    hits = [dealt for face in range(2, 21) if (dealt := damage(attacker, victim, face))]
    hit = icepool.Die(hits)
    misses = 19 - len(hits)
    weights = [0, len(hits), len(hits) * misses]
    while len(weights) <= horizon:
        weights.append(weights[-1] * misses + weights[-2] * 20)
    wait = icepool.Die({rounds: weight * 20 ** (horizon - rounds) for rounds, weight in enumerate(weights) if weight})
    # Rounding to 12 digits keeps icepool's whole numbers from growing to thousands of digits.
    wait = rounded(wait)
    dealt = icepool.Die([0])
    time = icepool.Die([0])
    killed = 0.0
    times: dict[int, float] = {}
    while 1 - killed > AGREEMENT / 100:
        dealt = (dealt + hit).clip(None, victim.hp_max)
        time = rounded((time + wait).clip(None, horizon))
        killed_before = killed
        killed = float(dealt.probability(victim.hp_max))
        now = killed - killed_before
        for rounds, weight in time.items() if now else ():
            times[rounds] = times.get(rounds, 0) + now * weight / time.denominator()
    return icepool.Die({rounds: round(chance * 10**12) for rounds, chance in times.items()})


def rounded(die: Any) -> Any:
    whole = die.denominator()
    return icepool.Die({outcome: kept for outcome, weight in die.items() if (kept := weight * 10**12 // whole)})


def raced(to_kill: Callable[[Army, Army, int], Any], one: Army, other: Army, horizon: int) -> Chances:
    ours, theirs = to_kill(one, other, horizon), to_kill(other, one, horizon)
    wins, loses = float((ours < theirs).probability(True)), float((ours > theirs).probability(True))
    return wins, loses, 1 - wins - loses


def shortest(to_kill: Callable[[Army, Army, int], Any], one: Army, other: Army, odds: Odds) -> float:
    """Time a method at the shortest horizon, in tens of rounds, at which it agrees. The search is not counted."""
    truth = (*odds.win.values(), odds.nobody)

    def agrees(horizon: int) -> bool:
        return max(abs(a - b) for a, b in zip(raced(to_kill, one, other, horizon), truth, strict=True)) <= AGREEMENT

    horizon = next(filter(agrees, range((odds.rounds_by(1 - 100 * AGREEMENT) or 0) // 10 * 10, 400, 10)))
    return min(timed(lambda: raced(to_kill, one, other, horizon)) for _run in range(3))


def duel_file(one: Army, other: Army) -> bytes:
    shared = {"size": "medium", "acr": "2", "abilities": ["aura-of-courage"]}
    armies = [{"name": side, "side": side, **shared, **army._asdict()} for side, army in (("a", one), ("b", other))]
    return json.dumps({"format": 1, "ruleset": "kingdom", "armies": armies}).encode()


def exact() -> None:
    print("Duel (hp)   Banneret   icepool, stepped     icepool, renewed")
    totals = [0.0, 0.0, 0.0]
    for one, other in DUELS:
        solve = partial(trials.compute_odds, KINGDOM, play_file(duel_file(one, other)).state)
        times = [
            min(timed(solve) for _run in range(30)),
            *(shortest(way, one, other, solve()) for way in (stepped, renewed)),
        ]
        totals = [total + time for total, time in zip(totals, times, strict=True)]
        print(row(f"{one.hp_max} v {other.hp_max}", *times))
    print(row("All three", *totals))


def row(name: str, ours: float, *theirs: float) -> str:
    return f"{name:10} {1000 * ours:6.2f} ms" + "".join(
        f" {1000 * each:8.0f} ms {each / ours:6.0f}x  " for each in theirs
    )


if __name__ == "__main__":
    exact()
