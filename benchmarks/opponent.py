"""The app's orders against standing orders, in mirror battles of three against three. It exits with 1 on a miss.

.venv/bin/python benchmarks/opponent.py [--battles 40]

Each battle has its own three armies and its own ground, drawn from the whole catalogue, and is played on the engine.
Times are CPU time.
"""

import sys
from argparse import ArgumentParser
from collections import Counter
from math import sqrt
from random import Random
from statistics import median
from time import process_time

from draw import Dealer

from rulesets.core.dice import Dice
from rulesets.core.interface import Brief
from rulesets.core.odds import Z_95
from rulesets.kingdom.battle.state import Battle
from rulesets.kingdom.ruleset import KINGDOM, choose_orders

SEED = 65
SIDES = ("a", "b")
COMMANDED_ROUNDS = 20
"""As in **Play it out**, the app leaves a battle that drags on to standing orders."""


def mirror(dealer: Dealer) -> Battle:
    level = dealer.random.randint(3, 11)
    armies = [dealer.army(str(number), "", level) for number in range(3)]
    both = [army | {"name": side + army["name"], "side": side} for side in SIDES for army in armies]
    return KINGDOM.read(dealer.file(both)).start


def play(battle: Battle, side: str, random: Random, times: list[float]) -> str | None:
    """Play a battle with the app commanding one side, and return the winner."""
    while battle.stage != "over":
        answers = {}
        ours = [force.key for force in battle.fighting if force.side == side]
        if ours and battle.stage != "nerve" and battle.round <= COMMANDED_ROUNDS:
            start = process_time()
            answers = dict(choose_orders(battle, Brief(tuple(ours))))
            times.append(process_time() - start)
        battle, _events = KINGDOM.apply(battle, KINGDOM.command(battle, answers), Dice(random=random))
    return battle.winner


def wilson(wins: int, count: int) -> tuple[float, float]:
    centre = (wins + Z_95**2 / 2) / (count + Z_95**2)
    half = Z_95 * sqrt(wins * (count - wins) / count + Z_95**2 / 4) / (count + Z_95**2)
    return centre - half, centre + half


def main(battles: int) -> bool:
    dealer, times, results = Dealer(SEED), list[float](), Counter[str]()
    for number in range(battles):
        side = SIDES[number % 2]
        winner = play(mirror(dealer), side, Random(number), times)
        results[{side: "won", None: "undecided"}.get(winner, "lost")] += 1
    won, decided = results["won"], results["won"] + results["lost"]
    low, high = wilson(won, decided)
    print(f"The app won {won} of {decided} decided battles, and {results['undecided']} had no winner")
    print(f"  {won / decided:.0%}, with a 95% interval of {low:.0%} to {high:.0%}")
    print(f"  {len(times)} sets of orders: a median of {median(times):.2f} s, and at most {max(times):.2f} s")
    return won / decided >= 0.65 and max(times) <= 2


if __name__ == "__main__":
    parser = ArgumentParser()
    parser.add_argument("--battles", type=int, default=40)
    sys.exit(not main(parser.parse_args().battles))
