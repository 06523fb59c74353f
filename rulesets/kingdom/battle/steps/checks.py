"""Morale checks against a DC."""

from collections.abc import Sequence
from typing import NamedTuple

from rulesets.core.dice import Throw
from rulesets.core.events import Fact
from rulesets.core.modifiers import Total
from rulesets.core.play import figure, public
from rulesets.kingdom.army import sheet
from rulesets.kingdom.battle import figures
from rulesets.kingdom.battle.state import Battle, Force
from rulesets.kingdom.battle.steps.play import Play, entry
from rulesets.kingdom.catalogue.circumstances import Situation, does
from rulesets.kingdom.catalogue.entries import Behavior

TACTIC_DC = 15
STRATEGY_DC = 20
ROUT_DC = 15
BASE_DC = 10
"""The DC of a taunt or of fear, before the enemy's ACR is added."""


class Check(NamedTuple):
    force: Force
    dc: int
    subject: Fact | None = None
    """What the check is about: the tactic wanted, or the ability that frightens."""
    enemy: Force | None = None


def bonus(battle: Battle, force: Force, purpose: str, enemy: Force | None = None) -> Total:
    """Return what an army adds to a Morale check for this purpose."""
    return figures.total(Situation(battle, force, enemy, roll=purpose), "morale")


def waiver(battle: Battle, force: Force, purpose: str) -> str:
    """Return the key of the entry that lets the army pass without a roll, or "" if there is none."""
    found = does(battle, force, Behavior.MINDLESS) or (purpose == "rout" and does(battle, force, Behavior.STEADFAST))
    return found[0].key if found else ""


def percent(battle: Battle, force: Force, purpose: str, dc: int) -> int:
    """Return the army's chance to pass a Morale check, as a percentage."""
    if waiver(battle, force, purpose):
        return 100
    return 5 * min(20, max(0, 21 - dc + bonus(battle, force, purpose).value))


def dc_against(enemy: Force) -> int:
    """Return the DC of the check against this army's taunt, or against the fear of it."""
    return BASE_DC + sheet.whole_acr(enemy.army)


def break_if_afraid(play: Play, force: Force) -> None:
    """Break an army that has just failed a check, if it is afraid."""
    if force.afraid_in == play.battle.round:
        force.moment.broken = True


def check_morale(play: Play, purpose: str, checks: Sequence[Check]) -> list[bool]:
    """Roll and log a group of Morale checks, and say of each whether it passed. In a rehearsal, all pass."""
    if play.rehearsal or not checks:
        return [True] * len(checks)
    battle = play.battle
    waivers = [waiver(battle, check.force, purpose) for check in checks]
    throws = [Throw(check.force.key, purpose) for check, waived in zip(checks, waivers, strict=True) if not waived]
    rolls = iter(play.dice.roll(throws))
    results = []
    for (force, dc, subject, enemy), waived in zip(checks, waivers, strict=True):
        if waived:
            play.tell(f"{purpose}-passed", force, subject=subject, enemy=enemy, waiver=entry(force, waived))
            results.append(True)
            continue
        roll = next(rolls)
        total = bonus(battle, force, purpose, enemy)
        passed = roll.value + total.value >= dc
        if not passed:
            break_if_afraid(play, force)
        play.tell(
            f"{purpose}-{'passed' if passed else 'failed'}",
            force,
            subject=subject,
            enemy=enemy,
            roll=roll,
            bonus=figure(force, "morale", total),
            result=figure(force, "morale", roll.value + total.value),
            dc=figure(enemy, "acr", dc) if enemy else public(dc),
        )
        results.append(passed)
    return results
