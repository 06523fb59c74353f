from datetime import timedelta

import pytest

from campaigns import day_phases
from campaigns.access import Seat
from campaigns.jobs.embedded import run_due_jobs
from tests.theater import test_map
from tests.theater.test_schedule import tick
from tests.visitor import text
from theater.models import Advance, Appointment
from theater.time import clock

MINUTE = timedelta(minutes=1)


def schedule(war, **fields):
    return war.gm.submit(war.url("appointment-new"), {"note": "The envoy comes", "day": 4} | fields)


def press(war, route):
    due = Appointment.waiting(war.campaign).get()
    return war.gm.press(war.url(route, due), due)


def test_the_preview_covers_only_the_days_before_it(war):
    assert "Coming up The envoy comes Turn 1, week 1, day 4" in text(schedule(war))
    preview = war.gm.read(war.url("advance") + "?days=28")
    assert "Time will stop on Turn 1, week 1, day 4: The envoy comes" in preview
    assert "To be paid 0 BP" in preview
    assert "Advance 3 days" in preview


@pytest.mark.parametrize("span", [{"days": 7}, {"hours": 100}])
def test_time_stops_there_and_it_is_an_alert_until_dismissed(war, span):
    schedule(war)
    clock.start(seat=Seat(war.campaign), from_minute=0, **span)
    run_due_jobs()
    war.campaign.refresh_from_db()
    assert (war.campaign.minute, Advance.under_way(war.campaign)) == (3 * 24 * 60, None)
    war.advance(2)
    assert "day 4: The envoy comes Dismiss" in war.gm.read(war.url("overview"))
    press(war, "appointment-remove")
    assert "envoy" not in war.gm.read(war.url("overview"))
    war.undo()
    assert "envoy" in war.gm.read(war.url("overview"))


def test_an_arrival_is_placed_in_one_press_and_in_secret(war):
    anna = war.join("Anna", "Guard")
    before = anna.read(war.url("chronicle"))
    place = war.army("Guard").place
    test_map.upload(war, test_map.picture())
    assert "is not on the map" in text(schedule(war, army=war.army("Guard").pk, place="ZZ99"))
    schedule(war, army=war.army("Guard").pk, place="b2")
    assert anna.read(war.url("chronicle")) == before
    war.advance(7)
    press(war, "appointment-arrive")
    assert (war.army("Guard").place, Appointment.waiting(war.campaign).count()) == ("B2", 0)
    assert "envoy" not in anna.read(war.url("chronicle")) + anna.read(war.url("overview"))
    war.undo()
    assert (war.army("Guard").place, Appointment.waiting(war.campaign).count()) == (place, 1)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"day": 1}, "Choose a day after today"),
        ({"week": 5}, "That turn ends sooner: Turn 1, week 4, day 7."),
        ({"note": ""}, "Write a note, or choose an army."),
    ],
)
def test_a_mistake_is_named(war, fields, message):
    assert message in text(schedule(war, **fields))


@pytest.fixture
def paused(war):
    war.gm.submit(war.url("schedule"))
    schedule(war)
    assert [tick(war, MINUTE), tick(war)] == [3, 3]
    assert "Time has paused: The envoy comes" in war.gm.read(war.url("overview"))
    return war


def test_a_scheduled_advance_goes_on_when_the_gm_says_so(paused):
    paused.steer()
    assert paused.campaign.today.day == 7


def test_a_scheduled_advance_goes_on_by_itself_once_nothing_waits(paused):
    press(paused, "appointment-remove")
    assert (tick(paused), Advance.under_way(paused.campaign)) == (7, None)


def test_a_stop_on_the_last_day_holds_up_the_next_advance(war):
    war.gm.submit(war.url("schedule"), days=3)
    schedule(war)
    assert [tick(war, MINUTE), tick(war, MINUTE)] == [3, 3]
    press(war, "appointment-remove")
    assert tick(war) == 6


def test_a_hook_sees_each_new_day_and_without_is_settled_waits_for_the_gm(war, monkeypatch):
    seen = []

    def run(seat):
        seen.append(seat.campaign.today.day)
        return "An omen" if seen[-1] == 2 else ""

    monkeypatch.setattr(day_phases, "AFTER_DAY", [])
    day_phases.register_after_day(run, lambda campaign, days: None)
    war.gm.submit(war.url("schedule"))
    assert [tick(war, MINUTE), tick(war)] == [2, 2]
    war.steer()
    assert seen == [1, 2, 3, 4, 5, 6, 7]
