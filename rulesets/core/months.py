"""A calendar of named months. Its days are numbered by an ordinal, which is 0 on the first day of year 0."""

import unicodedata
from math import lcm
from typing import NamedTuple

from msgspec import Struct

from rulesets.core.limits import require_at_most
from rulesets.core.text import Bilingual, Refusal, Text, phrase, require_between

MOST_MONTHS = 60
LONGEST_MONTH = 366
LONGEST_NAME = 40
LAST_YEAR = 99_999
RAREST_LEAP = 1_000


class Month(Struct, frozen=True):
    name: Bilingual
    days: int


class CalendarDay(NamedTuple):
    """A day as people write it. Months and days count from 1."""

    year: int
    month: int
    day: int


class Calendar(Struct, frozen=True, omit_defaults=True):
    months: tuple[Month, ...]
    era: str = ""
    leap_every: int = 0
    """A year that this divides has a leap day. With 0, none has."""
    leap_month: int = 1
    skips_centuries: bool = False
    """Whether a year that 100 divides has no leap day, unless 400 does too."""

    def _leap_days_before(self, year: int) -> int:
        if not self.leap_every:
            return 0
        every, centuries, kept = (-(-year // lcm(self.leap_every, cycle)) for cycle in (1, 100, 400))
        return every - centuries + kept if self.skips_centuries else every

    def _new_year(self, year: int) -> int:
        return year * sum(month.days for month in self.months) + self._leap_days_before(year)

    def month_lengths(self, year: int) -> list[int]:
        lengths = [month.days for month in self.months]
        lengths[self.leap_month - 1] += self._leap_days_before(year + 1) - self._leap_days_before(year)
        return lengths

    def ordinal(self, date: CalendarDay) -> int:
        return self._new_year(date.year) + sum(self.month_lengths(date.year)[: date.month - 1]) + date.day - 1

    def day_at(self, ordinal: int) -> CalendarDay:
        cycle = 400 * max(1, self.leap_every)
        # The mean length of a year puts this within a year or two.
        year = ordinal * cycle // self._new_year(cycle)
        while self._new_year(year) > ordinal:
            year -= 1
        while self._new_year(year + 1) <= ordinal:
            year += 1
        day = ordinal - self._new_year(year)
        lengths = self.month_lengths(year)
        month = 0
        while day >= lengths[month]:
            day -= lengths[month]
            month += 1
        return CalendarDay(year, month + 1, day + 1)

    def months_before(self, ordinal: int) -> int:
        """Count the whole months from year 0 to this day."""
        date = self.day_at(ordinal)
        return date.year * len(self.months) + date.month - 1

    def start_of_month(self, months_before: int) -> int:
        """Return the ordinal of the day that follows so many whole months."""
        year, month = divmod(months_before, len(self.months))
        return self.ordinal(CalendarDay(year, month + 1, 1))

    def month_words(self, date: CalendarDay) -> Text:
        return phrase("{month} {year}", month=self.months[date.month - 1].name, year=date.year)

    def words(self, date: CalendarDay) -> Text:
        month = self.month_words(date)
        # French writes the first of a month differently.
        return phrase("1 {month}", month=month) if date.day == 1 else phrase("{day} {month}", day=date.day, month=month)

    def find_month(self, typed: str, field: str = "") -> int:
        """Return the number of the month that has this name, in either language, or this number."""
        for number, month in enumerate(self.months, 1):
            if _folded(typed) in _spellings(month):
                return number
        if typed in map(str, range(1, len(self.months) + 1)):
            return int(typed)
        names = tuple(month.name for month in self.months)
        raise Refusal(phrase("No month is called “{name}”. The months are: {names}.", name=typed, names=names), field)

    def require_day(self, date: CalendarDay) -> None:
        """Raise a Refusal unless the calendar has this day."""
        require_between(date.year, -LAST_YEAR, LAST_YEAR, phrase("Year"), "year")
        require_between(date.month, 1, len(self.months), phrase("Month"), "month")
        days = self.month_lengths(date.year)[date.month - 1]
        if not 1 <= date.day <= days:
            reason = phrase(
                "{month} has no day {day}: its last is day {last}.",
                month=self.month_words(date),
                day=date.day,
                last=days,
            )
            raise Refusal(reason, "day")

    def check(self) -> None:
        """Raise a Refusal if the calendar cannot be used."""
        require_between(len(self.months), 1, MOST_MONTHS, phrase("The number of months"), "months")
        taken: set[str] = set()
        for month in self.months:
            longest = max(len(month.name.en), len(month.name.fr))
            require_at_most(longest, LONGEST_NAME, phrase("characters in a month’s name"), "months")
            require_between(month.days, 1, LONGEST_MONTH, phrase("The days of {month}", month=month.name), "months")
            if taken & _spellings(month):
                raise Refusal(phrase("Two months are called “{name}”.", name=month.name), "months")
            taken |= _spellings(month)
        require_between(self.leap_every, 0, RAREST_LEAP, phrase("Years between leap days"), "leap_every")
        require_between(self.leap_month, 1, len(self.months), phrase("Month"), "leap_month")


def _folded(name: str) -> str:
    return "".join(each for each in unicodedata.normalize("NFD", name.casefold()) if not unicodedata.combining(each))


def _spellings(month: Month) -> set[str]:
    return {_folded(name) for name in (month.name.en, month.name.fr) if name}
