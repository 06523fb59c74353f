"""Enqueuing jobs. A job is a row, written in the same transaction as its cause."""

from datetime import datetime
from threading import Event
from typing import Any

from celery import current_app
from django.conf import settings
from django.db import models, transaction
from django.db.models import Value
from django.db.models.functions import Least
from django.utils import timezone

from campaigns.access import Seat
from campaigns.models import Job, Record

NETWORK_TASKS: set[str] = set()
"""The tasks that wait on another server. They are run apart from the others, which a GM is waiting for."""

arrived = Event()
"""Set when a job is enqueued, to wake the embedded worker."""


def enqueue(*, seat: Seat, name: str, subject: Record, due: datetime | None = None) -> Job:
    job = Job.objects.create(
        campaign=seat.campaign,
        actor=seat.user,
        task=name,
        subject_model=subject._meta.label_lower,
        subject_key=subject.key,
        subject_version=subject.version,
        due=due or timezone.now(),
    )
    # With Redis down this only logs. A job that is not delivered here is delivered by the sweep.
    if not due:
        transaction.on_commit(lambda: deliver(job), robust=True)
    return job


def enqueue_once(*, seat: Seat, name: str, subject: Record, due: datetime) -> None:
    """See that a job will begin by this time: bring forward the one that is waiting, or else enqueue one."""
    if not about(subject, task=name, state=Job.State.WAITING).update(due=Least("due", Value(due))):
        enqueue(seat=seat, name=name, subject=subject, due=due)


def deliver(job: Job) -> None:
    if settings.REDIS_URL:
        current_app.send_task(job.task, [job.pk])
    else:
        arrived.set()


def about(subject: Record, **more: Any) -> models.QuerySet[Job]:
    """Return the jobs whose subject is this record, with any further filters."""
    return Job.objects.filter(
        campaign=subject.campaign_id, subject_model=subject._meta.label_lower, subject_key=subject.key, **more
    )


def outstanding(subject: Record) -> Job | None:
    """Return the job that the subject is waiting for, even if it has failed."""
    waited_for = [job for job in about(subject, subject_version=subject.version) if job.is_outstanding]
    return max(waited_for, key=lambda job: job.pk, default=None)


def cancel(subject: Record) -> None:
    about(subject).filter(state__in=Job.UNFINISHED).update(state=Job.State.CANCELLED)


def due() -> models.QuerySet[Job]:
    """Return the unfinished jobs that may be claimed now, oldest first."""
    return Job.objects.filter(state__in=Job.UNFINISHED, due__lte=timezone.now()).order_by("pk")
