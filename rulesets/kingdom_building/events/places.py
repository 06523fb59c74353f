"""Which events need a hex or a settlement, and what is left of one when land is lost."""

from msgspec.structs import replace

from rulesets.kingdom_building import land
from rulesets.kingdom_building.state import Kingdom, Ongoing

ON_A_HEX = ("monster-attack", "plague", "crop-failure")
IN_A_TOWN = (
    "boomtown",
    "noblesse-oblige",
    "pilgrimage",
    "remarkable-treasure",
    "unexpected-find",
    "wealthy-immigrant",
    "drug-den",
    "localized-disaster",
    "sensational-crime",
    "squatters",
    "vandals",
)
"""The events whose code needs a settlement, even if they are edited onto another table."""


def still_ours(kingdom: Kingdom, event: Ongoing) -> Ongoing | None:
    """Return the event as far as it lies in the kingdom, or None if all its places have been lost."""
    has_town = any(town.key == event.town for town in kingdom.own_towns)
    if event.slug in ON_A_HEX:
        hexes = tuple(name for name in event.hexes if name in land.claimed(kingdom))
        return replace(event, town=event.town if has_town else "", hexes=hexes) if hexes else None
    return event if has_town or not (event.town or event.slug in IN_A_TOWN) else None
