"""What defends a settlement or a hex in a battle."""

from rulesets.core.modifiers import Modifier, Total
from rulesets.core.text import Translator
from rulesets.kingdom.battle.state import Work
from rulesets.kingdom.campaign.settlements import BUILDINGS
from rulesets.kingdom_building import land, towns
from rulesets.kingdom_building.glossary import Glossary
from rulesets.kingdom_building.state import Kingdom, Town


def of_hex(kingdom: Kingdom, name: str) -> Total:
    """Return the Defense of the fort or the watchtower in one of the kingdom's hexes."""
    place = land.claimed(kingdom).get(name)
    found = land.defense_of(kingdom, place) if place else ()
    return Total(tuple(Modifier(f"improvement:{entry.slug}", amount) for entry, amount in found))


def of_town(kingdom: Kingdom, town: Town) -> Total:
    """Return a settlement's Defense, with that of its hex."""
    return Total((*towns.stat(kingdom, town, "defense").parts, *of_hex(kingdom, town.hex).parts))


def as_works(kingdom: Kingdom, defense: Total, translator: Translator) -> tuple[Work, ...]:
    """Turn a Defense into works, from the outside in. A penalty comes off the outermost ones."""
    ranks = {slug: rank for rank, slug in enumerate(BUILDINGS)}
    parts = [(part.source.partition(":")[2], part) for part in defense.parts]
    penalty = -sum(part.amount for part in defense.parts if part.amount < 0)
    works = []
    for slug, part in sorted(parts, key=lambda each: ranks.get(each[0], len(ranks))):
        lost = min(penalty, max(0, part.amount))
        penalty -= lost
        if part.amount > lost:
            name = translator.translate(Glossary(kingdom.catalogue)(part.source).name)
            works.append(Work(BUILDINGS[slug].kind if slug in BUILDINGS else "stone", part.amount - lost, name))
    return tuple(works)
