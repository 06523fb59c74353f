"""Engines against walls, and the wrecking of engines."""

import numpy as np

from rulesets.kingdom.battle.state import Force
from rulesets.kingdom.battle.steps import siege as engine
from rulesets.kingdom.battle.steps.play import Play
from rulesets.kingdom.catalogue.entries import Behavior
from rulesets.kingdom.odds.batch.rows import Rows
from rulesets.kingdom.odds.batch.steps.attacks import Blows, beats_dv


def bombard(rows: Rows) -> None:
    besiegers = rows.holding(Behavior.BESIEGES)
    counts = rows.ask(engine.engines_at_work, besiegers, facing=rows.targets(besiegers))
    if not counts.any():
        return
    besiegers, counts = besiegers[counts > 0], counts[counts > 0]
    faces = rows.roll("siege", besiegers.repeat(counts), engine.ENGINE_DIE)
    amounts = np.add.reduceat(faces, counts.cumsum() - counts)
    for turn in rows.turns(besiegers):
        rows.change_with_field(_wear_down, rows.targets(besiegers[turn]), amounts[turn])


def wreck_engines(rows: Rows, wounds: Blows) -> None:
    if not (rows.cache.holders[Behavior.BREAKS_ENGINES] and rows.cache.holders[Behavior.BESIEGES]):
        return
    tries = wounds.only(rows.holds(wounds.by, Behavior.BREAKS_ENGINES))
    tries = tries.only(rows.test(engine.can_wreck, tries.by, facing=tries.on))
    wrecks = tries.only(beats_dv(rows, "attack", "wreck", tries.by, tries.on, ranged=tries.ranged))
    for turn in rows.turns(wrecks.by):
        rows.change(_lose_engine, wrecks.on[turn])


def _wear_down(play: Play, force: Force, amount: int) -> None:
    engine.wear_down(play.battle, force, amount)


def _lose_engine(play: Play, force: Force) -> None:
    engine.lose_engine(play.battle, force)
