"""An hour of the campaign, a few minutes at a time, so that nobody slips past anybody."""

from collections.abc import Iterator
from typing import NamedTuple

from rulesets.divisions.campaign import couriers, marches, scouting
from rulesets.divisions.campaign.state import Formation, Theater
from rulesets.kingdom.campaign.calendar import HOUR, clock

TICK = 5


class Alarms(NamedTuple):
    """Why the umpire may want the clock stopped."""

    contact: bool
    """Enemies have met, or are now ready to fight."""
    news: bool
    """A report of the enemy has reached a headquarters."""


def contacts(theater: Theater) -> Iterator[tuple[Formation, Formation]]:
    """Enemies in one hex, or in two that touch."""
    for number, one in enumerate(theater.formations):
        for other in theater.formations[number + 1 :]:
            if one.camp != other.camp and one.place.distance(other.place) <= 1:
                yield one, other


def can_fight(theater: Theater, formation: Formation) -> bool:
    return not (formation.column.tail or formation.engaged or theater.minute < formation.column.busy_until)


def _pairs(theater: Theater, *, ready: bool = False) -> set[tuple[str, str]]:
    found = (pair for pair in contacts(theater) if not ready or all(can_fight(theater, each) for each in pair))
    return {(one.key, other.key) for one, other in found}


def pass_hour(theater: Theater) -> Alarms:
    told, ready, met = len(theater.events), _pairs(theater, ready=True), False
    for _tick in range(HOUR // TICK):
        met |= _tick_on(theater)
    kinds = {event.kind for event in theater.events[told:]}
    is_ready = bool(_pairs(theater, ready=True) - ready)
    return Alarms(met or is_ready, not kinds.isdisjoint(("report-sighting", "report-screen", "report-patrol")))


def _tick_on(theater: Theater) -> bool:
    touching, places = _pairs(theater), {each.key: each.place for each in theater.formations}
    companies = [theater.company_of(each) for each in theater.formations]
    for formation, company in zip(theater.formations, companies, strict=True):
        reached = marches.advance(theater, formation, company, TICK)
        for kind, minute in (("column-arrived", reached.arrived), ("assembled", reached.assembled)):
            if minute is not None:
                theater.tell(kind, formation, time=clock(minute))
    theater.minute += TICK
    # Troops who are already in contact may draw off, but not push on through the enemy.
    fresh = [
        (one, other)
        for one, other in contacts(theater)
        if (one.key, other.key) not in touching or (one.place == other.place and places[one.key] != places[other.key])
    ]
    for formation in {each.key: each for pair in fresh for each in pair}.values():
        if formation.column.route or places[formation.key] != formation.place:
            theater.tell("contact", formation)
        formation.column.halt()
    for formation in theater.formations:
        scouting.ride_patrols(theater, formation, TICK)
        scouting.keep_watch(theater, formation)
    couriers.deliver(theater)
    return bool(fresh)
