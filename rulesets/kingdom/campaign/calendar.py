"""Days are counted from 0, and shown from 1."""

from typing import NamedTuple

from rulesets.words import Text
from rulesets.words import phrase as _

HOUR = 60
MINUTES_A_DAY = 24 * HOUR
DAYS_A_WEEK = 7


def clock(minute: float) -> str:
    return "{:02}:{:02}".format(*divmod(round(minute) % MINUTES_A_DAY, HOUR))


class Date(NamedTuple):
    day: int
    weeks_a_turn: int = 4

    @property
    def days_a_turn(self) -> int:
        return DAYS_A_WEEK * self.weeks_a_turn

    @property
    def turn(self) -> int:
        return self.day // self.days_a_turn + 1

    @property
    def ends_week(self) -> bool:
        return (self.day + 1) % DAYS_A_WEEK == 0

    @property
    def ends_turn(self) -> bool:
        return (self.day + 1) % self.days_a_turn == 0

    @property
    def days_to_upkeep(self) -> int:
        return DAYS_A_WEEK - self.day % DAYS_A_WEEK

    @property
    def words(self) -> Text:
        week, day = divmod(self.day % self.days_a_turn, DAYS_A_WEEK)
        return _("Turn {turn}, week {week}, day {day}", turn=self.turn, week=week + 1, day=day + 1)

    def at(self, minute: int) -> Text:
        """With the time of day."""
        return _("{date}, {time}", date=self.words, time=clock(minute))

    def after(self, days: int) -> "Date":
        return Date(self.day + days, self.weeks_a_turn)
