"""Standing orders: close with the nearest enemy, and strike."""

from contextlib import suppress

from rulesets.core import hexes
from rulesets.core.hexes import Hex
from rulesets.core.text import Refusal
from rulesets.skirmish import marching, sight
from rulesets.skirmish.commands import Attack, Command, EndTurn, Move, Reorient
from rulesets.skirmish.state import Battle, Character


def next_command(battle: Battle) -> Command:
    character = battle.active
    if not (battle.attacks and character.sheet.weapons):
        return EndTurn()
    enemies = sorted(battle.enemies(character), key=lambda enemy: (enemy.at.distance(character.at), enemy.hp))
    for enemy in enemies:
        with suppress(Refusal):
            sight.aim(battle, character, enemy, None)
            return Attack(enemy.key)
    return _approach(battle, character, enemies)


def _approach(battle: Battle, character: Character, enemies: list[Character]) -> Command:
    span = max(sight.span(battle, weapon) for weapon in character.sheet.weapons)

    def target_from(place: Hex) -> Character | None:
        near = (enemy for enemy in enemies if place.distance(enemy.at) <= span)
        return next((enemy for enemy in near if hexes.in_sight(place, enemy.at, battle.blocked)), None)

    for route in marching.routes(battle, character):
        if target := target_from(route[-1]):
            stop = route[: 1 + battle.movement // battle.options.move_cost][-1]
            facing = hexes.facing_toward(stop, target.at)
            if stop != character.at:
                return Move(stop.label, facing)
            turns = facing != character.facing and battle.options.reorient_cost <= battle.movement
            return Reorient(facing) if turns else EndTurn()
    return EndTurn()
