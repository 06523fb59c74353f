"""Enemies in contact: who can fight now, who would come up during the day, and on what ground."""

from collections.abc import Iterator
from math import ceil
from typing import Literal, NamedTuple

from rulesets.core.calendar import HOUR, MINUTES_A_DAY
from rulesets.core.hexes import Hex
from rulesets.divisions.campaign import hours, planner, travel
from rulesets.divisions.campaign.state import Formation, Theater, hex_at

FALL_BACK_HEXES = 2
GROUND_OF_TERRAIN = {"forest": "wood", "jungle": "wood", "hills": "hill", "mountains": "hill", "urban": "village"}


class Wing(NamedTuple):
    """One camp's part in an encounter."""

    field: Hex
    rear: Hex
    arrivals: dict[str, int]
    """The round in which each division arrives: 0 for those that are there from the start."""
    leader: Formation


class Hindrance(NamedTuple):
    """Why a battle cannot begin."""

    cause: Literal["busy", "artillery", "strung-out", "night"]
    formation: Formation


class Encounter(NamedTuple):
    wings: tuple[Wing, Wing]
    rounds: int
    """The rounds left until night. There are none in the night."""
    defender: Wing | None
    ground: str
    hindrance: Hindrance | None


def _hindrance(theater: Theater, pair: tuple[Formation, Formation]) -> Hindrance | None:
    for each in pair:
        if hours.is_busy(theater, each):
            return Hindrance("busy", each)
        if each.is_artillery:
            return Hindrance("artillery", each)
    if all(each.column.tail for each in pair):
        return Hindrance("strung-out", max(pair, key=lambda each: (each.column.assemble, not each.column.route)))
    return Hindrance("night", pair[0]) if theater.is_night else None


def _rounds_left(theater: Theater) -> int:
    numbers = theater.numbers
    daylight = 0 if theater.is_night else numbers("day.dusk.hours") * HOUR - theater.minute % MINUTES_A_DAY
    return min(numbers.whole("count.rounds.number"), ceil(daylight / HOUR / numbers("day.round.hours")))


def _arrival(theater: Theater, formation: Formation, field: Hex) -> int | None:
    """Return the round in which a division would reach the field under its present orders.

    Return None unless those orders leave it on the field or next to it.
    """
    column = formation.column
    if formation.engaged or (hex_at(column.route[-1]) if column.route else formation.place).distance(field) > 1:
        return None
    if hours.can_fight(theater, formation) and formation.place.distance(field) <= 1:
        return 0
    if not (forecast := planner.forecast(theater, formation)):
        return None
    wait = max(forecast.assembled, column.busy_until) - theater.minute
    return 1 + ceil(wait / HOUR / theater.numbers("day.round.hours"))


def _rear(theater: Theater, leader: Formation, enemy: Formation, *, guns: bool) -> Hex:
    """Choose where a beaten side falls back: as far from the enemy as a march of two hexes takes it."""
    hex_map = theater.hex_map

    def is_open(place: Hex) -> bool:
        return hex_map.grid.holds(place) and not (
            travel.obstacle(hex_map, place, guns=guns) or theater.enemies_within(leader.camp, place, 0)
        )

    reached = {leader.place}
    for _step in range(FALL_BACK_HEXES):
        reached |= {there for here in reached for there in here.neighbors() if is_open(there)}
    return max(
        sorted(reached),
        key=lambda place: (min(3, place.distance(enemy.place)), hex_map.has_road(place), -place.distance(leader.place)),
    )


def _wing(theater: Theater, leader: Formation, enemy: Formation, rounds: int, taken: set[str]) -> Wing:
    def arrival(formation: Formation) -> int | None:
        # Whoever is in the contested hex is drawn in, whatever its orders. A column on the road is caught as it is.
        is_there = formation.place == leader.place and not hours.is_busy(theater, formation)
        if is_there and (leader.column.tail or not formation.column.tail):
            return 0
        return _arrival(theater, formation, leader.place)

    friends = [each for each in theater.formations if each.camp == leader.camp and each.key not in taken]
    in_time = {each.key: number for each in friends if (number := arrival(each)) is not None and number <= rounds}
    guns = any(each.is_artillery for each in friends if each.key in in_time)
    return Wing(leader.place, _rear(theater, leader, enemy, guns=guns), in_time, leader)


def _ground(theater: Theater, place: Hex) -> str:
    hex_map = theater.hex_map
    if place.label in hex_map.towns:
        return "village"
    return "river" if hex_map.has_river(place) else GROUND_OF_TERRAIN.get(hex_map.terrain_at(place), "open")


def _defender(wings: tuple[Wing, Wing]) -> Wing | None:
    """Choose the side that is caught on the road, or else the one that has stood there an hour longer."""
    if caught := [wing for wing in wings if wing.leader.column.tail]:
        return caught[0]
    newer, longer = sorted(wings, key=lambda wing: wing.leader.column.idle)
    return longer if longer.leader.column.idle - newer.leader.column.idle >= HOUR else None


def encounters(theater: Theater) -> Iterator[Encounter]:
    """Group the enemies in contact into battles, so that no division is in two."""

    def priority(pair: tuple[Formation, Formation]) -> tuple[bool, int]:
        hindrance = _hindrance(theater, pair)
        is_hindered = bool(hindrance and hindrance.cause != "night")
        return is_hindered, sum(each.is_artillery or not hours.can_fight(theater, each) for each in pair)

    rounds = _rounds_left(theater)
    taken = set[str]()
    for one, other in sorted(hours.contacts(theater), key=priority):
        if one.engaged or other.engaged or one.key in taken or other.key in taken:
            continue
        wings = _wing(theater, one, other, rounds, taken), _wing(theater, other, one, rounds, taken)
        for wing in wings:
            taken |= {*wing.arrivals, *(each.key for each in theater.formations if each.place == wing.field)}
        defender = _defender(wings)
        ground = _ground(theater, defender.field) if defender else "open"
        yield Encounter(wings, rounds, defender, ground, _hindrance(theater, (one, other)))
