"""A forecast of what an advance will do on the map. No die bears on movement, so the forecast is exact."""

from typing import NamedTuple

import msgspec

from armies.models import Army
from armies.payroll.day import LoadedDay
from campaigns.access import Seat
from campaigns.models import Passage
from rulesets.core.calendar import HOUR, MINUTES_A_DAY
from rulesets.core.events import Event
from rulesets.core.text import Text
from rulesets.divisions.campaign.hours import pass_hour
from theater.chronicle.formatting import Day, EntryFormatter
from theater.map import words
from theater.map.columns import LoadedDivisions
from theater.map.marches import LoadedMarches
from theater.models import Map

FORECAST_HOURS = 72


class Movements(NamedTuple):
    days: list[Day]
    ends: list[tuple[str, Text]]
    """Each force that moves, and how it will stand."""
    news_at: Text
    is_partial: bool
    halts_at: int | None


def movements(seat: Seat, midnights: int, hours: int) -> Movements | None:
    """Run an advance's marches without saving, and return what happens, or None if nothing is moving."""
    campaign = seat.campaign
    if not ((hours or Army.standing(campaign).exclude(march={}).exists()) and (found := Map.of(campaign))):
        return None
    loaded = LoadedDay(campaign)
    columns = LoadedDivisions(found, if_any_placed=not hours)
    marches = LoadedMarches(loaded, found.hex_map)
    theater = columns.theater
    passages = []
    moving = [each for each in marches.marchers.values() if each.march.route]
    if hours:
        step = HOUR
        steps = min(hours, FORECAST_HOURS)
    else:
        step = MINUTES_A_DAY
        steps = midnights if moving else 0
    minute = campaign.minute
    halted = False
    news_at = None
    while steps and not halted:
        events: list[Event] = []
        theater.events = loaded.today.events = events
        if hours:
            halted, news = pass_hour(theater)
            news_at = news_at or (theater.minute if news else None)
        if not hours or not (minute + step) % MINUTES_A_DAY:
            halted |= marches.pass_day()
        notable = [each for each in events if each.kind != "marched"]
        passages.append(Passage(minute=minute, events=msgspec.to_builtins(notable), names=loaded.names | columns.names))
        minute += step
        steps -= 1
    ends = [(loaded.names[each.force.key], marches.hex_map.name_of(each.place.label)) for each in moving]
    ends += [
        (
            each.name,
            (theater.hex_map.name_of(each.place.label), words.activity(theater, each), each.condition(theater.numbers)),
        )
        for each in theater.formations
    ]
    return Movements(
        EntryFormatter(seat).days(passages),
        ends,
        campaign.words_for(news_at) if news_at else "",
        hours > FORECAST_HOURS and not halted,
        minute if halted else None,
    )
