"""The exact odds of a duel: two armies' chains, raced against each other."""

from collections.abc import Iterator, Mapping

import numpy as np
from msgspec.structs import replace

from rulesets.core.dice import Dice
from rulesets.core.odds import Fate, Odds, blend
from rulesets.kingdom.army import sheet
from rulesets.kingdom.battle import rounds
from rulesets.kingdom.battle.aftermath import commander_risk
from rulesets.kingdom.battle.commands import Deploy, Fight, Order
from rulesets.kingdom.battle.state import Battle, Force
from rulesets.kingdom.battle.steps import checks, deployment, orders
from rulesets.kingdom.odds.exposure import exposures
from rulesets.kingdom.odds.race import NEGLIGIBLE, Rounds, race


def solve(battle: Battle, first: Mapping[str, Order]) -> Odds | None:
    """Return the exact odds with these first orders, or None if it is no duel or dice can change its modifiers."""
    if len(battle.fighting) != 2 or battle.expects_arrivals:
        return None
    if battle.stage == "tactics" and not deployment.ambushers(battle):
        return solve(rounds.apply(battle, Deploy(dict(first)), Dice())[0], {})
    if battle.stage != "orders":
        return None
    match list(_checks(battle, first)):
        case []:
            return _solve(battle, first)
        case [(chance, otherwise)]:
            obeyed, refused = _solve(battle, first), _solve(battle, otherwise)
            return obeyed and refused and blend(obeyed, refused, chance)
    return None


def _checks(battle: Battle, first: Mapping[str, Order]) -> Iterator[tuple[float, Mapping[str, Order]]]:
    """Yield, for each change that takes a Morale check, the chance to pass and the orders without that change."""
    for place, force in enumerate(battle.forces):
        order = first.get(force.key, Order())
        for field, needed, dc in (
            ("tactic", order.tactic and orders.tactic_needs_check(battle, force, order.tactic), checks.TACTIC_DC),
            (
                "strategy",
                order.strategy and orders.strategy_needs_check(battle, force, order.strategy),
                checks.STRATEGY_DC,
            ),
        ):
            if needed:
                otherwise = {**first, force.key: replace(order, **{field: None})}
                rehearsed = rounds.rehearse(battle, Fight(otherwise))
                yield checks.percent(rehearsed, rehearsed.forces[place], field, dc) / 100, otherwise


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
    if any(force.army.commander for force in battle.forces):
        holders = {(one.key,): win[one.side], (other.key,): win[other.side], (one.key, other.key): stalemate}
        fled = {one.key: _flees(one, ours, theirs), other.key: _flees(other, theirs, ours)}
        for force in battle.forces:
            lost = _commander_lost(battle, force, fates[force.key], holders, fled.get(force.key, 0))
            fates[force.key] = replace(fates[force.key], commander_lost=lost)
    ends = (ours.falls + ours.breaks + ours.holds) * (theirs.falls + theirs.breaks + theirs.holds)
    ends -= ours.holds * theirs.holds
    return Odds(win, max(0, 1 - sum(win.values())), stalemate, fates, [0.0, *np.maximum(ends, 0).tolist()])


def _fate(force: Force, own: Rounds, enemy: Rounds, risen: float, stalemate: float) -> tuple[float, Fate]:
    """Return an army's chance to win, and what becomes of it.

    An army whose enemy has just fallen makes no rout check.
    """
    wins = float((own.holds + own.breaks) @ enemy.falls + own.holds @ enemy.breaks) + risen
    routed = 0.0 if force.trapped else float(own.breaks @ enemy.breaks + own.escapes @ enemy.holds)
    hp = (own.holds_hp + own.breaks_hp) @ (enemy.falls + enemy.breaks) + own.escapes_hp @ enemy.holds + risen
    if stalemate:
        hp += own.holds_hp[-1] * enemy.holds[-1]
    statuses = {"fighting": wins + stalemate, "routed": routed, "defeated": max(0, 1 - wins - stalemate - routed)}
    surrendered = own.breaks_hp @ enemy.breaks + own.escapes_hp @ enemy.holds if force.trapped else 0
    return wins, Fate(statuses, float(hp), float(force.hp - hp + surrendered))


def _flees(force: Force, own: Rounds, enemy: Rounds) -> float:
    """Return the chance that an army is routed and leaves the field to its enemy."""
    return 0 if force.trapped else float(own.escapes @ enemy.holds)


def _commander_lost(
    battle: Battle, force: Force, fate: Fate, holders: Mapping[tuple[str, ...], float], fled: float
) -> float:
    """Return the chance that an army's commander is lost, from the chance that each set of armies holds the field."""
    defeated = fate.statuses.get("defeated", 0)
    if not defeated:
        return 0
    defeats = {keys: chance - fled for keys, chance in holders.items() if force.key not in keys}
    defeats[()] = defeated - sum(defeats.values())
    beaten = replace(force, status="defeated")
    risks = {
        keys: commander_risk(replace(battle, forces=[each for each in battle.forces if each.key in keys]), beaten)
        for keys in defeats
    }
    return max(0, sum(chance * risks[keys] for keys, chance in defeats.items()) / 100)
