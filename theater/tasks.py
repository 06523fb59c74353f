"""One task passes an hour, or one day: an ordinary one, the last of a week, or the last of a turn."""

from celery import shared_task

from campaigns.access import Seat
from campaigns.jobs import runner
from rulesets.kingdom.campaign.recovery import recover
from rulesets.kingdom.campaign.upkeep import lose_deserters, pay, rally
from theater.models import Advance
from theater.time import clock


@runner.task(clock.ONE_HOUR)
def one_hour(seat: Seat, advance: Advance) -> None:
    clock.pass_hour(seat, advance)


@runner.task(clock.RECOVERY)
def daily_recovery(seat: Seat, advance: Advance) -> None:
    clock.pass_day(seat, advance, recover, lose_deserters)


@runner.task(clock.UPKEEP)
def weekly_upkeep(seat: Seat, advance: Advance) -> None:
    clock.pass_day(seat, advance, recover, pay, lose_deserters)


@runner.task(clock.NEW_TURN)
def upkeep_phase(seat: Seat, advance: Advance) -> None:
    clock.pass_day(seat, advance, recover, pay, lose_deserters, rally)


@shared_task(name="theater.keep_schedules")
def keep_schedules() -> None:
    clock.keep_schedules()
