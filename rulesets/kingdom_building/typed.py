"""Between a kingdom whose stats are typed and one that is built."""

from collections import Counter
from collections.abc import Mapping

from msgspec.structs import replace

from rulesets.kingdom_building import sheet, towns
from rulesets.kingdom_building.entries import Catalogue
from rulesets.kingdom_building.state import Building, Effect, Kingdom, Town

TYPED = "typed"
"""The source of the modifier that makes up the difference from what was typed."""


def counts_of(town: Town) -> dict[str, int]:
    """Count a settlement's undamaged buildings by slug, which is all that a typed settlement has."""
    return dict(Counter(each.slug for each in town.working))


def with_counts(town: Town, counts: Mapping[str, int], catalogue: Catalogue) -> Town:
    """Return the settlement with buildings listed or removed, latest first, until it has these counts."""
    standing = Counter(counts_of(town))
    if standing == counts:
        return town
    wanted = Counter({slug: counts[slug] for slug in sorted(counts) if slug in catalogue.buildings})
    for slug in (standing - wanted).elements():
        town = towns.without_building(town, next(each for each in reversed(town.working) if each.slug == slug))
    for slug in (wanted - standing).elements():
        town = towns.with_building(town, Building(0, slug))
    return town


def in_peace(kingdom: Kingdom) -> Kingdom:
    """Return the kingdom without what its wars cost it, which a typed kingdom has apart from its scores."""
    return replace(kingdom, losses=(), manpower_used=0)


def match(kingdom: Kingdom, typed: Mapping[str, int]) -> None:
    """Set the one modifier that brings these stats to their typed values, leaving aside the losses of war."""
    kingdom.effects = tuple(each for each in kingdom.effects if each.source != TYPED or each.town)
    built = in_peace(kingdom)
    gaps = {stat: value - sheet.total(built, stat).value for stat, value in typed.items()}
    if gaps := {stat: gap for stat, gap in gaps.items() if gap}:
        kingdom.effects += (Effect(TYPED, gaps),)
