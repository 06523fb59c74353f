"""A kingdom as a file, and as the report of `banneret kingdom --json`."""

from collections.abc import Callable, Container
from typing import Any

import msgspec
from msgspec.structs import asdict, replace

from rulesets.core import files
from rulesets.core.text import Text
from rulesets.kingdom_building import land, sheet, towns
from rulesets.kingdom_building.events.places import still_ours
from rulesets.kingdom_building.files.kingdom_file import RULESET, KingdomFile, WrittenLeader, WrittenTown
from rulesets.kingdom_building.glossary import Glossary
from rulesets.kingdom_building.state import Building, District, Effect, Kingdom, Town
from rulesets.kingdom_building.stock import STOCK
from rulesets.kingdom_building.tables import SCORES, TOWN_MODIFIERS


def report(kingdom: Kingdom) -> dict[str, Any]:
    return {
        "name": kingdom.name,
        "size": sheet.size(kingdom),
        **{stat: sheet.total(kingdom, stat).value for stat in (*SCORES, "control_dc")},
        "unrest": kingdom.unrest,
        "consumption": sheet.consumption(kingdom).value,
        "treasury": kingdom.treasury,
        **{stat: sheet.renown(kingdom, stat).value for stat in ("fame", "infamy")},
        "xp": kingdom.xp,
        "population": sheet.population(kingdom),
        "manpower": sheet.manpower(kingdom).total,
        "events": [event.slug for event in kingdom.ongoing if event.stage == "continuing"],
        "settlements": {
            town.name: {
                "population": towns.population(kingdom, town),
                "base_value": towns.base_value(kingdom, town),
                **{stat: towns.stat(kingdom, town, stat).value for stat in ("defense", *TOWN_MODIFIERS)},
            }
            for town in kingdom.own_towns
        },
    }


def _written_town(town: Town, capital: str) -> WrittenTown:
    is_plain = all(district == District() for district in town.districts)
    buildings = [each.slug if each == Building(each.id, each.slug) else each for each in town.buildings]
    return WrittenTown(
        town.name,
        town.hex,
        len(town.districts) if is_plain else town.districts,
        buildings,
        capital=town.key == capital,
        free_city=town.is_free,
        rubble=town.rubble,
        finds=town.finds,
    )


def _without_lost_town(effect: Effect, keys: Container[str]) -> Effect:
    """Keep only the kingdom's share of a modifier whose settlement no longer exists."""
    if not effect.town or effect.town in keys:
        return effect
    own = (*TOWN_MODIFIERS, "defense")
    return replace(effect, gives={stat: amount for stat, amount in effect.gives.items() if stat not in own})


def as_document(kingdom: Kingdom, translate: Callable[[Text], str]) -> dict[str, Any]:
    """Write a kingdom as a kingdom file. Penalties and the effects of events become named modifiers."""
    words = Glossary(kingdom.catalogue)
    names = {town.key: town.name for town in kingdom.towns}
    modifiers = [
        {"name": translate(words(each.source).name), **each.gives}
        | ({"turns": each.turns} if each.turns else {})
        | ({"settlement": names[each.town]} if each.town in names else {})
        for each in (_without_lost_town(each, names) for each in (*kingdom.effects, *kingdom.losses))
    ]
    leaders = [
        WrittenLeader(
            **{name: getattr(each, name) for name in WrittenLeader.__struct_fields__}
            | {"absent": each.absent or each.away}
        )
        for each in kingdom.leaders
        if each.role and not each.dead
    ]
    ongoing = (still_ours(kingdom, each) for each in kingdom.ongoing)
    stock = STOCK.entries
    file = KingdomFile(
        files.FORMAT,
        RULESET,
        kingdom.alignment,
        kingdom.name,
        kingdom.treasury,
        kingdom.unrest,
        kingdom.fame,
        kingdom.infamy,
        options=asdict(kingdom.options),
        leaders=leaders,
        edicts={edict: int(step) if step.isdigit() else step for edict, step in kingdom.edicts.items()},
        hexes=list(kingdom.hexes),
        settlements=[_written_town(town, kingdom.capital) for town in kingdom.towns],
        modifiers=modifiers,
        turns_played=kingdom.turn.number,
        events=tuple(replace(each, town=names.get(each.town, "")) for each in ongoing if each),
        next_consumption=kingdom.next_consumption,
        stored_food=kingdom.stored_food,
        event_last_turn=kingdom.had_event,
        vacant_until=kingdom.unsettled,
        failed_crops=kingdom.blighted,
        xp=kingdom.xp,
        milestones=kingdom.milestones,
        has_ended=kingdom.has_ended,
        catalogue=[entry for entry in kingdom.catalogue.entries if entry not in stock],
        map=kingdom.map and land.with_ways(kingdom.map, kingdom.hexes),
    )
    document: dict[str, Any] = msgspec.to_builtins(file)
    return document
