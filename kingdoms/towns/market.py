"""The buildings that a settlement could have, with what each would cost there."""

from collections.abc import Callable
from typing import NamedTuple

from campaigns.i18n import translate
from campaigns.names import natural
from kingdoms.towns.grid import hue_of, icon_of
from rulesets.core.text import Text, phrase
from rulesets.kingdom_building import descriptions, state, towns
from rulesets.kingdom_building.entries import BuildingType
from rulesets.kingdom_building.glossary import STATS
from rulesets.kingdom_building.tables import SCORES


class Ware(NamedTuple):
    entry: BuildingType
    icon: str
    hue: str
    cost: int
    gives: Text
    discounted_by: Text
    upgrades: Text
    upgrade_cost: int


def _for_its_cost(*stats: str) -> Callable[[Ware], float]:
    return lambda ware: -sum(ware.entry.gives.get(stat, 0) for stat in stats) / max(1, ware.cost)


SORTS: dict[str, tuple[Text, Callable[[Ware], float]]] = {
    "name": (phrase("By name"), lambda ware: 0),
    "cost": (phrase("Cheapest first"), lambda ware: ware.cost),
    "scores": (phrase("Most for its cost"), _for_its_cost(*SCORES)),
    **{
        stat: (phrase("Most {stat} for its cost", stat=STATS[stat]), _for_its_cost(stat))
        for stat in (*SCORES, "defense")
    },
    "unrest": (phrase("Lowers Unrest most for its cost"), lambda ware: ware.entry.unrest / max(1, ware.cost)),
}


def _ware(kingdom: state.Kingdom, town: state.Town, entry: BuildingType, patron: state.Building | None) -> Ware:
    buildings = kingdom.catalogue.buildings
    upgrade = towns.upgrade_to(kingdom, town, entry) if entry.upgrade_of else None
    shown = {stat: amount for stat, amount in entry.gives.items() if stat in (*SCORES, "defense", "fame")}
    return Ware(
        entry,
        icon_of(entry),
        hue_of(entry),
        entry.cost // 2 if patron else entry.cost,
        descriptions.gains(shown, entry.unrest),
        buildings[patron.slug].name if patron else "",
        buildings[upgrade.old.slug].name if upgrade else "",
        upgrade.cost if upgrade else 0,
    )


def wares(kingdom: state.Kingdom, town: state.Town, sort: str) -> list[Ware]:
    buildings = kingdom.catalogue.buildings
    offered = {slug for each in town.working for slug in buildings[each.slug].discounts}
    found = (
        _ware(kingdom, town, entry, towns.discounter(kingdom, town, slug) if slug in offered else None)
        for slug, entry in buildings.items()
    )
    rank = SORTS.get(sort, SORTS["name"])[1]
    return sorted(found, key=lambda ware: (rank(ware), natural(translate(ware.entry.name))))
