"""Fear, rout and parting shots."""

from operator import attrgetter

import numpy as np

from rulesets.kingdom.battle.state import Force
from rulesets.kingdom.battle.steps import nerve as engine
from rulesets.kingdom.battle.steps.checks import ROUT_DC
from rulesets.kingdom.catalogue.circumstances import does
from rulesets.kingdom.catalogue.entries import Behavior
from rulesets.kingdom.odds.batch.cache import NOW
from rulesets.kingdom.odds.batch.memo import Mask
from rulesets.kingdom.odds.batch.rows import NO_CELLS, Cells, Rows
from rulesets.kingdom.odds.batch.steps.attacks import damage_of
from rulesets.kingdom.odds.batch.steps.checks import check_morale, resist
from rulesets.kingdom.odds.batch.steps.losses import fall, hurt

BROKEN = attrgetter("moment.broken")


def check_nerve(rows: Rows) -> None:
    at_risk = rows.read(_holds_the_field) & ~rows.decided()
    frightened = _check_fear(rows, at_risk)
    broken = at_risk & rows.read(BROKEN)
    wavering = np.flatnonzero(at_risk & rows.hurt & ~broken & (rows.hp >= 1) & (rows.hp <= rows.cache.acr[:, None]))
    lost = np.concatenate([np.flatnonzero(broken), _check_rout(rows, wavering)])
    if lost.size:
        rows.change(engine.lose_nerve, lost)
        _take_parting_shots(rows, np.sort(lost[rows.read(_is_routed, lost)]))
    rows.change(engine.take_fright, frightened)


def _check_fear(rows: Rows, at_risk: Mask) -> Cells:
    """Roll the fear checks, and return the armies that fail one."""
    if not rows.cache.postures.table(_faces_fear).any():
        return NO_CELLS
    cells = np.flatnonzero(at_risk & rows.read(_faces_fear))
    whose, places = rows.read(rows.cache.frighteners, cells).nonzero()
    cells = cells[whose]
    return cells[~resist(rows, "fear", cells, rows.beside(cells, places))]


def _check_rout(rows: Rows, cells: Cells) -> Cells:
    """Roll the rout checks, with any second tries, and return the armies that fail."""
    if not cells.size:
        return cells
    failed = cells[~check_morale(rows, "rout", cells, ROUT_DC)]
    rallies = rows.test(does, failed, Behavior.RALLIES)
    again = failed[rallies]
    return np.concatenate([failed[~rallies], again[~check_morale(rows, "rout", again, ROUT_DC)]])


def _take_parting_shots(rows: Rows, routed: Cells) -> None:
    places, whose = rows.fighting().take(rows.row(routed), axis=1).nonzero()
    fleeing = routed[whose]
    cells = rows.beside(fleeing, places)
    engaged = (rows.targets(cells) == fleeing) | (rows.targets(fleeing) == cells)
    strikes = rows.test(engine.strikes, cells, facing=fleeing, given=[engaged, rows.attacks.take(fleeing)])
    cells, fleeing = cells[strikes], fleeing[strikes]
    hurt(rows, fleeing, damage_of(rows, "parting", cells, fleeing, rows.roll("parting", cells), ranged=False))
    fall(rows, routed, NOW + 1)


def _holds_the_field(force: Force) -> bool:
    """Say whether an army is fighting, and not in a last stand."""
    return force.fighting and not force.doom


def _faces_fear(force: Force) -> bool:
    return bool(force.moment.frightened_by)


def _is_routed(force: Force) -> bool:
    return force.status == "routed"
