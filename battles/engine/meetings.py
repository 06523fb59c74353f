"""Battles that were prepared from a meeting on the map, and whether their sides still face each other."""

from itertools import combinations

from django.db.models import QuerySet

from armies.models import Army, Division
from battles.games.divisions import setup as divisions
from battles.games.kingdom import setup as kingdom
from battles.models import Battle
from campaigns.models import Campaign
from rulesets.core import hexes
from rulesets.core.text import Text
from rulesets.core.text import phrase as _


def prepared_on_the_map(campaign: Campaign) -> QuerySet[Battle]:
    return Battle.current(campaign).filter(status=Battle.Status.DRAFT).exclude(met_at="")


def forces_named(battle: Battle) -> set[str]:
    if battle.ruleset == "divisions":
        return {each.key for each in divisions.setup_of(battle).entrants}
    return {each.army for each in kingdom.setup_of(battle).placements}


def has_lapsed(battle: Battle) -> bool:
    """Say whether a battle came from a meeting whose enemies are no longer in contact there."""
    if not (field := hexes.labelled(battle.met_at)):
        return False
    # Armies meet in one hex, and divisions in two that touch.
    model: type[Army | Division] = Division if battle.ruleset == "divisions" else Army
    reach = 1 if model is Division else 0
    near = [
        (force.faction.camp, place)
        for force in model.standing(battle.campaign).filter(key__in=forces_named(battle))
        if (place := hexes.labelled(force.place)) and place.distance(field) <= reach
    ]
    return not any(
        camp != other_camp and place.distance(other) <= reach
        for (camp, place), (other_camp, other) in combinations(near, 2)
    )


def warnings(battle: Battle) -> list[Text]:
    return [_("Its sides are no longer in contact at {hex}.", hex=battle.met_at)] if has_lapsed(battle) else []
