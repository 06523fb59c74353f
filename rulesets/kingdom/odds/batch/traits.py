"""What an army's entries may call for, so that a step can skip the armies that it does not concern."""

from enum import StrEnum
from functools import lru_cache

from rulesets.kingdom.battle.holdings import Holdings
from rulesets.kingdom.battle.steps import losses
from rulesets.kingdom.catalogue.circumstances import read_by
from rulesets.kingdom.catalogue.entries import Behavior
from rulesets.kingdom.odds.exposure import SOLVABLE

COVERED = {
    *SOLVABLE,
    *losses.AFFLICTIONS,
    *(Behavior.TAUNTS, Behavior.WITHDRAWS, Behavior.SLIPS_AWAY, Behavior.BURROWS, Behavior.BESIEGES),
    *(Behavior.BREAKS_ENGINES, Behavior.FIGHTS_ON, Behavior.SPAWNS),
}
"""The behaviors that the batch's steps allow for. A new one is left to the engine until it is listed here."""


class NotCovered(Exception):
    """Raised for a battle that only the engine can play."""


class Trait(StrEnum):
    """What a step may look for, beside a behavior."""

    READS_HP = "reads-hp"
    HEALS = "heals"
    HAS_AUTOMATIC_POWER = "has-automatic-power"
    SWAYS_OTHERS = "sways-others"
    """It changes the figures of its target or of an ally, even in a roll that it has no part in."""


@lru_cache(1024)
def traits_of(ours: Holdings) -> set[Behavior | Trait]:
    """List all that these entries might call for, whether or not their circumstances hold."""
    entries = [held.entry for held in ours.held]
    effects = [effect for entry in entries for effect in entry.effects]
    traits = {
        Trait.READS_HP: "hp" in read_by(ours.held),
        Trait.HEALS: any(effect.figure == "healing" for effect in effects),
        Trait.HAS_AUTOMATIC_POWER: any(entry.power and entry.power.automatic for entry in entries),
        Trait.SWAYS_OTHERS: any(effect.on in ("target", "ally") for effect in effects),
    }
    behaviors = [hook.behavior for entry in entries for hook in entry.hooks]
    return {*behaviors, *(trait for trait, holds in traits.items() if holds)}


def require_covered(ours: Holdings) -> None:
    if unknown := ours.hooks.keys() - COVERED:
        raise NotCovered(unknown)
