"""Withdrawals, and slipping away after a blow."""

from operator import attrgetter

import numpy as np

from rulesets.kingdom.battle.state import Battle, Force
from rulesets.kingdom.battle.steps import nerve
from rulesets.kingdom.battle.steps import withdrawals as engine
from rulesets.kingdom.battle.steps.play import Play
from rulesets.kingdom.catalogue.circumstances import Situation, sources
from rulesets.kingdom.catalogue.entries import Behavior
from rulesets.kingdom.odds.batch.memo import Mask
from rulesets.kingdom.odds.batch.rows import Cells, Rows
from rulesets.kingdom.odds.batch.steps.checks import roll_against

LEAVING = attrgetter("moment.leaving")


def withdraw(rows: Rows) -> None:
    withdrawing = rows.doing(Behavior.WITHDRAWS)
    if withdrawing.size:
        rows.change(engine.break_off, withdrawing, *_contests(rows, withdrawing))


def slip_away(rows: Rows) -> None:
    raiders = rows.holding(Behavior.SLIPS_AWAY)
    raiders = raiders[rows.test(engine.tries_to_slip_away, raiders)]
    if raiders.size:
        raiders = raiders[rows.enemies(raiders).any(axis=0)]
        won_all, _won_any = _contests(rows, raiders)
        rows.change(_leave, raiders[won_all])


def let_leavers_go(rows: Rows) -> None:
    cells = rows.holding(Behavior.WITHDRAWS, Behavior.SLIPS_AWAY)
    rows.change(nerve.let_leaver_go, cells[rows.read(LEAVING, cells)])


def _contests(rows: Rows, cells: Cells) -> tuple[Mask, Mask]:
    """Roll each army's contests with the enemies that target it. Say whether it won all, and whether it won any."""
    pursues = rows.enemies(cells) & (rows.target.take(rows.row(cells), axis=1) == rows.place(cells))
    whose, places = pursues.T.nonzero()
    fleeing = cells[whose]
    pursuers = rows.beside(fleeing, places)
    won = rows.test(_is_unopposed, fleeing, facing=pursuers)
    fleeing, pursuers = fleeing[~won], pursuers[~won]
    won[~won] = roll_against(rows, "withdraw", fleeing, pursuers) > roll_against(rows, "pursue", pursuers, fleeing)
    return np.bincount(whose[~won], minlength=len(cells)) == 0, np.bincount(whose[won], minlength=len(cells)) > 0


def _is_unopposed(battle: Battle, force: Force, enemy: Force) -> bool:
    return enemy.moment.lets_go or bool(sources(Situation(battle, force, enemy), Behavior.ESCAPES))


def _leave(play: Play, force: Force) -> None:
    force.moment.leaving = True
