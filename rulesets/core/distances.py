"""Distances in a campaign's own unit. They are stored in km, and a hex of 20 km is the rulebook's 12 miles."""

from rulesets.core.hex_map import USUAL_KM
from rulesets.core.text import Text, phrase, plural

HEXES = "hexes"
USUAL_MILES = 12


def to_miles(km: float) -> float:
    return round(km * USUAL_MILES / USUAL_KM, 1)


def to_km(miles: float) -> int:
    """Convert a hex's size to the nearest whole km, which is how it is stored."""
    return round(miles * USUAL_KM / USUAL_MILES)


def length(km: float, unit: str) -> Text:
    if unit == HEXES:
        return plural("{count} mile", "{count} miles", count=to_miles(km))
    return phrase("{km} km", km=round(float(km), 2))


def journey(hexes: int, hex_km: int, unit: str) -> Text:
    """Describe a march across this many of the map's hexes."""
    whole = length(hexes * hex_km, unit)
    if unit == HEXES:
        return phrase("{entry} ({value})", entry=plural("{count} hex", "{count} hexes", count=hexes), value=whole)
    return whole
