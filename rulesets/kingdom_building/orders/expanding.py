"""Orders about land: claims, improvements, sites and districts."""

from msgspec.structs import replace

from rulesets.core import limits
from rulesets.core.events import Named
from rulesets.core.text import Refusal, phrase
from rulesets.kingdom_building import land, losses, sheet, towns
from rulesets.kingdom_building.orders import kinds
from rulesets.kingdom_building.orders.limits import require_buildable, require_ruler, use_limit
from rulesets.kingdom_building.play import Play
from rulesets.kingdom_building.state import Building, District, Effect, Hex, Town
from rulesets.kingdom_building.tables import TERRAINS
from rulesets.kingdom_building.validation import MOST_DISTRICTS, MOST_TOWNS

BECOMES = {"watchtower": ("watchtower",), "fort": ("barracks", "stable")}
"""The buildings that an improvement turns into when a settlement is founded in its hex."""


def _own_hex(play: Play, name: str) -> Hex:
    place = land.hex_named(play.kingdom, name)
    if place.status != "claimed":
        raise Refusal(phrase("{hex} is not part of the kingdom. Claim it first.", hex=place.name))
    return place


def claim(play: Play, order: kinds.Claim) -> None:
    kingdom = play.kingdom
    place = land.hex_named(kingdom, order.hex)
    ours = land.claimed(kingdom)
    if place.name in ours or place.name in kingdom.foreign:
        raise Refusal(phrase("{hex} has been claimed already.", hex=place.name))
    require_ruler(play)
    play.require(place.status == "cleared", phrase("{hex} must be explored and cleared first.", hex=place.name))
    is_next_door = not (kingdom.map and ours) or land.around(kingdom, place.name) & ours.keys()
    play.require(is_next_door, phrase("{hex} is not next to the kingdom.", hex=place.name))
    use_limit(play, "claims")
    play.spend(1, "claim", f"text:{place.name}")
    town = kingdom.town_in(place.name)
    if (
        (town or "free-city" in place.features)
        and not play.is_setup
        and not play.check("stability", "free-city").passed
    ):
        play.change("feature:free-city", {"unrest": play.amount("unrest", 4)})
    features = tuple(each for each in place.features if each != "free-city")
    # The latest claim comes last, and is the first to be lost.
    kingdom.hexes = (
        *(each for each in kingdom.hexes if each.name != place.name),
        replace(place, status="claimed", features=features),
    )
    if town:
        kingdom.put_town(replace(town, is_free=False))
    play.tell("claimed", hex=place.name)


def abandon(play: Play, order: kinds.Abandon) -> None:
    place = _own_hex(play, order.hex)
    unrest = 4 if play.kingdom.town_in(place.name) else 1
    losses.lose_hex(play, place.name, "abandoned")
    play.change("abandoning", {"unrest": unrest})


def _lift_land_rush(play: Play, place: Hex, slug: str) -> None:
    kingdom = play.kingdom
    for rush in kingdom.ongoing:
        is_near = not (kingdom.map and rush.hexes) or place.name in land.around(kingdom, rush.hexes[0])
        if rush.slug == "land-rush" and rush.subject == slug and is_near:
            changes = kingdom.catalogue.events[rush.slug].always.changes
            play.add_effect(
                Effect(
                    "event:land-rush",
                    {stat: -int(each) for stat, each in changes.items() if each.lstrip("-").isdigit()},
                )
            )
            kingdom.ongoing = tuple(each for each in kingdom.ongoing if each is not rush)
            play.tell("rush-lifted")


def improve(play: Play, order: kinds.Improve) -> None:
    kingdom = play.kingdom
    place = _own_hex(play, order.hex)
    entry = kingdom.catalogue.improvement(order.improvement)
    if other := land.clash(kingdom, place, entry):
        raise Refusal(phrase("{hex} already has: {improvement}.", hex=place.name, improvement=other.name))
    if entry.slug in ("farm", *land.WAYS):
        require_ruler(play)
    unsuited = land.unsuited(kingdom, place, entry)
    play.require(not unsuited, unsuited)
    too_small = phrase("{improvement} needs Size {size}.", improvement=entry.name, size=entry.least_size)
    play.require(sheet.size(kingdom) >= entry.least_size, too_small)
    require_buildable(play, place.name)
    use_limit(play, "improvements")
    source = f"improvement:{entry.slug}"
    play.spend(land.cost_of(kingdom, place, entry), "improvement", source)
    kept = (each for each in place.improvements if each != entry.replaces)
    kingdom.put_hex(replace(place, improvements=(*kept, entry.slug)))
    play.tell("improved", what=Named(source), hex=place.name)
    play.change(source, {"unrest": entry.unrest})
    _lift_land_rush(play, place, entry.slug)


def _site(play: Play, name: str) -> Hex:
    place = _own_hex(play, name)
    if town := play.kingdom.town_in(place.name):
        raise Refusal(phrase("{town} stands in {hex} already.", town=town.name, hex=place.name))
    play.require(TERRAINS[place.terrain].site, phrase("Nothing can be founded on open water."))
    require_buildable(play, place.name)
    return place


def prepare_site(play: Play, order: kinds.PrepareSite) -> None:
    place = _site(play, order.hex)
    if place.site_ready:
        raise Refusal(phrase("A site has been prepared in {hex} already.", hex=place.name))
    terrain = TERRAINS[place.terrain]
    play.spend(terrain.site, "site", f"text:{place.name}")
    play.kingdom.put_hex(replace(place, site_ready=max(1, play.kingdom.turn.number) + terrain.months))
    play.tell("site-prepared", hex=place.name, months=terrain.months)


def found(play: Play, order: kinds.Found) -> None:
    kingdom = play.kingdom
    if not order.name.strip() or len(order.name) > limits.CHARACTERS_IN_A_NAME:
        raise Refusal(phrase("A settlement needs a name, of up to 80 letters."))
    limits.require_at_most(len(kingdom.towns) + 1, MOST_TOWNS, phrase("settlements"))
    if any(town.name.casefold() == order.name.casefold() or town.key == order.key for town in kingdom.towns):
        raise Refusal(phrase("The name “{name}” is already taken.", name=order.name))
    if not _site(play, order.hex).site_ready:
        prepare_site(play, kinds.PrepareSite(order.hex))
    place = land.hex_named(kingdom, order.hex)
    months = place.site_ready - max(1, kingdom.turn.number)
    play.require(
        months <= 0,
        phrase("The site in {hex} must be prepared first. Months to go: {months}.", hex=place.name, months=months),
    )
    require_ruler(play)
    use_limit(play, "settlements")
    town = Town(order.key, order.name, place.name)
    for slug in (each for improvement in place.improvements for each in BECOMES.get(improvement, ())):
        town = towns.with_building(town, Building(0, slug))
    kept = tuple(each for each in place.improvements if each not in BECOMES)
    kingdom.put_hex(replace(place, improvements=kept, site_ready=0))
    kingdom.put_town(town)
    kingdom.capital = kingdom.capital or town.key
    play.tell("founded", town=town.name, hex=place.name)


def add_district(play: Play, order: kinds.AddDistrict) -> None:
    kingdom = play.kingdom
    town = kingdom.town(order.town)
    limits.require_at_most(len(town.districts) + 1, MOST_DISTRICTS, phrase("districts"))
    require_ruler(play)
    require_buildable(play, town.hex)
    place = land.by_name(kingdom).get(town.hex)
    play.spend(TERRAINS[place.terrain if place else "plains"].site, "district", f"town:{town.name}")
    kingdom.put_town(replace(town, districts=(*town.districts, District())))
    play.tell("district-added", town=town.name)
