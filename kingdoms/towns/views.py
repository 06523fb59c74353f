"""A settlement's page. What is selected is in its address, so that the page can keep itself up to date."""

from collections.abc import Iterator
from typing import Any, Literal
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect

from campaigns.web.pages import page
from kingdoms.access import KingdomView, kingdom_view
from kingdoms.sheet.figures import town_row
from kingdoms.towns import market
from kingdoms.towns.grid import DistrictGrid, Tile, district_of, hue_of, icon_of
from rulesets.core.text import Text, phrase
from rulesets.kingdom_building import descriptions, land, placing, state, towns
from rulesets.kingdom_building.entries import BuildingType
from rulesets.kingdom_building.glossary import GRADE_NAMES
from rulesets.kingdom_building.orders import kinds

WAYS_OFF: tuple[Literal["sold", "bought", "cleared"], ...] = ("sold", "bought", "cleared")
"""The ways in which a magic item can leave the market."""


@kingdom_view("readers")
def first(request: HttpRequest, kingdom: KingdomView) -> HttpResponse:
    """Lead to the capital, or say how to found one."""
    planned = kingdom.planned
    if found := min(planned.own_towns, key=lambda town: town.key != planned.capital, default=None):
        return redirect(kingdom.record.url("town", found.key))
    return page(request, "kingdoms/no_town.html")


def _savings(kingdom: state.Kingdom, town: state.Town) -> Iterator[tuple[str, Text]]:
    yield "magic", phrase("Building magic: 2 BP off")
    features = place.features if (place := land.by_name(kingdom).get(town.hex)) else ()
    if "ruin" in features:
        yield "ruin", phrase("Rebuild the ruin: half the cost")
        yield "salvage", phrase("Use the ruin’s stones: 1d4 BP off")
    if "building" in features:
        yield "standing", phrase("It stands there already: free")


def _about(kingdom: state.Kingdom, entry: BuildingType) -> dict[str, Any]:
    return {
        "entry": entry,
        "icon": icon_of(entry),
        "hue": hue_of(entry),
        "gives": descriptions.gains(entry.gives, entry.unrest),
        "rules": list(descriptions.building_rules(entry, kingdom.catalogue)),
    }


def _targets(grid: DistrictGrid, entry: BuildingType, order: Any, *, upright: bool) -> dict[Any, kinds.Order]:
    """Map each lot or border that could take a building to the order that puts it there."""
    if entry.sits == "border":
        return {edge.border: order(kinds.Site(grid.number, border=edge.border)) for edge in grid.edges}
    if entry.sits == "district":
        return {}
    return {lot.number: order(kinds.Site(grid.number, lot.number, upright)) for lot in grid.lots}


def _building(
    kingdom: KingdomView, town: state.Town, grid: DistrictGrid, slug: str, *, upright: bool
) -> dict[str, Any]:
    """Return the context for a building that is about to be bought."""
    planned = kingdom.planned
    entry = planned.catalogue.buildings[slug]
    is_setup = kingdom.is_in_setup
    targets = _targets(grid, entry, lambda site: kinds.Build(town.key, slug, site), upright=upright)
    if entry.sits == "lot":
        taken = placing.taken_lots(planned, town, grid.number)
        targets = {
            lot: order
            for lot, order in targets.items()
            if taken.isdisjoint(placing.footprint(entry, lot, upright=upright))
        }
    can_upgrade = towns.upgrade_to(planned, town, entry)
    return _about(planned, entry) | {
        "buying": kingdom.basket.preview(kinds.Build(town.key, slug, kinds.Site(grid.number)), is_setup=is_setup),
        "upgrade": can_upgrade and kingdom.basket.preview(kinds.Upgrade(town.key, slug), is_setup=is_setup),
        "savings": [] if is_setup else list(_savings(planned, town)),
        "targets": targets,
    }


