import datetime
from random import Random

import pytest

from rulesets.core.calendar import Date
from rulesets.core.month_lists import read_months, write_months
from rulesets.core.months import Calendar, CalendarDay
from rulesets.core.periods import BY_MONTHS, check_periods, periods_of_weeks
from rulesets.core.stock_calendars import PRESETS
from rulesets.core.text import ENGLISH, Refusal
from rulesets.kingdom.campaign import upkeep
from rulesets.kingdom.campaign.day import CampaignDay
from tests.rulesets.test_between_battles import HOUSE_RULES, STOCK, force, kingdom

COMMON = PRESETS["common"].calendar
GOLARION = PRESETS["golarion"].calendar
FESTIVE = Calendar(read_months("Frost 30\nFeast 1\nThaw 17"), leap_every=3, leap_month=2)
GOZRAN = Date(0).with_calendar(GOLARION, CalendarDay(4712, 4, 1))


def test_the_common_calendar_agrees_with_pythons():
    offset = COMMON.ordinal(CalendarDay(1, 1, 1)) - 1
    for ordinal in [*range(1, 900_000, 997), *range(693_590, 693_700)]:
        date = CalendarDay(*datetime.date.fromordinal(ordinal).timetuple()[:3])
        assert (COMMON.day_at(ordinal + offset), COMMON.ordinal(date)) == (date, ordinal + offset)


@pytest.mark.parametrize(("preset", "days"), [("golarion", [366, 365, 365]), ("golarion-4", [366, 365, 366])])
def test_golarions_leap_years(preset, days):
    assert [sum(PRESETS[preset].calendar.month_lengths(year)) for year in (4712, 4713, 4716)] == days


def test_dates_and_turns_are_named_by_their_month():
    date = GOZRAN.after(2)
    assert ENGLISH.translate((date.words, date.turn_words, date.days_to_turn)) == "3 Gozran 4712, Gozran 4712, 28"
    weekly = date.with_weeks_a_turn(2)
    assert ENGLISH.translate((weekly.words, weekly.turn_words, weekly.days_to_turn)) == "3 Gozran 4712, Turn 1, 12"


def test_an_earlier_releases_turns_keep_their_lengths():
    date = Date(0, periods_of_weeks(2, (4, 4, 1)))
    assert [date.first_day_of(turn) for turn in range(1, 7)] == [0, 28, 56, 63, 77, 91]


def changed_at_random(today, random):
    weeks = random.randint(1, 6)
    calendar = random.choice([COMMON, GOLARION, FESTIVE])
    date = calendar.day_at(random.randint(-9_000, 9_000))
    return random.choice(
        [
            today.without_calendar(weeks),
            today.with_weeks_a_turn(weeks),
            today.with_weeks_a_turn(BY_MONTHS if today.calendar else weeks),
            today.with_calendar(calendar, date),
            today.with_calendar(calendar, date, weeks),
        ]
    )


@pytest.mark.parametrize("seed", range(15))
def test_past_dates_never_change(seed):
    def facts(date):
        return date.words, date.turn_words, date.turn, date.day_of_turn, date.ends_turn, date.ends_week

    random = Random(seed)
    today = Date(0, periods_of_weeks(random.randint(1, 5), (2, 4)))
    lived = []
    for _change in range(12):
        before = today
        today = changed_at_random(today, random)
        check_periods(today.periods)
        assert (today.turn, today.day_of_turn) == (before.turn, before.day_of_turn)
        for _day in range(random.choice([0, 1, 6, 20, 45])):
            lived.append(facts(today))
            tomorrow = today.after(1)
            assert tomorrow.turn - today.turn == today.ends_turn == (tomorrow.day_of_turn == 0)
            assert today.ends_turn == (tomorrow.in_calendar.day == 1) if today.follows_months else True
            assert today.follows_months or today.ends_week or not today.ends_turn
            today = tomorrow
    assert [facts(today.after(day - today.day)) for day in range(today.day)] == lived


def test_months_are_read_as_they_are_written():
    assert read_months(write_months(COMMON.months)) == COMMON.months
    assert [COMMON.find_month(typed) for typed in ("AOUT", "august", "8")] == [8, 8, 8]


def campaign_day(date, treasury):
    crown = kingdom(treasury)
    return CampaignDay(date, [force(crown), force(crown, "B", in_reserve=True)], STOCK, HOUSE_RULES), crown


def test_pay_stays_weekly_and_reserves_are_paid_on_the_months_last_day():
    today, _crown = campaign_day(GOZRAN, 500)
    paid = [(date.in_calendar[1:], event.kind) for date, events in upkeep.preview_days(today, 61) for event in events]
    assert [day for day, kind in paid if kind == "paid-for-turn"] == [(4, 30), (5, 31)]
    assert [day for (_month, day), kind in paid if kind == "paid"] == [7, 14, 21, 28, 5, 12, 19, 26]


def test_a_one_day_month_costs_a_led_reserve_no_morale():
    today, _crown = campaign_day(Date(0).with_calendar(FESTIVE, CalendarDay(1, 2, 1)), 500)
    assert [event.kind for _date, events in upkeep.preview_days(today, 1) for event in events] == ["paid-for-turn"]


@pytest.mark.parametrize("start", [0, 27, 29, 30])
def test_the_forecast_matches_what_is_paid(start):
    today, crown = campaign_day(GOZRAN.after(start), 500)
    balances = upkeep.forecast(today, crown, 0, 30).balances
    assert balances == [crown.treasury for date, _events in upkeep.preview_days(today, 210) if date.ends_week]


def test_income_does_not_hide_a_reserve_that_goes_unpaid_mid_week():
    forecast = upkeep.forecast(*campaign_day(GOZRAN, 13), 100, 10)
    assert (forecast.weeks, min(forecast.balances)) == (4, 1)


def test_periods_that_disagree_are_refused():
    with pytest.raises(Refusal, match="do not follow"):
        check_periods(GOZRAN.after(40).with_weeks_a_turn(2).periods[::-1])
