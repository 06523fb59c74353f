"""The campaign's calendar. Days are counted from 0, and shown from 1."""

from bisect import bisect_right
from itertools import accumulate, pairwise
from typing import NamedTuple

from rulesets.core.text import Text, phrase

HOUR = 60
MINUTES_A_DAY = 24 * HOUR
DAYS_A_WEEK = 7


def clock(minute: float) -> str:
    """Format a count of minutes as a time of day, such as 07:30."""
    return "{:02}:{:02}".format(*divmod(round(minute) % MINUTES_A_DAY, HOUR))


class Date(NamedTuple):
    day: int
    weeks_a_turn: int = 4
    past_turns: tuple[int, ...] = ()
    """The length in weeks of each of the first turns, from before `weeks_a_turn` was last changed."""

    @property
    def days_a_turn(self) -> int:
        return DAYS_A_WEEK * self.weeks_a_turn

    @property
    def turn(self) -> int:
        """Return the number of the present turn, from 1."""
        ends = list(accumulate(self.past_turns, initial=0))
        week = self.day // DAYS_A_WEEK
        return bisect_right(ends, week) + max(0, week - ends[-1]) // self.weeks_a_turn

    def first_day_of(self, turn: int) -> int:
        """Return the day on which this turn begins."""
        past = self.past_turns[: turn - 1]
        return DAYS_A_WEEK * (sum(past) + (turn - 1 - len(past)) * self.weeks_a_turn)

    @property
    def day_of_turn(self) -> int:
        return self.day - self.first_day_of(self.turn)

    @property
    def ends_week(self) -> bool:
        return (self.day + 1) % DAYS_A_WEEK == 0

    @property
    def ends_turn(self) -> bool:
        return self.after(1).day_of_turn == 0

    @property
    def days_to_upkeep(self) -> int:
        return DAYS_A_WEEK - self.day % DAYS_A_WEEK

    @property
    def words(self) -> Text:
        week, day = divmod(self.day_of_turn, DAYS_A_WEEK)
        return phrase("Turn {turn}, week {week}, day {day}", turn=self.turn, week=week + 1, day=day + 1)

    def at(self, minute: int) -> Text:
        """Word this date together with a time of day."""
        return phrase("{date}, {time}", date=self.words, time=clock(minute))

    def after(self, days: int) -> "Date":
        return self._replace(day=self.day + days)

    def with_weeks_a_turn(self, weeks: int) -> "Date":
        """Return today under a new length of turn, with every date up to today unchanged.

        The present turn takes the new length. If it is already longer than that, it ends with the present week.
        """
        starts = map(self.first_day_of, range(1, self.turn + 1))
        past = [(end - start) // DAYS_A_WEEK for start, end in pairwise(starts)]
        weeks_begun = self.day_of_turn // DAYS_A_WEEK + 1
        if weeks_begun > weeks:
            past.append(weeks_begun)
        return Date(self.day, weeks, tuple(past))
