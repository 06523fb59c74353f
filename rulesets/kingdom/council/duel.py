"""The exact odds of a duel: two armies' chains, raced against each other."""

from collections.abc import Mapping

import numpy as np

from rulesets.dice import Dice
from rulesets.kingdom import rounds, sheet
from rulesets.kingdom.commands import Deploy, Order
from rulesets.kingdom.council.exposure import exposures
from rulesets.kingdom.council.race import NEGLIGIBLE, Rounds, race
from rulesets.kingdom.state import Battle, Force
from rulesets.kingdom.steps import checks, deployment, orders
from rulesets.odds import Fate, Odds, blend


def solve(battle: Battle, first: Mapping[str, Order]) -> Odds | None:
    """None if it is no duel, or if dice can change its modifiers."""
    if len(battle.fighting) != 2:
        return None
    if battle.stage == "tactics" and not deployment.ambushers(battle):
        return solve(rounds.apply(battle, Deploy(dict(first)), Dice())[0], {})
    if battle.stage != "orders" or (chance := _gets_through(battle, first)) is None:
        return None
    obeyed = _solve(battle, first)
    if chance == 1 or not obeyed:
        return obeyed
    refused = _solve(battle, {})
    return refused and blend(obeyed, refused, chance)


def _gets_through(battle: Battle, first: Mapping[str, Order]) -> float | None:
    """The chance of one change of tactic or of strategy. None for any other orders."""
    match [(force, order) for force, order in orders.addressed(battle, first) if order != Order()]:
        case []:
            return 1
        case [(force, Order(tactic=str(tactic)) as order)] if order == Order(tactic=tactic):
            tested, purpose, dc = orders.tactic_needs_check(battle, force, tactic), "tactic", checks.TACTIC_DC
        case [(force, Order(strategy=str(strategy)) as order)] if order == Order(strategy=strategy):
            tested, purpose, dc = orders.strategy_needs_check(battle, force, strategy), "strategy", checks.STRATEGY_DC
        case _:
            return None
    return checks.percent(battle, force, purpose, dc) / 100 if tested else 1


def _solve(battle: Battle, first: Mapping[str, Order]) -> Odds | None:
    plan = exposures(battle, first)
    if not plan or battle.round > rounds.LONGEST_BATTLE or any(each.healing < 0 for pair in plan for each in pair):
        return None
    armies = [(force.hp, sheet.hp_max(force.army)) for force in battle.fighting]
    ours, theirs = race(plan, armies, rounds.LONGEST_BATTLE - battle.round + 1)
    risen = [0.0, 0.0]
    if any(each.rises for pair in plan for each in pair):
        rises = np.array([[each.rises for each in pair] for pair in plan])
        rises = rises[np.minimum(np.arange(len(ours.falls)), len(plan) - 1)]
        # Two armies that fall together and both rise again are no longer independent.
        if (ours.falls * theirs.falls) @ rises.all(axis=1) > NEGLIGIBLE:
            return None
        risen = ((ours.falls * theirs.falls) @ rises).tolist()
    one, other = battle.fighting
    undecided = float(ours.holds[-1] * theirs.holds[-1])
    stalemate = undecided if undecided > NEGLIGIBLE else 0.0
    fates = {force.key: Fate({force.status: 1.0}, force.hp) for force in battle.forces}
    win = {force.side: 0.0 for force in battle.forces}
    win[one.side], fates[one.key] = _fate(one, ours, theirs, risen[0], stalemate)
    win[other.side], fates[other.key] = _fate(other, theirs, ours, risen[1], stalemate)
    ends = (ours.falls + ours.breaks + ours.holds) * (theirs.falls + theirs.breaks + theirs.holds)
    ends -= ours.holds * theirs.holds
    return Odds(win, max(0, 1 - sum(win.values())), stalemate, fates, [0.0, *np.maximum(ends, 0).tolist()])


def _fate(force: Force, own: Rounds, enemy: Rounds, risen: float, stalemate: float) -> tuple[float, Fate]:
    """Its chance to win, and what becomes of it. An army whose enemy has just fallen makes no rout check."""
    wins = float((own.holds + own.breaks) @ enemy.falls + own.holds @ enemy.breaks) + risen
    routed = 0.0 if force.trapped else float(own.breaks @ enemy.breaks + own.escapes @ enemy.holds)
    hp = (own.holds_hp + own.breaks_hp) @ (enemy.falls + enemy.breaks) + own.escapes_hp @ enemy.holds + risen
    if stalemate:
        hp += own.holds_hp[-1] * enemy.holds[-1]
    statuses = {"fighting": wins + stalemate, "routed": routed, "defeated": max(0, 1 - wins - stalemate - routed)}
    return wins, Fate(statuses, float(hp))
