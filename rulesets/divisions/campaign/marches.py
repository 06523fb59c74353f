"""A column's day: marching, drawing its tail in, and sleeping."""

from typing import Literal, NamedTuple

from rulesets.core.calendar import HOUR, MINUTES_A_DAY
from rulesets.core.hex_map import Interruption
from rulesets.core.hexes import Hex
from rulesets.divisions.campaign import couriers, travel
from rulesets.divisions.campaign.state import Formation, Theater
from rulesets.divisions.troops import EPSILON

LONGEST_TRAIL = 40


class Milestones(NamedTuple):
    """What a column did within a span of time: the minutes marched, and when its head arrived and its tail was in."""

    marched: float = 0
    arrived: float | None = None
    assembled: float | None = None


def road_under(theater: Theater, formation: Formation) -> str:
    """Return the kind of road on the stretch where the column's head is."""
    column = formation.column
    other = theater.hex_map.locate(column.next_hex if column.progress or not column.trail else column.trail[0])
    return theater.hex_map.road(formation.place, other or formation.place)


def length(theater: Theater, formation: Formation) -> float:
    """Return the length in km of the column that a division marches in."""
    return travel.length(theater, theater.company_of(formation), road_under(theater, formation))


def advance(theater: Theater, formation: Formation, company: list[Formation], span: float) -> Milestones:
    """March, assemble and rest a division for `span` minutes, which must lie within one hour of the clock."""
    column = formation.column
    if formation.engaged or theater.minute < column.busy_until:
        column.idle = 0
        return Milestones()
    pace = min(each.speed for each in company)
    had_route = bool(column.route)
    spent = _march(theater, formation, pace, span)
    column.idle = min(MINUTES_A_DAY, span - spent + (0 if spent else column.idle))
    arrived = theater.minute + spent if had_route and not (column.route or column.interruption) else None
    assembled = None
    if column.tail and column.assemble and not column.route:
        road = road_under(theater, formation)
        whole = HOUR * travel.length(theater, company, road) / travel.speed(theater, pace, road)
        if column.tail * whole <= span - spent + EPSILON:
            assembled = theater.minute + spent + column.tail * whole
            column.tail = 0
            column.trail = []
        else:
            column.tail -= (span - spent) / whole
    _rest(theater, formation, theater.minute + span)
    return Milestones(spent, arrived, assembled)


def _march(theater: Theater, formation: Formation, pace: float, span: float) -> float:
    """Move a column along its route for up to `span` minutes, and return the minutes that it marched."""
    column = formation.column
    hex_map = theater.hex_map
    spent = 0.0
    if theater.is_night and not column.by_night:
        return spent
    allowed = min(span, column.hours * HOUR - column.marched)
    while column.route and allowed - spent > EPSILON:
        if not (there := _next_hex(theater, formation)):
            column.progress = 0
            interrupt(theater, formation, "barred")
            return 0
        room = room_ahead(theater, formation)
        if room is not None and is_blocked(theater, formation):
            break
        road = hex_map.road(formation.place, there)
        speed = travel.speed(theater, pace, road) / HOUR
        km_left = (hex_map.km if room is None else room) - column.progress
        minutes = max(0.0, min(allowed - spent, km_left / speed))
        _tire(theater, formation, minutes, road)
        spent += minutes
        column.tail = 1
        column.progress += minutes * speed
        if room is None and column.progress >= hex_map.km - EPSILON:
            column.trail = [formation.place.label, *column.trail][:LONGEST_TRAIL]
            formation.place = there
            column.route = column.route[1:]
            column.progress = 0
    return spent


def room_ahead(theater: Theater, formation: Formation) -> float | None:
    """Measure the km from a column's hex to the nearest head of the enemies in its next hex.

    Return None if there are none.
    """
    there = theater.hex_map.locate(formation.column.route[0]) if formation.column.route else None
    enemies = there and [
        each.column for each in theater.formations if each.place == there and each.camp != formation.camp
    ]
    if not enemies:
        return None
    return theater.hex_map.km - max(each.progress if each.next_hex == formation.place.label else 0 for each in enemies)


def is_blocked(theater: Theater, formation: Formation) -> bool:
    """Say whether a column's head has run into an enemy, whose hex it may not enter."""
    room = room_ahead(theater, formation)
    return room is not None and formation.column.progress >= room - EPSILON


def interrupt(theater: Theater, formation: Formation, cause: Literal["enemy", "barred"]) -> None:
    """Halt a column against its orders, and record why for the umpire and for its side."""
    column = formation.column
    headquarters = theater.headquarters(formation.side) or formation
    goal = column.route[-1] if column.route else ""
    reported = theater.minute + couriers.ride(theater, formation.place, headquarters.place)
    column.halt()
    column.interruption = Interruption(cause, theater.minute, goal, reported)
    theater.tell("contact" if cause == "enemy" else "column-barred", formation)


def _next_hex(theater: Theater, formation: Formation) -> Hex | None:
    """Return the next hex of a column's route, or None if the map has been changed under that route."""
    route = formation.column.route
    there = theater.hex_map.locate(route[0])
    if not (there and theater.hex_map.locate(route[-1])) or there.distance(formation.place) != 1:
        return None
    return None if travel.obstacle(theater.hex_map, there, guns=formation.is_artillery) else there


def _tire(theater: Theater, formation: Formation, minutes: float, road: str) -> None:
    """Add the fatigue of marching for so many minutes, and count them toward the day's march."""
    numbers = theater.numbers
    column = formation.column
    ordinary = max(0.0, min(minutes, numbers("day.march.hours") * HOUR - column.marched))
    added = 0.0
    if theater.is_night:
        added += numbers("fatigue.night.points")
    if theater.rain:
        added += numbers("rain.march.amount")
    if road == "none":
        added += numbers("fatigue.off-road.points")
    points = ordinary * numbers("fatigue.march.points") + (minutes - ordinary) * numbers("fatigue.forced.points")
    formation.tire((points + minutes * added) / HOUR, numbers)
    column.marched = round(column.marched + minutes, 6)


def _rest(theater: Theater, formation: Formation, now: float) -> None:
    """Take off fatigue for a night's sleep, if the column has had one.

    A night counts at dawn, if its second half was quiet. Troops who marched through it sleep as long by day.
    """
    numbers = theater.numbers
    column = formation.column
    night = MINUTES_A_DAY - HOUR * (numbers("day.dusk.hours") - numbers("day.dawn.hours"))
    is_dawn = now % MINUTES_A_DAY == HOUR * numbers("day.dawn.hours")
    column.owed_sleep |= is_dawn
    if column.owed_sleep and column.idle >= (night / 2 if is_dawn else night) - EPSILON:
        has_rested = column.idle >= MINUTES_A_DAY - EPSILON
        formation.tire(-numbers("fatigue.rest.points" if has_rested else "fatigue.bivouac.points"), numbers)
        if has_rested:
            formation.hearten(numbers.whole("morale.rest.points"), numbers)
        column.marched = 0
        column.owed_sleep = False
