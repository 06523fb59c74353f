"""Ambushes."""

from rulesets.kingdom.battle.state import Force
from rulesets.kingdom.battle.steps.play import Play
from rulesets.kingdom.catalogue.entries import Behavior
from rulesets.kingdom.odds.batch.rows import Rows
from rulesets.kingdom.odds.batch.steps.attacks import beats_dv


def spring_ambushes(rows: Rows) -> None:
    ambushers = rows.doing(Behavior.AMBUSHES)
    sprung = ambushers[beats_dv(rows, "ambush", "ambush", ambushers, rows.targets(ambushers), ranged=False)]
    rows.change(_spring, sprung)
    rows.change(_be_surprised, rows.targets(sprung))


def _spring(play: Play, force: Force) -> None:
    force.ambushes_in = play.battle.round


def _be_surprised(play: Play, force: Force) -> None:
    force.tactic = "standard"
