"""The calendars that a GM can start from. docs/credits.md credits Golarion's."""

from typing import NamedTuple

from rulesets.core.month_lists import read_months
from rulesets.core.months import Calendar, CalendarDay
from rulesets.core.text import Text, phrase

COMMON_MONTHS = read_months("""
    January / janvier, 31
    February / février, 28
    March / mars, 31
    April / avril, 30
    May / mai, 31
    June / juin, 30
    July / juillet, 31
    August / août, 31
    September / septembre, 30
    October / octobre, 31
    November / novembre, 30
    December / décembre, 31
""")
GOLARION_MONTHS = read_months("""
    Abadius, 31
    Calistril, 28
    Pharast, 31
    Gozran, 30
    Desnus, 31
    Sarenith, 30
    Erastus, 31
    Arodus, 31
    Rova, 30
    Lamashan, 31
    Neth, 30
    Kuthona, 31
""")


class Preset(NamedTuple):
    name: Text
    calendar: Calendar
    start: CalendarDay


PRESETS = {
    "common": Preset(
        phrase("Common calendar"),
        Calendar(COMMON_MONTHS, leap_every=4, leap_month=2, skips_centuries=True),
        CalendarDay(1200, 1, 1),
    ),
    # Sources differ on Golarion's leap years, so both rules are offered.
    "golarion": Preset(
        phrase("Golarion, leap day every 8 years"),
        Calendar(GOLARION_MONTHS, "AR", leap_every=8, leap_month=2),
        CalendarDay(4712, 1, 1),
    ),
    "golarion-4": Preset(
        phrase("Golarion, leap day every 4 years"),
        Calendar(GOLARION_MONTHS, "AR", leap_every=4, leap_month=2),
        CalendarDay(4712, 1, 1),
    ),
}
