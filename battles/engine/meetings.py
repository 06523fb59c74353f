"""Battles that were prepared from a meeting on the map, and whether their sides still face each other."""

from itertools import combinations

from django.db.models import QuerySet

from battles.games.registry import game_of
from battles.models import Battle
from campaigns.models import Campaign
from rulesets.core import hexes
from rulesets.core.text import Text, phrase


def prepared_on_the_map(campaign: Campaign) -> QuerySet[Battle]:
    return Battle.current(campaign).filter(status=Battle.Status.DRAFT).exclude(met_at="")


def forces_named(battle: Battle) -> set[str]:
    """Return the keys of the forces that a battle's setup names, if its ruleset can be fought on the map."""
    contact = game_of(battle).on_map
    return contact.forces_named(battle) if contact else set()


def has_lapsed(battle: Battle) -> bool:
    """Say whether a battle came from a meeting whose enemies are no longer in contact there."""
    contact = game_of(battle).on_map
    field = hexes.labelled(battle.met_at)
    if not (contact and field):
        return False
    near = [
        (force.faction.camp, place)
        for force in contact.model.standing(battle.campaign).filter(key__in=forces_named(battle))
        if (place := hexes.labelled(force.place)) and place.distance(field) <= contact.reach
    ]
    return not any(
        camp != other_camp and place.distance(other) <= contact.reach
        for (camp, place), (other_camp, other) in combinations(near, 2)
    )


def warnings(battle: Battle) -> list[Text]:
    return [phrase("Its sides are no longer in contact at {hex}.", hex=battle.met_at)] if has_lapsed(battle) else []
