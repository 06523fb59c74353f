"""Morale checks."""

import numpy as np

from rulesets.kingdom.battle.state import Battle, Force
from rulesets.kingdom.battle.steps import checks as engine
from rulesets.kingdom.odds.batch.memo import Ints, Mask
from rulesets.kingdom.odds.batch.rows import Cells, Rows


def check_morale(rows: Rows, purpose: str, cells: Cells, dc: int) -> Mask:
    """Roll a check for each army, and say of each whether it passed."""
    passed = rows.test(engine.waiver, cells, purpose)
    rolling = cells[~passed]
    passed[~passed] = rows.roll(purpose, rolling) + rows.figure(_bonus, rolling, purpose) >= dc
    rows.change(engine.break_if_afraid, cells[~passed])
    return passed


def resist(rows: Rows, purpose: str, cells: Cells, enemies: Cells) -> Mask:
    """Roll a check for each army against an enemy's taunt or fear, and say of each whether it passed."""
    passed = rows.test(engine.waiver, cells, purpose)
    [rolling] = np.nonzero(~passed)
    dcs = rows.read(engine.dc_against, enemies[rolling])
    passed[rolling] = roll_against(rows, purpose, cells[rolling], enemies[rolling]) >= dcs
    rows.change(engine.break_if_afraid, cells[~passed])
    return passed


def roll_against(rows: Rows, purpose: str, cells: Cells, enemies: Cells) -> Ints:
    """Return each army's roll against an enemy, with its Morale bonus."""
    return rows.roll(purpose, cells) + rows.figure(_bonus_against, cells, purpose, facing=enemies)


def _bonus(battle: Battle, force: Force, purpose: str) -> int:
    return engine.bonus(battle, force, purpose).value


def _bonus_against(battle: Battle, force: Force, enemy: Force, purpose: str) -> int:
    return engine.bonus(battle, force, purpose, enemy).value
