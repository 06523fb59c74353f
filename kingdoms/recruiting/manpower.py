"""A side's population and manpower, whether it is typed or built."""

from armies import casualties
from campaigns.models import Faction
from kingdoms.models import catalogue_of
from kingdoms.sieges.towns import people_of
from rulesets.core.modifiers import Modifier
from rulesets.kingdom.war.manpower import Manpower, manpower_from
from rulesets.kingdom_building import sheet


def population_of(side: Faction) -> int:
    """Count a side's people. A typed side with no typed population has those of its settlements."""
    if side.is_built:
        return sheet.population(side.kingdom.in_rules)
    if side.population is not None:
        return side.population
    catalogue = catalogue_of(side.campaign)
    return sum(people_of(each, catalogue) for each in side.settlement_set.filter(retired=False))


def manpower_of(side: Faction) -> Manpower:
    population = population_of(side)
    total = manpower_from(population, side.campaign.war_rules)
    return casualties.manpower_used(side)._replace(population=population, total=total)


def economy_modifier(side: Faction) -> Modifier | None:
    """Return what armies beyond its manpower cost a typed kingdom. A built one has that on its sheet.

    There is none until its population has been typed.
    """
    rules = side.campaign.war_rules
    is_counted = rules.recruiting and side.is_kingdom and not side.is_built and side.population is not None
    amount = manpower_of(side).economy(rules) if is_counted else 0
    return Modifier("overlevy", amount) if amount else None
