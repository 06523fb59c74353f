"""What a character sees, reaches and controls, and what is left of a defense."""

from typing import NamedTuple

from rulesets.core import hexes
from rulesets.core.hexes import Arc, Hex
from rulesets.core.modifiers import Modifier, Total
from rulesets.core.text import Refusal, phrase, require_one_of
from rulesets.core.visibility import PUBLIC, WORKINGS, SecretTag
from rulesets.skirmish.state import Battle, Character, Weapon


class Exchange(NamedTuple):
    """An attack, before any die."""

    attacker: Character
    target: Character
    weapon: Weapon
    arc: Arc
    """The target's arc from which the attack comes."""
    defense: Total


def arc_of(battle: Battle, character: Character, place: Hex) -> Arc:
    return hexes.arc(character.at, character.facing, place, narrow=battle.options.blind_spot == "narrow")


def in_hexes(battle: Battle, meters: int) -> int:
    """Convert a weapon's meters to hexes. Any weapon gets to the next hex, however wide a hex is."""
    return max(1, meters // battle.options.hex_meters) if meters else 0


def span(battle: Battle, weapon: Weapon) -> int:
    """Return how many hexes away a weapon can strike, by its reach or its range."""
    return in_hexes(battle, max(weapon.reach, weapon.range))


def zone_of_control(battle: Battle, character: Character) -> set[Hex]:
    reach = in_hexes(battle, max((weapon.reach for weapon in character.sheet.weapons), default=0))
    return {
        place
        for place in character.at.within(reach if character.hp else 0)
        if place != character.at
        and arc_of(battle, character, place) == "vision"
        and battle.grid.holds(place)
        and place not in battle.blocked
        and hexes.in_sight(character.at, place, battle.blocked)
    }


def defense(battle: Battle, target: Character, arc: Arc) -> Total:
    """Return the better of the target's Dodge and Block, less the penalty for an attack from this arc."""
    sheet = target.sheet
    tag = SecretTag(target.key, WORKINGS)
    options = battle.options
    best = Modifier("dodge", sheet.dodge, tag) if sheet.dodge >= sheet.block else Modifier("block", sheet.block, tag)
    if arc == "vision":
        return Total((best,))
    if arc == "blind":
        left = 0
    elif options.periphery == "halve":
        left = best.amount * (100 - options.periphery_penalty) // 100
    else:
        left = max(0, best.amount - options.periphery_penalty)
    return Total((best, Modifier(f"arc:{arc}", left - best.amount, tag if best.amount else PUBLIC)))


def _most_damaging(weapons: list[Weapon]) -> Weapon:
    return max(weapons, key=lambda weapon: weapon.dice.mean)


def exchange(battle: Battle, attacker: Character, target: Character, weapon: Weapon) -> Exchange:
    arc = arc_of(battle, target, attacker.at)
    return Exchange(attacker, target, weapon, arc, defense(battle, target, arc))


def opportunity(battle: Battle, attacker: Character, target: Character) -> Exchange:
    distance = attacker.at.distance(target.at)
    return exchange(
        battle,
        attacker,
        target,
        _most_damaging([each for each in attacker.sheet.weapons if in_hexes(battle, each.reach) >= distance]),
    )


def aim(battle: Battle, attacker: Character, target: Character, weapon: str | None) -> Exchange:
    """Set up an attack, or refuse it with the rule that forbids it. No refusal names the target, who may be hidden."""
    weapons = list(attacker.sheet.weapons)
    distance = attacker.at.distance(target.at)
    if target.side == attacker.side or not target.hp:
        raise Refusal(phrase("Only an enemy who is still standing can be attacked."))
    if not weapons:
        raise Refusal(phrase("{character} has no weapon.", character=attacker.name))
    if weapon is not None:
        require_one_of(weapon, (each.name for each in weapons), phrase("weapon"))
        weapons = [each for each in weapons if each.name == weapon]
    if (farthest := max(span(battle, each) for each in weapons)) < distance:
        raise Refusal(
            phrase(
                "The target must be within reach or range. It is {distance} hexes away, and the limit is {span}.",
                distance=distance,
                span=farthest,
            )
        )
    if arc_of(battle, attacker, target.at) != "vision":
        raise Refusal(phrase("The target must be in the attacker’s field of vision. Turn toward it first."))
    if not hexes.in_sight(attacker.at, target.at, battle.blocked):
        raise Refusal(phrase("A blocked hex lies between them, and stops sight."))
    return exchange(
        battle, attacker, target, _most_damaging([each for each in weapons if span(battle, each) >= distance])
    )
