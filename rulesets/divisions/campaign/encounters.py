"""Enemies in contact: who can fight now, who would come up during the day, and on what ground."""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from rulesets.divisions.campaign import hours, planner, travel
from rulesets.divisions.campaign.state import Formation, Theater, hex_at
from rulesets.hexes import Hex
from rulesets.kingdom.campaign.calendar import HOUR, MINUTES_A_DAY

GROUND_OF_TERRAIN = {"forest": "wood", "jungle": "wood", "hills": "hill", "mountains": "hill", "urban": "village"}


class Wing(NamedTuple):
    """One camp's part."""

    field: Hex
    rear: Hex
    arrivals: dict[str, int]
    """By division, its round: 0 for those that are ready."""
    leader: Formation


class Encounter(NamedTuple):
    wings: tuple[Wing, Wing]
    rounds: int
    """Until night. There are none in the night."""
    defender: Wing | None
    ground: str

    @property
    def can_begin(self) -> bool:
        return bool(self.rounds) and all(_is_ready(wing) for wing in self.wings)


def _is_ready(wing: Wing) -> bool:
    return not (wing.leader.is_artillery or wing.arrivals.get(wing.leader.key, 1))


def _rounds_left(theater: Theater) -> int:
    numbers = theater.numbers
    daylight = 0 if theater.is_night else numbers("day.dusk.hours") * HOUR - theater.minute % MINUTES_A_DAY
    return min(numbers.whole("count.rounds.number"), ceil(daylight / HOUR / numbers("day.round.hours")))


def _arrival(theater: Theater, formation: Formation, field: Hex) -> int | None:
    """Under its present orders, which must leave it on the field or next to it."""
    column = formation.column
    if formation.engaged or (hex_at(column.route[-1]) if column.route else formation.place).distance(field) > 1:
        return None
    if hours.can_fight(theater, formation) and formation.place.distance(field) <= 1:
        return 0
    if not (forecast := planner.forecast(theater, formation)):
        return None
    wait = max(forecast.assembled, column.busy_until) - theater.minute
    return 1 + ceil(wait / HOUR / theater.numbers("day.round.hours"))


def _wing(theater: Theater, leader: Formation, enemy: Formation, rounds: int) -> Wing:
    chart, friends = theater.chart, [each for each in theater.formations if each.camp == leader.camp]
    arrivals = {each.key: _arrival(theater, each, leader.place) for each in friends}
    behind = [
        place
        for place in leader.place.within(2)
        if chart.grid.holds(place)
        and not (travel.obstacle(chart, place) or theater.enemies_within(leader.camp, place, 0))
    ]
    rear = max(
        behind,
        key=lambda place: (min(3, place.distance(enemy.place)), chart.has_road(place), -place.distance(leader.place)),
        default=leader.place,
    )
    in_time = {key: number for key, number in arrivals.items() if number is not None and number <= rounds}
    return Wing(leader.place, rear, in_time, leader)


def _ground(theater: Theater, place: Hex) -> str:
    chart = theater.chart
    if place.label in chart.towns:
        return "village"
    return "river" if chart.has_river(place) else GROUND_OF_TERRAIN.get(chart.terrain_at(place), "open")


def encounters(theater: Theater) -> Iterator[Encounter]:
    """Whoever has stood there longer defends."""

    def unreadiness(pair: tuple[Formation, Formation]) -> int:
        return sum(each.is_artillery or not hours.can_fight(theater, each) for each in pair)

    rounds, taken = _rounds_left(theater), set[str]()
    for one, other in sorted(hours.contacts(theater), key=unreadiness):
        if one.engaged or other.engaged or one.key in taken or other.key in taken:
            continue
        wings = _wing(theater, one, other, rounds), _wing(theater, other, one, rounds)
        for wing in wings:
            taken |= {*wing.arrivals, *(each.key for each in theater.formations if each.place == wing.field)}
        longer = max(wings, key=lambda wing: wing.leader.column.idle)
        defender = longer if abs(one.column.idle - other.column.idle) >= HOUR else None
        yield Encounter(wings, rounds, defender, _ground(theater, defender.field) if defender else "open")
