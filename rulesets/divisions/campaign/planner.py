"""What a march will come to, worked out by marching it."""

from copy import deepcopy
from dataclasses import replace
from typing import NamedTuple

from msgspec import structs

from rulesets.core.calendar import HOUR, MINUTES_A_DAY
from rulesets.core.hex_map import ROAD_LETTERS, HexMap
from rulesets.core.hexes import ORIGIN
from rulesets.divisions.campaign import marches, travel
from rulesets.divisions.campaign.hours import TICK
from rulesets.divisions.campaign.state import Column, Formation, Theater
from rulesets.divisions.tables import Numbers

FARTHEST = 120 * MINUTES_A_DAY


class MarchForecast(NamedTuple):
    km: float
    length: float
    """Of the column, in km, as its head arrives."""
    marching: float
    """Minutes on the move."""
    arrives: int
    assembled: int
    """If it is ordered to assemble."""
    then: list[Formation]
    """Its divisions, as they will be on arriving."""


def forecast(theater: Theater, formation: Formation, received: int = 0) -> MarchForecast | None:
    """If the weather holds, and no enemy is met. None if the way is barred, or it would take months.

    It waits where it is until the minute at which its order is `received`.
    """
    company = deepcopy(theater.company_of(formation))
    alone = replace(theater, formations=company, mail=[], events=[])
    _wait(alone, -(-received // TICK) * TICK)
    route, marching, arrives, then = formation.column.route, 0.0, float(alone.minute), deepcopy(company)
    km = len(route) * theater.hex_map.km - formation.column.progress if route else 0
    ends = [formation.place, *filter(None, map(theater.hex_map.locate, route))][-2:]
    road = theater.hex_map.road(ends[0], ends[-1]) if route else marches.road_under(theater, formation)
    assembled = None if route or company[0].column.tail else arrives
    for each in company:
        each.column.assemble, each.engaged = True, False
    while assembled is None:
        if alone.events or alone.minute - theater.minute > FARTHEST:
            return None
        span = HOUR - alone.minute % HOUR
        reached = [marches.advance(alone, each, company, span) for each in company][-1]
        if reached.arrived is not None:
            arrives, then = reached.arrived, deepcopy(company)
        marching, assembled, alone.minute = marching + reached.marched, reached.assembled, alone.minute + span
    return MarchForecast(km, travel.length(theater, company, road), marching, round(arrives), round(assembled), then)


def _wait(alone: Theater, until: int) -> None:
    orders = [(each.column.route, each.column.assemble) for each in alone.formations]
    for each in alone.formations:
        each.column.route, each.column.assemble = [], False
    while alone.minute < until:
        span = min(HOUR - alone.minute % HOUR, until - alone.minute)
        for each in alone.formations:
            marches.advance(alone, each, alone.formations, span)
        alone.minute += span
    for each, (route, assemble) in zip(alone.formations, orders, strict=True):
        each.column.route, each.column.assemble = route, assemble


def open_road(
    numbers: Numbers, company: list[Formation], km: int, road: str, column: Column, *, minute: int, rain: bool
) -> Theater:
    """For the planner alone: a map that is one stretch of road, with these troops about to march it."""
    letter = next(letter for letter, kind in ROAD_LETTERS.items() if kind == road)
    hex_map = structs.replace(HexMap.blank(2, 1, km), roads=letter * 2)
    for each in company:
        each.place, each.column = ORIGIN, structs.replace(column, route=["B1"], company="all")
    return Theater(hex_map, numbers, minute, company, rain)
