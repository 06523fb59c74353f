"""Speeds, the lengths of columns, and the ways across the map."""

from collections.abc import Sequence

from rulesets.core.hex_map import HexMap
from rulesets.core.hexes import Hex
from rulesets.core.text import Refusal, Text, phrase
from rulesets.divisions.campaign.state import Formation, Theater

MEN_A_LENGTH = 1000
METERS_A_KM = 1000
NO_PLACE_FOR_GUNS = ("mountains", "swamp")


def speed(theater: Theater, on_a_road: float, road: str) -> float:
    """Return the km/h, in the present weather and on this kind of road, of troops with this speed on a road."""
    numbers = theater.numbers
    in_weather = on_a_road - numbers("rain.speed.amount") if theater.rain else on_a_road
    return max(numbers("pace.least.speed"), in_weather * numbers(f"road.{road}.speed") / 100)


def length(theater: Theater, company: Sequence[Formation], road: str) -> float:
    """Return the length in km of a column of these divisions, on this kind of road."""
    numbers = theater.numbers
    meters = sum(
        numbers(f"kind.{each.kind}.length") * each.men / (1 if each.is_artillery else MEN_A_LENGTH) for each in company
    )
    return meters / METERS_A_KM * numbers(f"road.{road}.length") / 100


def obstacle(hex_map: HexMap, place: Hex, *, guns: bool = False) -> Text:
    """Return why a hex cannot be entered, or "" if it can. A road bridges or skirts anything."""
    terrain = hex_map.terrain_at(place)
    if hex_map.has_road(place):
        return ""
    if terrain == "water":
        return phrase("open water")
    if hex_map.has_river(place):
        return phrase("a river with no bridge")
    return phrase("ground that guns cannot cross") if guns and terrain in NO_PLACE_FOR_GUNS else ""


def hours(theater: Theater, on_a_road: float, start: Hex, end: Hex) -> float:
    """Return the hours that a step between two neighboring hexes takes."""
    return theater.hex_map.km / speed(theater, on_a_road, theater.hex_map.road(start, end))


def route(
    theater: Theater,
    on_a_road: float,
    start: Hex,
    stops: Sequence[Hex],
    *,
    guns: bool = False,
    toward: str = "",
    progress: float = 0,
) -> list[Hex]:
    """Find the quickest route through the stops, or refuse if there is none.

    Of two routes that are as quick, the one on better roads wins. `progress` is the km already made `toward` a
    neighboring hex.
    """
    hex_map = theater.hex_map

    def cost(here: Hex, there: Hex) -> float | None:
        if obstacle(hex_map, there, guns=guns):
            return None
        # Columns are shorter on better roads, so a sliver of that length breaks ties in their favor.
        tie_break = theater.numbers(f"road.{hex_map.road(here, there)}.length") / 10**7
        return hours(theater, on_a_road, here, there) + tie_break

    for stop in stops:
        if stop != start and (reason := obstacle(hex_map, stop, guns=guns)):
            raise Refusal(phrase("{hex} cannot be entered: it is {what}.", hex=stop.label, what=reason), "to")
    if (found := hex_map.route(start, stops, cost, toward=toward, covered=progress / hex_map.km)) is None:
        if guns and hex_map.route(start, stops, lambda here, there: None if obstacle(hex_map, there) else 1):
            raise Refusal(
                phrase("There is no way there for guns, which need a road through mountains or a swamp."), "to"
            )
        raise Refusal(phrase("There is no way there: water, or a river with no bridge, lies between."), "to")
    return found
