"""Places for the armies that a battle may gain, since its arrays cannot grow."""

from msgspec.structs import replace

from rulesets.kingdom.battle.holdings import holdings
from rulesets.kingdom.battle.state import Battle, Force
from rulesets.kingdom.battle.steps.losses import brood_of
from rulesets.kingdom.catalogue.entries import Behavior

MOST_RESERVES = 24
"""A battle that calls for one more than it has is left to the engine."""


def reserves_for(battle: Battle) -> list[Force]:
    """List the broods that may be raised, each standing off the field.

    The parents take turns in the list, once for each possible victim, so that broods can join in any order.
    """
    parents = [force for force in battle.fighting if Behavior.SPAWNS in holdings(battle, force).hooks]
    victims = {enemy.key for parent in parents for enemy in battle.enemies(parent)}
    grown = battle.fork()
    for parent in (parents * len(victims))[:MOST_RESERVES]:
        if brood := brood_of(grown, parent):
            grown.forces.append(replace(brood, status="withdrawn"))
    return grown.forces[len(battle.forces) :]
