"""The campaign's dates. Days are counted from 0, and shown from 1."""

from typing import NamedTuple

from rulesets.core.months import Calendar, CalendarDay
from rulesets.core.periods import BY_MONTHS, Period
from rulesets.core.periods import DAYS_A_WEEK as DAYS_A_WEEK
from rulesets.core.text import Refusal, Text, phrase

HOUR = 60
MINUTES_A_DAY = 24 * HOUR


def clock(minute: float) -> str:
    """Format a count of minutes as a time of day, such as 07:30."""
    return "{:02}:{:02}".format(*divmod(round(minute) % MINUTES_A_DAY, HOUR))


class Date(NamedTuple):
    day: int
    periods: tuple[Period, ...] = (Period(),)

    def __repr__(self) -> str:
        return f"Date({self.day})"

    @property
    def period(self) -> Period:
        return next((each for each in reversed(self.periods) if each.since <= self.day), self.periods[0])

    @property
    def calendar(self) -> Calendar | None:
        return self.period.calendar

    @property
    def in_calendar(self) -> CalendarDay | None:
        """Return this day's year, month and day, if it has a calendar."""
        period = self.period
        return period.calendar.day_at(self.day + period.offset) if period.calendar else None

    @property
    def follows_months(self) -> bool:
        return self.period.weeks == BY_MONTHS

    @property
    def days_a_turn(self) -> int:
        """Return the length of a whole turn: so many weeks, or the present month."""
        if self.follows_months and self.calendar and (date := self.in_calendar):
            return self.calendar.month_lengths(date.year)[date.month - 1]
        return DAYS_A_WEEK * self.period.weeks

    @property
    def turn(self) -> int:
        """Return the number of the present turn, from 1."""
        return self.period.turn_of(self.day)

    def first_day_of(self, turn: int) -> int:
        """Return the day on which this turn begins."""
        return next((each.first_day_of(turn) for each in reversed(self.periods) if each.turn < turn), 0)

    @property
    def day_of_turn(self) -> int:
        return self.day - self.first_day_of(self.turn)

    @property
    def days_to_turn(self) -> int:
        """Return the days until the next turn opens."""
        return self.first_day_of(self.turn + 1) - self.day

    @property
    def ends_week(self) -> bool:
        return (self.day + 1) % DAYS_A_WEEK == 0

    @property
    def ends_turn(self) -> bool:
        return self.days_to_turn == 1

    @property
    def days_to_upkeep(self) -> int:
        return DAYS_A_WEEK - self.day % DAYS_A_WEEK

    @property
    def words(self) -> Text:
        if self.calendar and (date := self.in_calendar):
            return self.calendar.words(date)
        week, day = divmod(self.day_of_turn, DAYS_A_WEEK)
        return phrase("Turn {turn}, week {week}, day {day}", turn=self.turn, week=week + 1, day=day + 1)

    @property
    def turn_words(self) -> Text:
        """Name the present turn: by its month if turns follow months, and else by its number."""
        if self.follows_months and self.calendar and (date := self.in_calendar):
            return self.calendar.month_words(date)
        return phrase("Turn {turn}", turn=self.turn)

    def at(self, minute: int) -> Text:
        """Word this date together with a time of day."""
        return phrase("{date}, {time}", date=self.words, time=clock(minute))

    def after(self, days: int) -> "Date":
        return self._replace(day=self.day + days)

    def find(self, date: CalendarDay) -> "Date":
        """Return the day that has this date in the present calendar, or raise a Refusal if there is none."""
        period = self.period
        assert period.calendar
        period.calendar.require_day(date)
        found = self._replace(day=period.calendar.ordinal(date) - period.offset)
        if found.day < 0 or (found.calendar, found.period.offset) != (period.calendar, period.offset):
            raise Refusal(phrase("{date} is before this calendar began.", date=period.calendar.words(date)), "day")
        return found

    def find_in_turn(self, turn: int, week: int, day: int) -> "Date":
        """Return a day of a week of a turn, all counted from 1, or raise a Refusal if the turn is shorter."""
        found = self._replace(day=self.first_day_of(turn) + (week - 1) * DAYS_A_WEEK + day - 1)
        if found.turn != turn:
            last = self._replace(day=self.first_day_of(turn + 1) - 1)
            raise Refusal(phrase("That turn ends sooner: {date}.", date=last.words), "week")
        return found

    def with_weeks_a_turn(self, weeks: int) -> "Date":
        """Return today under a new length of turn, or `BY_MONTHS`, with every date up to today unchanged."""
        return self._changed(weeks, self.calendar, self.period.offset)

    def with_calendar(self, calendar: Calendar, today: CalendarDay, weeks: int = BY_MONTHS) -> "Date":
        """Return today as this day of a new calendar, with every earlier date unchanged."""
        calendar.check()
        calendar.require_day(today)
        return self._changed(weeks, calendar, calendar.ordinal(today) - self.day)

    def without_calendar(self, weeks: int) -> "Date":
        """Return today counted in turns and weeks again, with every earlier date unchanged."""
        return self._changed(weeks, None, 0)

    def _changed(self, weeks: int, calendar: Calendar | None, offset: int) -> "Date":
        """Begin a period today. The present turn keeps its number and its first day, and takes the new length."""
        old = self.period
        if (weeks, calendar, offset) == (old.weeks, old.calendar, old.offset) and old is self.periods[-1]:
            return self
        if weeks == BY_MONTHS:
            assert calendar
            next_turn = calendar.start_of_month(calendar.months_before(self.day + offset) + 1) - offset
        else:
            # A turn that is already too long ends with the present week, and one that began mid-week on a pay day.
            last = self.after(max(0, DAYS_A_WEEK * weeks - self.day_of_turn - 1))
            next_turn = last.day + last.days_to_upkeep
        past = (each for each in self.periods if each.since < self.day)
        return Date(self.day, (*past, Period(self.day, self.turn, next_turn, weeks, calendar, offset)))
