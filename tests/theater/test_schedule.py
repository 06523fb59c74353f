from datetime import UTC, datetime, time, timedelta

import pytest
from django.utils import timezone

from campaigns.jobs.embedded import run_due_jobs
from theater.models import Advance, Schedule
from theater.tasks import keep_schedules


def tick(war, overdue=None):
    if overdue:
        Schedule.objects.update(due=timezone.now() - overdue)
    keep_schedules()
    run_due_jobs()
    war.campaign.refresh_from_db()
    return war.campaign.today.day


@pytest.mark.parametrize(
    ("weekday", "now", "due"),
    [
        (6, datetime(2026, 3, 22, 18, 59), datetime(2026, 3, 22, 19)),
        (6, datetime(2026, 3, 22, 19), datetime(2026, 3, 29, 18)),
        (None, datetime(2026, 3, 22, 23, 30), datetime(2026, 3, 23, 19)),
    ],
)
def test_the_hour_is_local_through_a_change_of_clocks(weekday, now, due):
    assert Schedule(weekday=weekday, hour=time(20), zone="Europe/Paris").next_after(
        now.replace(tzinfo=UTC)
    ) == due.replace(tzinfo=UTC)


def test_after_downtime_it_catches_up_once(war):
    war.gm.submit(war.url("schedule"), zone="Europe/Paris")
    assert "Time next passes on Sunday" in war.gm.read(war.url("overview"))
    assert [tick(war), tick(war, timedelta(weeks=5)), tick(war)] == [0, 7, 7]


def test_it_can_be_switched_off(war):
    war.gm.submit(war.url("schedule"), running=[])
    assert Schedule.objects.get().due is None


@pytest.fixture
def paused(war):
    war.gm.submit(war.url("schedule"))
    war.set(war.army("Knights"), morale=-4)
    assert tick(war, timedelta(minutes=1)) == 6
    assert "would disband at the end of today: Knights of the Heron" in war.gm.read(war.url("overview"))
    return war


def test_it_stays_paused_before_a_desertion_until_the_gm_lets_it_happen(paused):
    assert tick(paused, timedelta(minutes=1)) == 6
    paused.steer()
    assert paused.campaign.today.day == 6
    paused.steer(desert=1)
    assert (paused.campaign.today.day, paused.army("Knights").status, Advance.objects.count()) == (7, "disbanded", 1)


def test_the_gm_can_prevent_it_and_go_on(paused):
    paused.do("Knights", "orders", pays_twice="on")
    paused.steer()
    assert (paused.campaign.today.day, paused.army("Knights").status, paused.faction("Crown").treasury) == (
        7,
        "ready",
        47,
    )


def test_a_week_that_falls_due_during_a_pause_passes_after_it(paused):
    assert tick(paused, timedelta(minutes=1)) == 6
    assert "The schedule has 7 more days waiting." in paused.gm.read(paused.url("overview"))
    paused.steer(desert=1)
    assert [tick(paused), tick(paused)] == [14, 14]
