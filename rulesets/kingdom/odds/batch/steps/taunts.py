"""Taunts."""

from rulesets.kingdom.battle.state import Battle, Force
from rulesets.kingdom.battle.steps import taunts as engine
from rulesets.kingdom.battle.steps.play import Play
from rulesets.kingdom.catalogue.entries import Behavior
from rulesets.kingdom.odds.batch.rows import Rows
from rulesets.kingdom.odds.batch.steps.checks import resist


def taunt(rows: Rows) -> None:
    taunters = rows.doing(Behavior.TAUNTS)
    if not taunters.size:
        return
    taunters = taunters[rows.test(_heeds, rows.targets(taunters), facing=taunters)]
    targets = rows.targets(taunters)
    passed = resist(rows, "taunt", targets, taunters)
    for turn in rows.turns(taunters):
        rows.change(_answer, targets[turn], passed[turn], facing=taunters[turn])


def _heeds(battle: Battle, target: Force, taunter: Force) -> bool:
    return engine.heeds(target, taunter)


def _answer(play: Play, target: Force, taunter: Force, passed: bool) -> None:
    engine.answer_taunt(target, taunter, resists=passed)