def _standing(
    kingdom: KingdomView, town: state.Town, grid: DistrictGrid, tile: Tile, *, upright: bool
) -> dict[str, Any]:
    """Return the context for a building of the settlement."""
    planned = kingdom.planned
    building = tile.building
    context = _about(planned, tile.entry) | {"selected": tile}
    if tile.is_planned or not kingdom.may_plan:
        return context
    orders: list[tuple[Text, kinds.Order]] = [
        (phrase("Upgrade to: {what}", what=entry.name), kinds.Upgrade(town.key, entry.slug, building.id))
        for entry in planned.catalogue.buildings.values()
        if entry.upgrade_of == building.slug and not building.damaged
    ]
    if building.damaged:
        orders.append((phrase("Repair it"), kinds.Repair(town.key, building.id)))
    orders.append((phrase("Demolish it"), kinds.Demolish(town.key, building.id)))
    context["offers"] = [
        (label, kingdom.basket.preview(order, is_setup=kingdom.is_in_setup)) for label, order in orders
    ]
    if kingdom.seat.is_gm or not (building.lots or building.border):
        targets = _targets(grid, tile.entry, lambda site: kinds.Place(town.key, building.id, site), upright=upright)
        taken = placing.taken_lots(planned, town, grid.number, but=building.id) if tile.entry.sits == "lot" else set()
        context["targets"] = {at: order for at, order in targets.items() if at not in taken and at not in building.lots}
    return context


def _selection(
    kingdom: KingdomView, town: state.Town, grid: DistrictGrid, standing: set[int], asked: QueryDict
) -> dict[str, Any]:
    upright = "upright" in asked
    if kingdom.may_plan and asked.get("build") in kingdom.planned.catalogue.buildings:
        return _building(kingdom, town, grid, str(asked["build"]), upright=upright)
    if building := next((each for each in town.buildings if str(each.id) == asked.get("building")), None):
        tile = Tile(building, kingdom.planned.catalogue.buildings[building.slug], building.id not in standing)
        return _standing(kingdom, town, grid, tile, upright=upright)
    return {}


def _items(kingdom: KingdomView, town: state.Town) -> Iterator[dict[str, Any]]:
    """Yield each magic item for sale, with the ways to take it off the market."""
    shelves = [(0, "", town.finds), *((each.id, each.slug, each.items) for each in town.buildings)]
    for number, slug, items in shelves:
        for place, item in enumerate(items):
            yield {
                "item": item,
                "grade": GRADE_NAMES[item.grade],
                "where": kingdom.glossary(f"building:{slug}").name if slug else "",
                "number": number,
                **{way: kinds.EmptySlot(town.key, number, place, way) for way in WAYS_OFF},
            }


@kingdom_view("readers")
def show(request: HttpRequest, kingdom: KingdomView, town: str) -> HttpResponse:
    planned = kingdom.planned
    if not (found := next((each for each in planned.own_towns if each.key == town), None)):
        return redirect(kingdom.record.url("towns"))
    actual = next((each for each in kingdom.state.own_towns if each.key == town), None)
    standing = {each.id for each in actual.buildings} if actual else set()
    districts = range(len(found.districts))
    grid = district_of(
        planned, found, next((n for n in districts if str(n) == request.GET.get("district")), 0), standing
    )
    sort = request.GET.get("sort", "")
    kept = urlencode({"district": grid.number, "sort": sort if sort in market.SORTS else "name"})
    context = {
        "kept": f"{kept}&",
        "unselected": f"{request.path}?{kept}",
        "town": found,
        "is_founded": bool(actual),
        "row": town_row(kingdom, planned, found),
        "towns": planned.own_towns,
        "districts": districts,
        "grid": grid,
        "free_lots": placing.free_lots(planned, found),
        "items": list(_items(kingdom, found)),
    }
    if kingdom.may_plan:
        context |= {
            "wares": market.wares(planned, found, sort),
            "sorts": [(slug, name) for slug, (name, _rank) in market.SORTS.items()],
            "add_district": kinds.AddDistrict(found.key),
            "move_capital": found.key != planned.capital and kinds.MoveCapital(found.key),
        }
    return page(request, "kingdoms/town.html", context | _selection(kingdom, found, grid, standing, request.GET))
