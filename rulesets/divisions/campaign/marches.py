"""A column's day: marching, drawing its tail in, and sleeping."""

from typing import Literal, NamedTuple

from rulesets.core.calendar import HOUR, MINUTES_A_DAY
from rulesets.core.hex_map import Interruption
from rulesets.core.hexes import Hex
from rulesets.divisions.campaign import couriers, travel
from rulesets.divisions.campaign.state import Formation, Theater
from rulesets.divisions.troops import DUST

LONGEST_TRAIL = 40


class Milestones(NamedTuple):
    """Within a span of time: the minutes marched, and when the head arrived and the tail was in."""

    marched: float = 0
    arrived: float | None = None
    assembled: float | None = None


def road_under(theater: Theater, formation: Formation) -> str:
    """That of the stretch on which its head is."""
    column = formation.column
    other = theater.hex_map.locate(column.next_hex if column.progress or not column.trail else column.trail[0])
    return theater.hex_map.road(formation.place, other or formation.place)


def length(theater: Theater, formation: Formation) -> float:
    return travel.length(theater, theater.company_of(formation), road_under(theater, formation))


def advance(theater: Theater, formation: Formation, company: list[Formation], span: float) -> Milestones:
    """`span` is in minutes, and lies within one hour of the clock."""
    column = formation.column
    if formation.engaged or theater.minute < column.busy_until:
        column.idle = 0
        return Milestones()
    pace, had_route = min(each.speed for each in company), bool(column.route)
    spent = _march(theater, formation, pace, span)
    column.idle = min(MINUTES_A_DAY, span - spent + (0 if spent else column.idle))
    arrived = theater.minute + spent if had_route and not (column.route or column.interruption) else None
    assembled = None
    if column.tail and column.assemble and not column.route:
        road = road_under(theater, formation)
        whole = HOUR * travel.length(theater, company, road) / travel.speed(theater, pace, road)
        if column.tail * whole <= span - spent + DUST:
            assembled, column.tail, column.trail = theater.minute + spent + column.tail * whole, 0, []
        else:
            column.tail -= (span - spent) / whole
    _rest(theater, formation, theater.minute + span)
    return Milestones(spent, arrived, assembled)


def _march(theater: Theater, formation: Formation, pace: float, span: float) -> float:
    """Returns the minutes that it marched."""
    column, hex_map, spent = formation.column, theater.hex_map, 0.0
    allowed = min(span, column.hours * HOUR - column.marched) * (column.by_night or not theater.is_night)
    while column.route and allowed - spent > DUST:
        if not (there := _next_hex(theater, formation)):
            column.progress = 0
            interrupt(theater, formation, "barred")
            return 0
        room = room_ahead(theater, formation)
        if room is not None and is_blocked(theater, formation):
            break
        road = hex_map.road(formation.place, there)
        speed = travel.speed(theater, pace, road) / HOUR
        minutes = max(0.0, min(allowed - spent, ((hex_map.km if room is None else room) - column.progress) / speed))
        _tire(theater, formation, minutes, road)
        spent, column.tail, column.progress = spent + minutes, 1, column.progress + minutes * speed
        if room is None and column.progress >= hex_map.km - DUST:
            column.trail = [formation.place.label, *column.trail][:LONGEST_TRAIL]
            formation.place, column.route, column.progress = there, column.route[1:], 0
    return spent


def room_ahead(theater: Theater, formation: Formation) -> float | None:
    """Measure the km from its hex to the nearest head of the enemies in the next one. None if there are none."""
    there = theater.hex_map.locate(formation.column.route[0]) if formation.column.route else None
    enemies = there and [
        each.column for each in theater.formations if each.place == there and each.camp != formation.camp
    ]
    if not enemies:
        return None
    return theater.hex_map.km - max(each.progress if each.next_hex == formation.place.label else 0 for each in enemies)


def is_blocked(theater: Theater, formation: Formation) -> bool:
    """Say whether its head has run into an enemy, whose hex it may not enter."""
    room = room_ahead(theater, formation)
    return room is not None and formation.column.progress >= room - DUST


def interrupt(theater: Theater, formation: Formation, cause: Literal["enemy", "barred"]) -> None:
    """Halt a column against its orders, and record why for the umpire and for its side."""
    column, headquarters = formation.column, theater.headquarters(formation.side) or formation
    goal = column.route[-1] if column.route else ""
    reported = theater.minute + couriers.ride(theater, formation.place, headquarters.place)
    column.halt()
    column.interruption = Interruption(cause, theater.minute, goal, reported)
    theater.tell("contact" if cause == "enemy" else "column-barred", formation)


def _next_hex(theater: Theater, formation: Formation) -> Hex | None:
    """None if the map has been changed under its route."""
    route = formation.column.route
    there = theater.hex_map.locate(route[0])
    if not (there and theater.hex_map.locate(route[-1])) or there.distance(formation.place) != 1:
        return None
    return None if travel.obstacle(theater.hex_map, there, guns=formation.is_artillery) else there


def _tire(theater: Theater, formation: Formation, minutes: float, road: str) -> None:
    numbers, column = theater.numbers, formation.column
    ordinary = max(0.0, min(minutes, numbers("day.march.hours") * HOUR - column.marched))
    added = numbers("fatigue.night.points") * theater.is_night + numbers("rain.march.amount") * theater.rain
    added += numbers("fatigue.off-road.points") * (road == "none")
    points = ordinary * numbers("fatigue.march.points") + (minutes - ordinary) * numbers("fatigue.forced.points")
    formation.tire((points + minutes * added) / HOUR, numbers)
    column.marched = round(column.marched + minutes, 6)


def _rest(theater: Theater, formation: Formation, now: float) -> None:
    """A night counts at dawn, if its second half was quiet. Troops who marched through it sleep as long by day."""
    numbers, column = theater.numbers, formation.column
    night = MINUTES_A_DAY - HOUR * (numbers("day.dusk.hours") - numbers("day.dawn.hours"))
    is_dawn = now % MINUTES_A_DAY == HOUR * numbers("day.dawn.hours")
    column.owed_sleep |= is_dawn
    if column.owed_sleep and column.idle >= (night / 2 if is_dawn else night) - DUST:
        has_rested = column.idle >= MINUTES_A_DAY - DUST
        formation.tire(-numbers("fatigue.rest.points" if has_rested else "fatigue.bivouac.points"), numbers)
        formation.hearten(numbers.whole("morale.rest.points") * has_rested, numbers)
        column.marched, column.owed_sleep = 0, False
