"""A settlement's own stats, and what a building costs there."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from rulesets.core.modifiers import Modifier, Total
from rulesets.kingdom_building.entries import BuildingType, Catalogue
from rulesets.kingdom_building.state import Building, Kingdom, Town
from rulesets.kingdom_building.tables import GRADES, PEOPLE_A_LOT, base_value_cap

HOMES = ("tenement", "house", "mansion", "noble-villa")
UNREST_ONLY_ONCE = ("city-wall", "moat")
CREATURE_CR_A_LOYALTY = 4


def sums(kingdom: Kingdom, town: Town) -> Counter[str]:
    """Add up what the settlement's undamaged buildings give."""
    found: Counter[str] = Counter()
    for building in town.working:
        found.update(kingdom.catalogue.buildings[building.slug].gives)
        found["loyalty"] += building.creature_cr // CREATURE_CR_A_LOYALTY
    return found


def stat(kingdom: Kingdom, town: Town, name: str) -> Total:
    """Return the settlement's Defense, or one of its six modifiers, by type of building and by event."""
    given: Counter[str] = Counter()
    for building in town.working:
        given[f"building:{building.slug}"] += kingdom.catalogue.buildings[building.slug].gives.get(name, 0)
    for effect in kingdom.effects:
        if effect.town in ("", town.key):
            given[effect.source] += effect.gives.get(name, 0)
    return Total(tuple(Modifier(source, amount) for source, amount in given.items() if amount))


def lots(kingdom: Kingdom, town: Town) -> int:
    return lots_in(town, kingdom.catalogue)


def lots_in(town: Town, catalogue: Catalogue) -> int:
    return sum(catalogue.buildings[each.slug].lots for each in town.buildings if each.slug != "waterway")


def population(kingdom: Kingdom, town: Town) -> int:
    return PEOPLE_A_LOT * lots(kingdom, town)


def base_value(kingdom: Kingdom, town: Town) -> int:
    return min(sums(kingdom, town)["base_value"], base_value_cap(population(kingdom, town)))


def empty_slots(kingdom: Kingdom, town: Town) -> Iterator[tuple[Building, str]]:
    """Yield each empty item slot, as its building and its grade."""
    for building in town.working:
        if slots := kingdom.catalogue.buildings[building.slug].item_slots:
            filled = Counter(item.slot for item in building.items)
            yield from ((building, grade) for grade in GRADES for _slot in range(slots.get(grade, 0) - filled[grade]))


def discounter(kingdom: Kingdom, town: Town, slug: str) -> Building | None:
    """Return the earliest building that can still halve the cost of this one."""
    for building in town.working:
        is_spent = slug in building.discounted if kingdom.options.discounts == "each-type" else building.discounted
        if not is_spent and slug in kingdom.catalogue.buildings[building.slug].discounts:
            return building
    return None


class Upgrade(NamedTuple):
    old: Building
    cost: int


def upgrade_to(kingdom: Kingdom, town: Town, entry: BuildingType, number: int = 0) -> Upgrade | None:
    """Return the building that this one can replace, the earliest unless its `number` is given, and the cost."""
    old = next((each for each in town.working if each.slug == entry.upgrade_of and number in (0, each.id)), None)
    return Upgrade(old, max(0, entry.cost - kingdom.catalogue.buildings[old.slug].cost)) if old else None


def with_building(town: Town, building: Building) -> Town:
    """Return the settlement with the building of this id replaced, or with a new one added if its id is 0."""
    if building.id:
        return replace(town, buildings=tuple(building if each.id == building.id else each for each in town.buildings))
    number = town.last_id + 1
    return replace(town, buildings=(*town.buildings, replace(building, id=number)), last_id=number)


def without_building(town: Town, building: Building) -> Town:
    return replace(town, buildings=tuple(each for each in town.buildings if each.id != building.id))


def unrest_of(town: Town, entry: BuildingType) -> int:
    """Return the change in Unrest that building this would make."""
    is_repeat = entry.slug in UNREST_ONLY_ONCE and any(each.slug == entry.slug for each in town.buildings)
    return 0 if is_repeat else entry.unrest
