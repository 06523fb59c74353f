"""What a command would do, shown before it is confirmed."""

from typing import NamedTuple

from msgspec import Struct

from rulesets.core.hexes import Hex
from rulesets.core.modifiers import break_down
from rulesets.core.text import Text, phrase, plural
from rulesets.core.visibility import WORKINGS, SecretTag, Viewer
from rulesets.skirmish import glossary, marching, sight, turns
from rulesets.skirmish.commands import Attack, Begin, Command, Move, Reorient
from rulesets.skirmish.state import Battle


class Rehearsal(NamedTuple):
    battle: Battle
    command: Command


class Plan(Struct, frozen=True):
    button: Text
    lines: tuple[Text, ...] = ()
    warnings: tuple[Text, ...] = ()
    route: tuple[Hex, ...] = ()
    facing: int | None = None
    """The facing at the end of the route."""
    threats: tuple[Hex, ...] = ()
    """The hexes at which the move offers an opportunity attack."""
    blow: tuple[Hex, Hex] | None = None


def rehearse(battle: Battle, command: Command) -> Battle | Rehearsal:
    """Check a command without playing it, and refuse one that the rules forbid.

    Nobody moves, except to take their first place.
    """
    match command:
        case Begin():
            return turns.place_characters(battle.fork(), command, command.unseen)
        case Move():
            turns.way_of(battle, command)
        case Reorient(facing):
            marching.check_reorient(battle, facing)
        case Attack():
            turns.aim_attack(battle, command)
    return Rehearsal(battle, command)


def plan(battle: Battle, command: Command | None, viewer: Viewer) -> Plan | None:
    """Describe the drafted command, or the opportunity attack on offer, for this viewer to confirm."""
    if battle.march:
        exchange = sight.opportunity(battle, battle.by_key(battle.march.offered[-1]), battle.active)
        return _blow(battle, exchange, phrase("Strike"), viewer) if viewer.knows(exchange.attacker.key) else None
    match command:
        case Move():
            return _move(battle, turns.way_of(battle, command), viewer)
        case Reorient(facing):
            cost = _costs(battle, battle.options.reorient_cost)
            return Plan(
                phrase("Face {facing}", facing=glossary.FACINGS[facing]),
                (cost,),
                route=(battle.active.at,),
                facing=facing,
            )
        case Attack(target):
            name = glossary.of_battle(battle, viewer)(f"character:{target}").name
            return _blow(battle, turns.aim_attack(battle, command), phrase("Attack {target}", target=name), viewer)
    return None


def _costs(battle: Battle, cost: int) -> Text:
    return plural(
        "Cost: {cost} of {left} movement point.",
        "Cost: {cost} of {left} movement points.",
        "left",
        cost=cost,
        left=battle.movement,
    )


def _move(battle: Battle, way: marching.Way, viewer: Viewer) -> Plan:
    offers = [(enemy, place) for enemy, place in way.offers if viewer.sees(SecretTag(enemy.key))]
    return Plan(
        phrase("Move to {hex}", hex=way.route[-1].label),
        (_costs(battle, way.cost), phrase("It ends facing {facing}.", facing=glossary.FACINGS[way.facing])),
        tuple(
            phrase("Leaving {hex} offers {enemy} an opportunity attack.", hex=place.label, enemy=enemy.name)
            for enemy, place in offers
        ),
        way.route,
        way.facing,
        tuple(place for _enemy, place in offers),
    )


def _blow(battle: Battle, exchange: sight.Exchange, button: Text, viewer: Viewer) -> Plan:
    attacker, target, weapon, arc, defense = exchange
    lines: list[Text] = [
        phrase("{weapon}: hits on {score} or less.", weapon=glossary.weapon_words(weapon), score=attacker.sheet.attack)
    ]
    if not viewer.sees(SecretTag(target.key)):
        return Plan(button, tuple(lines))
    lines.append(phrase("It comes from the target’s {arc}.", arc=glossary.ARCS[arc].name))
    if viewer.sees(SecretTag(target.key, WORKINGS)):
        parts = break_down(defense, glossary.of_battle(battle, viewer), viewer).parts
        breakdown = tuple(phrase("{amount} {source}", amount=part.amount, source=part.term.name) for part in parts)
        lines.append(
            phrase(
                "Defense left: {defense} ({parts}).",
                defense=defense.value,
                parts=breakdown if parts[1:] else parts[0].term.name,
            )
        )
    else:
        lines.append(glossary.ARCS[arc].about or phrase("The target keeps all its defense."))
    return Plan(button, tuple(lines), blow=(attacker.at, target.at))
