"""A job is a row, written with its cause. Its effect and "done" are committed together, or not at all."""

import logging
from collections.abc import Callable
from datetime import timedelta
from threading import Event
from typing import Any

from celery import current_app, shared_task
from django.conf import settings
from django.db import models, transaction
from django.utils import timezone

from campaigns import chronicle, disk, live
from campaigns.access import Seat
from campaigns.models import Job, Record

LEASE = timedelta(seconds=15)
"""It can be short: a job that is being committed holds its row, so a second claim waits and then finds it done."""
PAUSE = timedelta(seconds=2)
"""Before a job that raised is tried again."""
ATTEMPTS = 3

Work = Callable[[Seat, Any], None]
logger = logging.getLogger(__name__)
arrived = Event()
"""Wakes the embedded worker."""


def task(name: str) -> Callable[[Work], Work]:
    """Register the function as a Celery task. It is called under the campaign's lock, with the job's subject."""

    def register(work: Work) -> Work:
        def deliver_to(job: int) -> None:
            run(job, work)

        shared_task(name=name)(deliver_to)
        return work

    return register


def enqueue(*, seat: Seat, name: str, subject: Record) -> Job:
    job = Job.objects.create(
        campaign=seat.campaign,
        actor=seat.user,
        task=name,
        subject_model=subject._meta.label_lower,
        subject_key=subject.key,
        subject_version=subject.version,
    )
    # With Redis down this only logs, and the sweep delivers the job later.
    transaction.on_commit(lambda: deliver(job), robust=True)
    return job


def deliver(job: Job) -> None:
    if settings.REDIS_URL:
        current_app.send_task(job.task, [job.pk])
    else:
        arrived.set()


def about(subject: Record, **more: Any) -> models.QuerySet[Job]:
    return Job.objects.filter(
        campaign=subject.campaign_id, subject_model=subject._meta.label_lower, subject_key=subject.key, **more
    )


def outstanding(subject: Record) -> Job | None:
    """The job that the subject is waiting for, even if it has failed."""
    waited_for = [job for job in about(subject, subject_version=subject.version) if job.is_outstanding]
    return max(waited_for, key=lambda job: job.pk, default=None)


def cancel(subject: Record) -> None:
    about(subject).filter(state__in=Job.UNFINISHED).update(state=Job.State.CANCELLED)


def due() -> models.QuerySet[Job]:
    return Job.objects.filter(state__in=Job.UNFINISHED, due__lte=timezone.now()).order_by("pk")


def release_leases() -> None:
    Job.objects.filter(state=Job.State.RUNNING).update(state=Job.State.WAITING, due=timezone.now())


def claim(pk: int) -> Job | None:
    with transaction.atomic():
        taken = (
            due()
            .filter(pk=pk)
            .update(state=Job.State.RUNNING, attempt=models.F("attempt") + 1, due=timezone.now() + LEASE)
        )
        return Job.objects.select_related("campaign", "actor").get(pk=pk) if taken else None


def run(pk: int, work: Work) -> None:
    if job := claim(pk):
        carry_out(job, work)


def carry_out(job: Job, work: Work) -> None:
    ours = Job.objects.filter(pk=job.pk, attempt=job.attempt, state=Job.State.RUNNING)
    try:
        with chronicle.locked(job.campaign):
            job.campaign.refresh_from_db()
            subject = chronicle.model_of(job.subject_model).within(job.campaign).get(key=job.subject_key)
            current = subject.version == job.subject_version
            if ours.update(state=Job.State.DONE if current else Job.State.CANCELLED) and current:
                work(Seat(job.campaign, job.actor), subject)
    except Exception as error:
        if disk.record_failure(error):
            # The job is not at fault. It is tried again when its lease ends, for as long as it takes.
            raise
        logger.exception("Job %s (%s) failed on attempt %s", job.pk, job.task, job.attempt)
        state = Job.State.FAILED if job.attempt >= ATTEMPTS else Job.State.WAITING
        ours.update(state=state, due=timezone.now() + PAUSE, error=f"{type(error).__name__}: {error}")
        live.announce(job.campaign)
