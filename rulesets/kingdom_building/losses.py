"""Losing land and buildings, to Unrest, an event or an army."""

from collections.abc import Iterable

from msgspec.structs import replace

from rulesets.core.events import Named
from rulesets.kingdom_building import land, towns
from rulesets.kingdom_building.events.places import still_ours
from rulesets.kingdom_building.play import Play
from rulesets.kingdom_building.state import Building, Rubble


def _leave_events_behind(play: Play) -> None:
    kingdom = play.kingdom
    kept = []
    for event in kingdom.ongoing:
        if rest := still_ours(kingdom, event):
            kept.append(rest)
        else:
            play.tell("event-left-behind", what=Named(f"event:{event.slug}"))
    kingdom.ongoing = tuple(kept)


def _release(play: Play, names: Iterable[str], kind: str) -> None:
    kingdom = play.kingdom
    for name in sorted(names):
        kingdom.put_hex(replace(land.claimed(kingdom)[name], status="cleared", turns_apart=0, site_ready=0))
        play.tell(kind, hex=name)
        for town in (town for town in kingdom.own_towns if town.hex == name):
            # Its events end here, so nothing else would ever free the squatters' lots.
            districts = tuple(replace(district, squatted=()) for district in town.districts)
            kingdom.put_town(replace(town, is_free=True, districts=districts))
            play.tell("town-freed", town=town.name)
            if kingdom.capital == town.key:
                kingdom.capital = ""
    _leave_events_behind(play)


def _release_leaderless(play: Play, apart: set[str]) -> None:
    """Give up these hexes, but for the pieces that have a leader in them."""
    ours = land.claimed(play.kingdom)
    led = land.reachable(play.kingdom, (name for name in apart if ours[name].has_leader), bool)
    _release(play, apart - led, "hex-cut-off")


def lose_hex(play: Play, name: str, kind: str = "hex-lost") -> None:
    """Lose a hex, and whatever land that cuts off from the capital."""
    kingdom = play.kingdom
    joined = land.joined_to_capital(kingdom)
    _release(play, [name], kind)
    apart = joined - {name} - land.joined_to_capital(kingdom)
    _release_leaderless(play, apart)
    for each in apart & land.claimed(kingdom).keys():
        kingdom.put_hex(replace(land.claimed(kingdom)[each], turns_apart=1))


def count_turns_apart(play: Play) -> None:
    """Count one more turn for land that is cut off, and lose it if its leader has left."""
    kingdom = play.kingdom
    if apart := {name for name, place in land.claimed(kingdom).items() if place.turns_apart}:
        joined = land.joined_to_capital(kingdom)
        _release_leaderless(play, apart - joined)
        for name in apart & land.claimed(kingdom).keys():
            place = land.claimed(kingdom)[name]
            kingdom.put_hex(replace(place, turns_apart=0 if name in joined else place.turns_apart + 1))


def damage(play: Play, key: str, building: Building) -> None:
    town = play.kingdom.town(key)
    play.kingdom.put_town(towns.with_building(town, replace(building, damaged=True)))
    play.tell("damaged", what=Named(f"building:{building.slug}"), town=town.name)


def destroy(play: Play, key: str, building: Building, cause: str) -> None:
    """Destroy a building, for Unrest +1 a lot. Its rubble makes rebuilding cheaper."""
    kingdom = play.kingdom
    entry = kingdom.catalogue.buildings[building.slug]
    town = towns.without_building(kingdom.town(key), building)
    rubble = Rubble(building.slug, building.district, building.lots, entry.cost // 4)
    kingdom.put_town(replace(town, rubble=(*town.rubble, rubble)))
    play.tell("destroyed", what=Named(f"building:{building.slug}"), town=town.name)
    play.change(cause, {"unrest": entry.lots})


def destroy_improvement(play: Play, name: str, slug: str) -> None:
    place = land.hex_named(play.kingdom, name)
    play.kingdom.put_hex(replace(place, improvements=tuple(each for each in place.improvements if each != slug)))
    play.tell("improvement-lost", what=Named(f"improvement:{slug}"), hex=name)
