"""Plays a batch to its end. The order of the steps is that of `battle/rounds.py`."""

from collections.abc import Callable, Sequence

import numpy as np

from rulesets.core.odds import Odds
from rulesets.kingdom.battle.rounds import LONGEST_BATTLE
from rulesets.kingdom.battle.state import Battle
from rulesets.kingdom.battle.steps.deployment import take_positions
from rulesets.kingdom.battle.steps.play import Play
from rulesets.kingdom.odds.batch.cache import Cache
from rulesets.kingdom.odds.batch.dice import BatchDice
from rulesets.kingdom.odds.batch.endings import Endings, Finished
from rulesets.kingdom.odds.batch.rows import NO_DICE, Rows
from rulesets.kingdom.odds.batch.steps import (
    attacks,
    deployment,
    ending,
    losses,
    nerve,
    orders,
    siege,
    taunts,
    withdrawals,
)
from rulesets.kingdom.odds.batch.steps.orders import Plan
from rulesets.kingdom.odds.batch.traits import NotCovered

MOST_ARMIES = 30
"""With more, so few cases come up twice that a batch is little faster than the engine, and much slower to answer."""


def simulate(battle: Battle, first: Plan, count: int, seed: int) -> Odds | None:
    """Return the odds over this many battles, or None if they are left to the engine."""
    if len(battle.fighting) > MOST_ARMIES:
        return None
    try:
        return run_out(Cache(battle), battle, [first], count, BatchDice(seed)).tally(battle)
    except NotCovered:
        return None


def run_out(
    cache: Cache,
    battle: Battle,
    plans: Sequence[Plan],
    each: int,
    dice: BatchDice,
    enough: Callable[[int], bool] = lambda played: False,
) -> Endings:
    """Play `each` battles for every plan: its orders first, then standing orders. Raise NotCovered if that cannot be.

    Once `enough` is true of the number of rounds played, the battles that are still going end as stalemates.
    """
    if battle.expects_arrivals:
        raise NotCovered("an army that arrives later")
    if battle.stage == "tactics":
        rows = Rows(cache, dice, [_deployed(battle, plan) for plan in plans], each)
        deployment.spring_ambushes(rows)
    else:
        rows = Rows(cache, dice, [battle], each * len(plans))
    finished = Finished(rows)
    played = 0
    while len(rows) and battle.round + played <= LONGEST_BATTLE and not enough(played):
        stage = "" if played else battle.stage
        played += 1
        if stage != "nerve":
            if losses.bleed(rows):
                finished.take(rows, rows.decided(), played)
            if stage == "orders" and any(plans):
                orders.give_orders(rows, plans, each)
            else:
                orders.keep_orders(rows)
            _fight(rows)
        nerve.check_nerve(rows)
        ending.end_round(rows)
        finished.take(rows, rows.decided(), played)
    stalemates = rows.number
    finished.take(rows, np.ones(len(rows), bool), played)
    return finished.endings(stalemates)


def _deployed(battle: Battle, plan: Plan) -> Battle:
    play = Play(battle.fork(), NO_DICE, unwatched=True)
    take_positions(play, plan)
    play.battle.stage = "orders"
    return play.battle


def _fight(rows: Rows) -> None:
    taunts.taunt(rows)
    withdrawals.withdraw(rows)
    siege.bombard(rows)
    wounds = attacks.attack(rows)
    siege.wreck_engines(rows, wounds)
    losses.take_losses(rows, wounds)
    withdrawals.slip_away(rows)
    withdrawals.let_leavers_go(rows)
