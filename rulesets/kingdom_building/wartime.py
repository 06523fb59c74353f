"""What Banneret's own rules of war do to a built kingdom."""

from msgspec.structs import replace

from rulesets.core.dice import Dice, Throw
from rulesets.core.text import phrase
from rulesets.kingdom_building import land, losses, sheet, towns
from rulesets.kingdom_building.entries import Catalogue
from rulesets.kingdom_building.placing import LOTS
from rulesets.kingdom_building.play import CHANCE, Play
from rulesets.kingdom_building.state import Building, District, Hex, Kingdom, Rubble, Town
from rulesets.kingdom_building.tables import PEOPLE_A_LOT
from rulesets.kingdom_building.validation import MOST_DISTRICTS


def _besieged(kingdom: Kingdom) -> list[Town]:
    return [town for town in kingdom.own_towns if town.key in kingdom.besieged]


def taxes_lost(kingdom: Kingdom, taxes: int) -> int:
    """Return the share of these taxes that besieged settlements would have paid."""
    cut_off = sum(towns.population(kingdom, town) for town in _besieged(kingdom))
    return round(taxes * cut_off / sheet.population(kingdom)) if cut_off else 0


def suffer_sieges(play: Play) -> None:
    for town in _besieged(play.kingdom):
        play.change(f"siege:{town.name}", {"unrest": play.kingdom.war.siege_unrest})


def require_no_siege(play: Play, place: str) -> None:
    for town in _besieged(play.kingdom):
        play.require(town.hex != place, phrase("Nothing can be built in {town} during the siege.", town=town.name))


def worth(town: Town, catalogue: Catalogue) -> int:
    """Return what the settlement's undamaged buildings cost."""
    return sum(catalogue.buildings[each.slug].cost for each in town.working)


def has_water(town: Town) -> bool:
    return any(district.water for district in town.districts)


def pick_buildings(town: Town, number: int, dice: Dice) -> list[Building]:
    """Pick so many undamaged buildings at random, or all of them if there are fewer."""
    left = town.working
    throws = [Throw(town.key, CHANCE, len(left) - taken) for taken in range(min(number, len(left)))]
    return [left.pop(roll.value - 1) for roll in dice.roll(throws)]


def with_damage(town: Town, damaged: list[Building]) -> Town:
    return replace(
        town, buildings=tuple(replace(each, damaged=True) if each in damaged else each for each in town.buildings)
    )


def razed(town: Town, catalogue: Catalogue) -> Town:
    ruins = (
        Rubble(each.slug, each.district, each.lots, catalogue.buildings[each.slug].cost // 4) for each in town.buildings
    )
    return replace(town, buildings=(), finds=(), rubble=(*town.rubble, *ruins))


def give_up(play: Play, key: str) -> Hex | None:
    """Take a settlement and its hex out of the kingdom, with whatever land that cuts off. Return the hex."""
    kingdom = play.kingdom
    town = kingdom.town(key)
    place = land.claimed(kingdom).get(town.hex)
    if place:
        losses.lose_hex(play, place.name)
        kingdom.put_hex(
            replace(
                land.hex_named(kingdom, place.name),
                improvements=tuple(each for each in place.improvements if each in land.WAYS),
            )
        )
    kingdom.towns = tuple(each for each in kingdom.towns if each.key != key)
    play.events = [
        each for each in play.events if not (each.kind == "town-freed" and each.facts["town"].value == town.name)
    ]
    if kingdom.capital == key:
        kingdom.capital = ""
    return place


def take_in(kingdom: Kingdom, key: str, place: Hex, people: int) -> None:
    """Claim the hex of a settlement that the kingdom has gained. People whom its buildings do not hold get houses."""
    town = replace(kingdom.town(key), hex=place.name)
    missing = min(people // PEOPLE_A_LOT, MOST_DISTRICTS * LOTS) - towns.lots(kingdom, town)
    for _house in range(missing if "house" in kingdom.catalogue.buildings else 0):
        town = towns.with_building(town, Building(0, "house"))
    lacking = -(-towns.lots(kingdom, town) // LOTS) - len(town.districts)
    districts = (*(replace(each, squatted=()) for each in town.districts), *[District()] * lacking)
    kingdom.put_town(replace(town, districts=districts[:MOST_DISTRICTS]))
    others = (each for each in kingdom.hexes if each.name != place.name)
    kingdom.hexes = (*others, replace(place, status="claimed", has_leader=False, turns_apart=0, site_ready=0))
