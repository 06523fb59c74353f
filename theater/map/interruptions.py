"""Notices to a player that one of their forces has stopped against its orders."""

from collections.abc import Iterator

import msgspec
from django.db.models import Q

from armies.models import Army, Division
from campaigns.access import Seat
from rulesets.core.hex_map import Interruption
from rulesets.core.text import Text, phrase
from rulesets.kingdom.campaign.marching import March
from theater.map import orders, words
from theater.models import Map


def _known(seat: Seat) -> Iterator[tuple[Army | Division, Interruption, Text]]:
    """Yield each of the player's interrupted forces that has had no order or battle since, with the date."""
    campaign = seat.campaign
    own = seat.viewer.own
    idle = Q(retired=False, key__in=own, engaged=False)
    for army in campaign.army_set.filter(idle, status__in=Army.STANDING, march__has_key="interruption"):
        if stop := msgspec.convert(army.march, March).interruption:
            date = campaign.date_at(stop.minute)
            # An army marches at the end of its day, so a battle on that same day came before.
            if army.fought_on is None or army.fought_on <= date.day:
                yield army, stop, date.words
    for division in Division.standing(campaign).select_related(None).filter(idle, column__has_key="interruption"):
        stop = division.on_the_road.interruption
        if stop and (stop.reported <= campaign.minute or orders.is_with(seat, division.key)):
            yield division, stop, words.moment(campaign, stop.minute)


def notices(seat: Seat) -> list[Text]:
    """Describe the interruptions of a player's own forces. No enemy is named, since the fog of war decides that."""
    stopped = [] if seat.is_gm else list(_known(seat))
    of_map = Map.of(seat.campaign) if stopped else None
    hex_map = of_map.hex_map if of_map and of_map.is_shown else None
    found: list[Text] = []
    for force, stop, when in stopped:
        place, goal = (hex_map.name_of(label) if hex_map else label for label in (force.place, stop.goal))
        facts = {"army": force.name, "place": place, "when": when}
        if stop.cause == "barred":
            notice = phrase("{when}: {army} found its way barred at {place}.", **facts)
        else:
            notice = phrase("{when}: {army} met an enemy at {place}.", **facts)
        if stop.goal:
            notice = phrase(
                "{event} Its march to {goal} is halted until you give a new order.", event=notice, goal=goal
            )
        found.append(notice)
    return found
