"""The tasks that pass time. Each passes an hour or a day: an ordinary one, or the last of a week or of a turn."""

from datetime import datetime

from celery import shared_task

from campaigns.access import Seat
from campaigns.jobs import runner
from theater.discord import delivery
from theater.models import Advance, Channel
from theater.time import clock


@runner.task(clock.ONE_HOUR)
def one_hour(seat: Seat, advance: Advance) -> None:
    clock.pass_hour(seat, advance)


@runner.task(clock.RECOVERY)
@runner.task(clock.UPKEEP)
@runner.task(clock.NEW_TURN)
def one_day(seat: Seat, advance: Advance) -> None:
    """Pass a day. Its job is named for the kind of day, which an admin sees in the list of jobs."""
    clock.pass_day(seat, advance)


@shared_task(name="theater.keep_schedules")
def keep_schedules() -> None:
    clock.resume_settled_advances()
    clock.start_due_advances()


@runner.network_task(delivery.TASK)
def post_to_discord(channel: Channel) -> datetime | None:
    return delivery.work(channel)
