"""Which events have code of their own, where they fall, and when they can apply."""

from collections.abc import Callable

from rulesets.kingdom_building import land, leaders
from rulesets.kingdom_building.entries import EventType
from rulesets.kingdom_building.events import blessings, troubles
from rulesets.kingdom_building.events.places import ON_A_HEX
from rulesets.kingdom_building.play import Play
from rulesets.kingdom_building.state import Kingdom, Ongoing, Town

Special = Callable[[Play, Ongoing], object]

SPECIALS: dict[str, Special] = {
    "archaeological-find": blessings.archaeological_find,
    "diplomatic-overture": blessings.diplomatic_overture,
    "festive-invitation": blessings.festive_invitation,
    "land-rush": blessings.land_rush,
    "political-calm": blessings.political_calm,
    "boomtown": blessings.boomtown,
    "noblesse-oblige": blessings.noblesse_oblige,
    "pilgrimage": blessings.pilgrimage,
    "remarkable-treasure": blessings.remarkable_treasure,
    "unexpected-find": blessings.unexpected_find,
    "wealthy-immigrant": blessings.wealthy_immigrant,
    "assassination-attempt": troubles.assassination_attempt,
    "improvement-demand": troubles.demand,
    "building-demand": troubles.demand,
    "inquisition": troubles.inquisition,
    "large-disaster": troubles.large_disaster,
    "monster-attack": troubles.monster_attack,
    "plague": troubles.plague,
    "crop-failure": troubles.crop_failure,
    "drug-den": troubles.drug_den,
    "localized-disaster": troubles.localized_disaster,
    "sensational-crime": troubles.sensational_crime,
    "squatters": troubles.squatters,
    "vandals": troubles.vandals,
}
JUDGMENTS: dict[str, Special] = {
    "improvement-demand": troubles.judge_demand,
    "building-demand": troubles.judge_demand,
    "squatters": troubles.judge_shelter,
}
"""What decides, at the next Event phase, whether the kingdom did what an event expected of it."""


def suits_kingdom(kingdom: Kingdom, entry: EventType) -> bool:
    ours = land.claimed(kingdom).values()
    match entry.slug:
        case "assassination-attempt":
            return bool(leaders.present(kingdom))
        case "improvement-demand":
            return bool(ours)
        case "large-disaster":
            return any(place.improvements for place in ours)
    return entry.slug not in ON_A_HEX or bool(ours)


def suits_town(kingdom: Kingdom, entry: EventType, town: Town) -> bool:
    match entry.slug:
        case "squatters":
            return bool(troubles.empty_lots(kingdom, town.key))
        case "vandals" | "localized-disaster":
            return bool(troubles.on_lots(kingdom, town))
    if entry.slug in ON_A_HEX:
        return town.hex in land.claimed(kingdom)
    return not entry.needs_one_of or town.count(*entry.needs_one_of) > 0
