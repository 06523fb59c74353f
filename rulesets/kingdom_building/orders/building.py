"""Orders about a settlement's buildings."""

from msgspec.structs import replace

from rulesets.core import limits
from rulesets.core.events import Named
from rulesets.core.text import Refusal, phrase
from rulesets.kingdom_building import land, placing, towns
from rulesets.kingdom_building.entries import BuildingType
from rulesets.kingdom_building.orders import kinds
from rulesets.kingdom_building.orders.limits import require_buildable, use_limit
from rulesets.kingdom_building.play import Play
from rulesets.kingdom_building.state import Building, Town
from rulesets.kingdom_building.validation import MOST_BUILDINGS

MAGIC_SAVES = 2
FEATURE_USED = {"ruin": "ruin", "salvage": "ruin", "standing": "building"}


def _at(building: Building, entry: BuildingType, site: kinds.Site) -> Building:
    has_lot = site.lot is not None and entry.sits in ("lot", "shared")
    lots = placing.footprint(entry, site.lot or 0, upright=site.upright) if has_lot else ()
    return replace(building, district=site.district, lots=lots, border=site.border if entry.sits == "border" else None)


def _put(play: Play, town: Town, building: Building) -> None:
    """Add a building to a settlement, or move one, heeding the rules about where it can stand."""
    kingdom = play.kingdom
    placing.require_room(kingdom, town, building)
    without = towns.without_building(town, building)
    after = towns.with_building(town, building)
    limits.require_at_most(len(after.buildings), MOST_BUILDINGS, phrase("buildings"))
    name = kingdom.catalogue.buildings[building.slug].name
    placed = after.building(building.id or after.last_id)
    for warning in placing.warnings(kingdom, without, after, placed) if play.heeds_placement else ():
        play.require(False, phrase("{place}: {reason}", place=name, reason=warning))
    kingdom.put_town(after)


def _use_building_limit(play: Play, slug: str) -> None:
    is_free_home = slug in towns.HOMES and play.use("homes") == 1
    if not is_free_home:
        use_limit(play, "buildings")


def _after_rubble(town: Town, building: Building, cost: int) -> tuple[Town, int]:
    """Take off what the rubble under a building saves, and use that rubble up."""
    for rubble in sorted(town.rubble, key=lambda each: each.slug != building.slug):
        is_there = set(rubble.lots) & set(building.lots) and rubble.district == building.district
        # A building that was only listed may have stood anywhere.
        if is_there or not rubble.lots or (not building.lots and rubble.slug == building.slug):
            others = tuple(each for each in town.rubble if each is not rubble)
            if rubble.slug == building.slug:
                return replace(town, rubble=others), cost // 2
            saved = max(0, min(rubble.rebate, cost - 1))
            rest = replace(
                rubble,
                rebate=rubble.rebate - saved,
                lots=tuple(each for each in rubble.lots if each not in building.lots),
            )
            is_left = rest.rebate and bool(rest.lots) == bool(rubble.lots)
            return replace(town, rubble=(*others, rest) if is_left else others), cost - saved
    return town, cost


def _after_saving(play: Play, town: Town, saving: str, cost: int) -> int:
    if saving == "magic":
        play.require(play.use("magic") == 1, phrase("Building magic helps only once a turn."))
        return max(0, cost - MAGIC_SAVES)
    place = land.by_name(play.kingdom).get(town.hex)
    if not (place and FEATURE_USED[saving] in place.features):
        raise Refusal(phrase("{town} has no ruin or standing building left to use.", town=town.name))
    play.kingdom.put_hex(
        replace(place, features=tuple(each for each in place.features if each != FEATURE_USED[saving]))
    )
    if saving == "salvage":
        return max(0, cost - play.amount("salvage", 4))
    return cost // 2 if saving == "ruin" else 0


def build(play: Play, order: kinds.Build) -> None:
    kingdom = play.kingdom
    town = kingdom.town(order.town)
    entry = kingdom.catalogue.building(order.building)
    building = _at(Building(0, entry.slug), entry, order.site)
    require_buildable(play, town.hex)
    _use_building_limit(play, entry.slug)
    cost = entry.cost
    if not play.is_setup and (patron := towns.discounter(kingdom, town, entry.slug)):
        cost //= 2
        town = towns.with_building(town, replace(patron, discounted=(*patron.discounted, entry.slug)))
    if entry.lots:
        town, cost = _after_rubble(town, building, cost)
    if order.saving:
        cost = _after_saving(play, town, order.saving, cost)
    source = f"building:{entry.slug}"
    play.spend(cost, "building", source)
    _put(play, town, building)
    play.tell("built", what=Named(source), town=town.name)
    play.change(source, {"unrest": towns.unrest_of(town, entry)})


def _grown(play: Play, town: Town, old: Building, entry: BuildingType) -> Building:
    """Return the new building on its predecessor's lots and free ones beside them, or unplaced if there are none."""
    taken = placing.taken_lots(play.kingdom, town, old.district)
    shapes = (
        placing.footprint(entry, corner, upright=upright) for corner in range(placing.LOTS) for upright in (False, True)
    )
    fitting = (lots for lots in shapes if set(old.lots) <= set(lots) and not taken & set(lots))
    return Building(0, entry.slug, old.district, next(fitting, ()) if old.lots else ())


def upgrade(play: Play, order: kinds.Upgrade) -> None:
    kingdom = play.kingdom
    town = kingdom.town(order.town)
    entry = kingdom.catalogue.building(order.building)
    if not (found := towns.upgrade_to(kingdom, town, entry, order.replaces)):
        raise Refusal(
            phrase("{town} has nothing that can be upgraded to: {building}.", town=town.name, building=entry.name)
        )
    require_buildable(play, town.hex)
    _use_building_limit(play, entry.slug)
    source = f"building:{entry.slug}"
    play.spend(found.cost, "building", source)
    town = towns.without_building(town, found.old)
    _put(play, town, replace(_grown(play, town, found.old, entry), items=found.old.items))
    play.tell("upgraded", what=Named(source), old=Named(f"building:{found.old.slug}"), town=town.name)
    play.change(source, {"unrest": entry.unrest})


def place(play: Play, order: kinds.Place) -> None:
    town = play.kingdom.town(order.town)
    building = town.building(order.number)
    play.require(not (building.lots or building.border), phrase("Only the GM can move a building that has its place."))
    _put(play, town, _at(building, play.kingdom.catalogue.buildings[building.slug], order.site))
    play.tell("placed", what=Named(f"building:{building.slug}"), town=town.name)


def demolish(play: Play, order: kinds.Demolish) -> None:
    town = play.kingdom.town(order.town)
    building = town.building(order.number)
    use_limit(play, "buildings")
    play.spend(1, "demolition", f"building:{building.slug}")
    play.kingdom.put_town(towns.without_building(town, building))
    play.tell("demolished", what=Named(f"building:{building.slug}"), town=town.name)


def repair(play: Play, order: kinds.Repair) -> None:
    town = play.kingdom.town(order.town)
    building = town.building(order.number)
    if not building.damaged:
        raise Refusal(phrase("That building is not damaged."))
    require_buildable(play, town.hex)
    play.spend(play.kingdom.catalogue.buildings[building.slug].cost // 2, "repair", f"building:{building.slug}")
    play.kingdom.put_town(towns.with_building(town, replace(building, damaged=False)))
    play.tell("repaired", what=Named(f"building:{building.slug}"), town=town.name)
