"""How days are named and grouped in turns. A change begins a new period, so that earlier days keep their dates."""

from collections.abc import Sequence
from itertools import pairwise

from msgspec import Struct

from rulesets.core.months import Calendar
from rulesets.core.text import Refusal, Text, phrase, require_between

DAYS_A_WEEK = 7
LONGEST_TURN = 52
BY_MONTHS = 0
"""The `weeks` of a period whose turns follow its calendar's months."""


class Period(Struct, frozen=True):
    since: int = 0
    turn: int = 1
    """The turn that the day `since` is in. It may have opened in an earlier period."""
    next_turn: int = 4 * DAYS_A_WEEK
    """The day on which the turn after that one opens."""
    weeks: int = 4
    calendar: Calendar | None = None
    offset: int = 0
    """What is added to a day of the campaign to get its ordinal in the calendar."""

    def turn_of(self, day: int) -> int:
        if day < self.next_turn:
            return self.turn
        if self.calendar and self.weeks == BY_MONTHS:
            months = self.calendar.months_before
            return self.turn + 1 + months(day + self.offset) - months(self.next_turn + self.offset)
        return self.turn + 1 + (day - self.next_turn) // (DAYS_A_WEEK * self.weeks)

    def first_day_of(self, turn: int) -> int:
        """Return the day on which a turn after the period's first one opens."""
        later = turn - self.turn - 1
        if self.calendar and self.weeks == BY_MONTHS:
            month = self.calendar.months_before(self.next_turn + self.offset) + later
            return self.calendar.start_of_month(month) - self.offset
        return self.next_turn + later * DAYS_A_WEEK * self.weeks


def periods_of_weeks(weeks: int, past_turns: Sequence[int] = ()) -> tuple[Period, ...]:
    """Return the periods of a campaign with no calendar, whose first turns lasted `past_turns` weeks each."""
    periods: list[Period] = []
    day = 0
    for turn, length in enumerate((*past_turns, weeks), 1):
        if not periods or periods[-1].weeks != length:
            periods.append(Period(day, turn, day + DAYS_A_WEEK * length, length))
        day += DAYS_A_WEEK * length
    return tuple(periods)


def check_periods(periods: Sequence[Period]) -> None:
    """Raise a Refusal unless these periods give every day one date and one turn."""
    for period in periods:
        if period.calendar:
            period.calendar.check()
        require_between(period.weeks, BY_MONTHS if period.calendar else 1, LONGEST_TURN, phrase("Weeks in a turn"))
    if (
        (periods[0].since, periods[0].turn) != (0, 1)
        or any(period.next_turn <= period.since for period in periods)
        or any(new.since <= old.since or new.turn != old.turn_of(new.since) for old, new in pairwise(periods))
    ):
        raise Refusal(phrase("The calendar’s periods do not follow one another."))


def describe_calendar(periods: Sequence[Period]) -> list[Text]:
    """Describe the latest calendar, item by item, for the chronicle."""
    if not periods or not (calendar := periods[-1].calendar):
        return []
    last = periods[-1]
    first = next(each for each in periods if (each.calendar, each.offset) == (calendar, last.offset))
    items: list[Text] = [phrase("from {date}", date=calendar.words(calendar.day_at(first.since + first.offset)))]
    if calendar.era:
        items.append(calendar.era)
    if last.weeks == BY_MONTHS:
        items.append(phrase("turns follow months"))
    if calendar.leap_every:
        month = calendar.months[calendar.leap_month - 1].name
        items.append(phrase("a leap day in {month}, one year in {years}", month=month, years=calendar.leap_every))
    if calendar.skips_centuries:
        items.append(phrase("no leap day in 3 century years out of 4"))
    return items + [phrase("{entry} ({value})", entry=month.name, value=month.days) for month in calendar.months]
