"""Entries that are used by choice: which can be used now, and with what choices."""

from rulesets.core.text import Text, phrase
from rulesets.kingdom.battle.holdings import usable, works
from rulesets.kingdom.battle.state import Battle, Force
from rulesets.kingdom.catalogue.catalogue import Held
from rulesets.kingdom.catalogue.circumstances import Situation, unmet
from rulesets.kingdom.catalogue.entries import Power
from rulesets.kingdom.tables import WORKS

END = "end"


def power_of(held: Held) -> Power:
    assert held.entry.power
    return held.entry.power


def order_name(held: Held) -> str:
    return power_of(held).order or held.entry.slug


def ordered_powers(battle: Battle, force: Force) -> dict[str, Held]:
    """Return the army's powers by their names in orders, whether or not they can be used now."""
    return {
        order_name(held): held for held in usable(battle, force) if held.entry.power and not held.entry.power.automatic
    }


def uses_left(force: Force, held: Held) -> int | None:
    """Return how many more times a power can be used in this battle, or None if there is no limit."""
    uses = power_of(held).uses
    return None if uses is None else max(0, uses - force.spent.get(held.entry.key, 0))


def is_ready(battle: Battle, force: Force, held: Held) -> bool:
    return uses_left(force, held) != 0 and not unmet(power_of(held).when, Situation(battle, force), held)


def choices(battle: Battle, force: Force, held: Held) -> dict[str, Text]:
    """Return the choices that a power can be ordered with just now. A power that takes none has just the empty one."""
    power = power_of(held)
    if power.can_end and held.entry.key in force.using:
        return {END: phrase("end it")}
    if not is_ready(battle, force, held):
        return {}
    match power.picks:
        case "enemy":
            return {enemy.key: enemy.army.name for enemy in battle.enemies(force)}
        case "ally":
            return {ally.key: ally.army.name for ally in battle.fighting if ally.side == force.side}
        case "works":
            kinds = (work.kind for enemy in battle.enemies(force) for work in works(battle, enemy))
            return {kind: WORKS[kind] for kind in kinds if kind not in force.undermined}
    return dict(power.choices) or {"": ""}


def standing_choice(battle: Battle, force: Force, held: Held) -> str | None:
    """Return the choice that holds if no order changes it, for a power that can be switched between choices."""
    power = power_of(held)
    if power.uses is not None or power.lasts == "round":
        return None
    default = force.key if power.standing == "self" else power.standing or None
    chosen = force.using.get(held.entry.key)
    return chosen if chosen in choices(battle, force, held) else default
