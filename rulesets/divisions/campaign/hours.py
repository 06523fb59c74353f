"""An hour of the campaign, a few minutes at a time, so that nobody slips past anybody."""

from collections.abc import Iterator
from typing import NamedTuple

from rulesets.core.calendar import HOUR, clock
from rulesets.divisions.campaign import couriers, marches, scouting
from rulesets.divisions.campaign.state import Formation, Theater

TICK = 5
"""The minutes in one step of the clock."""


class Alarms(NamedTuple):
    """Why the umpire may want the clock stopped."""

    contact: bool
    """Whether enemies have met, or it is day and they are now ready to fight."""
    news: bool
    """Whether a report of the enemy has reached a headquarters."""


def contacts(theater: Theater) -> Iterator[tuple[Formation, Formation]]:
    """Yield each pair of enemies that are in one hex, or in two that touch."""
    for number, one in enumerate(theater.formations):
        for other in theater.formations[number + 1 :]:
            if one.camp != other.camp and one.place.distance(other.place) <= 1:
                yield one, other


def can_fight(theater: Theater, formation: Formation) -> bool:
    """Say whether a division is assembled, and not busy with a battle."""
    return not (formation.column.tail or is_busy(theater, formation))


def is_busy(theater: Theater, formation: Formation) -> bool:
    return formation.engaged or theater.minute < formation.column.busy_until


def _note_chances_of_battle(theater: Theater) -> bool:
    """Record which enemies in contact could fight, and say whether any chance of it is new.

    A chance that arises in the night is left unrecorded, so that it is new at dawn.
    """
    facing: dict[str, dict[str, int]] = {each.key: {} for each in theater.formations}
    is_new = False
    for one, other in contacts(theater):
        if not (is_busy(theater, one) or is_busy(theater, other)):
            assembled = can_fight(theater, one) + can_fight(theater, other)
            known = one.column.facing.get(other.key, 0)
            facing[one.key][other.key] = min(assembled, known) if theater.is_night else assembled
            is_new |= facing[one.key][other.key] > known
    for each in theater.formations:
        each.column.facing = facing[each.key]
    return is_new


def pass_hour(theater: Theater) -> Alarms:
    """Play one hour, and return the reasons why the umpire may want to stop there."""
    events_before = len(theater.events)
    met = False
    _note_chances_of_battle(theater)
    for _tick in range(HOUR // TICK):
        met |= _pass_tick(theater)
    kinds = {event.kind for event in theater.events[events_before:]}
    is_ready = _note_chances_of_battle(theater)
    return Alarms(met or is_ready, not kinds.isdisjoint(("report-sighting", "report-screen", "report-patrol")))


def _presses_on(theater: Theater, formation: Formation) -> bool:
    return not is_busy(theater, formation) and marches.is_blocked(theater, formation)


def _pass_tick(theater: Theater) -> bool:
    """Play one tick of marching, scouting and mail, and say whether contact with an enemy stopped anyone."""
    touching = {(one.key, other.key) for one, other in contacts(theater)}
    places = {each.key: each.place for each in theater.formations}
    # A column that follows an enemy moves after it, and so finds its hex empty if it has just left.
    in_turn = sorted(theater.formations, key=lambda each: marches.room_ahead(theater, each) is not None)
    for formation, company in [(each, theater.company_of(each)) for each in in_turn]:
        reached = marches.advance(theater, formation, company, TICK)
        for kind, minute in (("column-arrived", reached.arrived), ("assembled", reached.assembled)):
            if minute is not None:
                theater.tell(kind, formation, time=clock(minute))
    theater.minute += TICK
    # Troops who are already in contact may draw off, but not push on through the enemy.
    fresh = [each for one, other in contacts(theater) if (one.key, other.key) not in touching for each in (one, other)]
    pressing = [each for each in theater.formations if _presses_on(theater, each)]
    stopped = {each.key: each for each in (*fresh, *pressing)}
    for formation in stopped.values():
        if formation.column.route or places[formation.key] != formation.place:
            marches.interrupt(theater, formation, "enemy")
        else:
            formation.column.assemble = True
    for formation in theater.formations:
        scouting.ride_patrols(theater, formation, TICK)
        scouting.keep_watch(theater, formation)
    couriers.deliver(theater)
    return bool(stopped)
