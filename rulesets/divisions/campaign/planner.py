"""What a march will come to, worked out by marching it."""

from copy import deepcopy
from dataclasses import replace
from math import ceil
from typing import NamedTuple

from msgspec import structs

from rulesets.core.calendar import HOUR, MINUTES_A_DAY
from rulesets.core.hex_map import ROAD_LETTERS, HexMap
from rulesets.core.hexes import ORIGIN
from rulesets.divisions.campaign import marches, travel
from rulesets.divisions.campaign.hours import TICK
from rulesets.divisions.campaign.state import Column, Formation, Theater
from rulesets.divisions.tables import Numbers

LONGEST_FORECAST = 120 * MINUTES_A_DAY
"""The minutes of marching beyond which no forecast is made."""


class MarchForecast(NamedTuple):
    km: float
    length: float
    """The length of the column in km, as its head arrives."""
    marching: float
    """Minutes on the move."""
    arrives: int
    assembled: int
    """The minute at which the column is assembled, if it is ordered to assemble."""
    then: list[Formation]
    """The column's divisions, as they will be on arriving."""


def forecast(theater: Theater, formation: Formation, received: int = 0) -> MarchForecast | None:
    """Forecast a column's march, if the weather holds and no enemy is met.

    The column waits where it is until the minute at which its order is `received`. Return None if the way is barred, or
    the march would take months.
    """
    company = deepcopy(theater.company_of(formation))
    sandbox = replace(theater, formations=company, mail=[], events=[])
    _wait(sandbox, ceil(received / TICK) * TICK)
    route = formation.column.route
    marching = 0.0
    arrives = float(sandbox.minute)
    then = deepcopy(company)
    km = len(route) * theater.hex_map.km - formation.column.progress if route else 0
    ends = [formation.place, *filter(None, map(theater.hex_map.locate, route))][-2:]
    road = theater.hex_map.road(ends[0], ends[-1]) if route else marches.road_under(theater, formation)
    assembled = None if route or company[0].column.tail else arrives
    for each in company:
        each.column.assemble = True
        each.engaged = False
    while assembled is None:
        if sandbox.events or sandbox.minute - theater.minute > LONGEST_FORECAST:
            return None
        span = HOUR - sandbox.minute % HOUR
        reached = [marches.advance(sandbox, each, company, span) for each in company][-1]
        if reached.arrived is not None:
            arrives = reached.arrived
            then = deepcopy(company)
        marching += reached.marched
        assembled = reached.assembled
        sandbox.minute += span
    return MarchForecast(km, travel.length(theater, company, road), marching, round(arrives), round(assembled), then)


def _wait(sandbox: Theater, until: int) -> None:
    orders = [(each.column.route, each.column.assemble) for each in sandbox.formations]
    for each in sandbox.formations:
        each.column.route = []
        each.column.assemble = False
    while sandbox.minute < until:
        span = min(HOUR - sandbox.minute % HOUR, until - sandbox.minute)
        for each in sandbox.formations:
            marches.advance(sandbox, each, sandbox.formations, span)
        sandbox.minute += span
    for each, (route, assemble) in zip(sandbox.formations, orders, strict=True):
        each.column.route = route
        each.column.assemble = assemble


def open_road(
    numbers: Numbers, company: list[Formation], km: int, road: str, column: Column, *, minute: int, rain: bool
) -> Theater:
    """Make a theater for the planner: a map that is one stretch of road, with these troops about to march it."""
    letter = next(letter for letter, kind in ROAD_LETTERS.items() if kind == road)
    hex_map = structs.replace(HexMap.blank(2, 1, km), roads=letter * 2)
    for each in company:
        each.place = ORIGIN
        each.column = structs.replace(column, route=["B1"], company="all")
    return Theater(hex_map, numbers, minute, company, rain)
