"""A kingdom as its players may know it."""

from collections.abc import Container

from msgspec.structs import replace

from rulesets.kingdom_building.state import Kingdom

UNSEEN = "unseen"


def for_players(kingdom: Kingdom, known_armies: Container[str]) -> Kingdom:
    """Return the kingdom without unexplored land, hidden features, the GM's notes, or the names of unknown armies.

    Its map stays whole, since the rules need it. It is not for showing.
    """
    hexes = tuple(
        replace(place, hidden=(), notes="") if place.hidden or place.notes else place
        for place in kingdom.hexes
        if place.status != "unexplored"
    )
    explored = {place.name for place in hexes}
    return replace(
        kingdom,
        hexes=hexes,
        towns=tuple(town for town in kingdom.towns if not town.is_free or town.hex in explored),
        foreign=kingdom.foreign & explored,
        losses=tuple(
            each if each.source.partition(":")[2] in known_armies else replace(each, source=UNSEEN)
            for each in kingdom.losses
        ),
    )
