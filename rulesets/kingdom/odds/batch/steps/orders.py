"""Targets, powers, tactics and strategies."""

from collections.abc import Mapping, Sequence

import numpy as np

from rulesets.kingdom.battle.commands import Order
from rulesets.kingdom.battle.state import Battle, Force
from rulesets.kingdom.battle.steps import orders as engine
from rulesets.kingdom.battle.steps.checks import STRATEGY_DC, TACTIC_DC
from rulesets.kingdom.battle.steps.play import Play
from rulesets.kingdom.catalogue.entries import Behavior
from rulesets.kingdom.odds.batch.memo import Numbered
from rulesets.kingdom.odds.batch.rows import Cells, Rows
from rulesets.kingdom.odds.batch.steps.checks import check_morale

Plan = Mapping[str, Order]
"""The orders for a batch's first command, by army."""


def keep_orders(rows: Rows) -> None:
    """Give every army its standing orders, which take no Morale check."""
    cells = np.flatnonzero(rows.fighting())
    _replace_lost_targets(rows, cells)
    rows.change(_keep_orders, cells)
    _feint(rows)


def give_orders(rows: Rows, plans: Sequence[Plan], each: int) -> None:
    """Give each row the orders of its plan. A plan has `each` rows, numbered one after another."""
    cache = rows.cache
    fighting = rows.fighting()
    cells = np.flatnonzero(fighting)
    orders = [[plan.get(key, engine.STANDING) for plan in plans] for key in cache.keys]
    whose = rows.place(cells), rows.number.take(rows.row(cells)) // each
    numbers = np.array([[cache.orders.number(order) for order in line] for line in orders])[whose]
    wanted = np.array([[cache.places.get(order.target or "", -1) for order in line] for line in orders])[whose]
    rows.target.put(cells[wanted >= 0], wanted[wanted >= 0])
    _replace_lost_targets(rows, cells)

    # A power may pick any army that is left, and may bring weather that changes the next army's choices.
    for turn in rows.turns(cells):
        left = list(fighting.take(rows.row(cells[turn]), axis=1))
        rows.change_with_field(_take_order, cells[turn], cache.orders, numbers[turn], given=left)
    for kind, dc in (("tactic", TACTIC_DC), ("strategy", STRATEGY_DC)):
        tested = rows.test(_needs_check, cells, kind, cache.orders, numbers)
        rows.change(_adopt, cells[~tested], kind, cache.orders, numbers[~tested])
        passed = check_morale(rows, kind, cells[tested], dc)
        rows.change(_adopt, cells[tested][passed], kind, cache.orders, numbers[tested][passed])
    _feint(rows)


def _replace_lost_targets(rows: Rows, cells: Cells) -> None:
    targets = rows.targets(cells)
    lost = cells[~rows.fighting(targets) | (targets == cells)]
    rows.target.put(lost, rows.enemies(lost).argmax(axis=0))


def _feint(rows: Rows) -> None:
    feinters = rows.holding(Behavior.FEINTS)
    rows.change(engine.feint, feinters, given=[rows.target.take(feinters)])


def _keep_orders(play: Play, force: Force) -> None:
    engine.take_order(play, force, engine.STANDING)
    force.strategy = _wanted(play.battle, force, "strategy", engine.STANDING)


def _take_order(play: Play, force: Force, orders: Numbered[Order], number: int) -> None:
    engine.take_order(play, force, orders.items[number])


def _wanted(battle: Battle, force: Force, kind: str, order: Order) -> str:
    if kind == "tactic":
        return order.tactic or force.tactic
    return (order.strategy or engine.standing_strategy(battle, force)) if battle.phase == "melee" else force.strategy


def _needs_check(battle: Battle, force: Force, kind: str, orders: Numbered[Order], number: int) -> bool:
    needs_check = engine.tactic_needs_check if kind == "tactic" else engine.strategy_needs_check
    return needs_check(battle, force, _wanted(battle, force, kind, orders.items[number]))


def _adopt(play: Play, force: Force, kind: str, orders: Numbered[Order], number: int) -> None:
    setattr(force, kind, _wanted(play.battle, force, kind, orders.items[number]))
