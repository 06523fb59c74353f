"""Running a job, and retrying one that fails. Its effect and "done" are committed together, or not at all."""

import logging
from collections.abc import Callable
from datetime import datetime, timedelta
from threading import Lock
from typing import Any

from celery import shared_task
from django.db import models, transaction
from django.utils import timezone

from campaigns.access import Seat
from campaigns.files import disk
from campaigns.history import chronicle
from campaigns.jobs.queue import NETWORK_TASKS, due
from campaigns.live import broadcast
from campaigns.models import Job

LEASE = timedelta(seconds=15)
"""How long a claim lasts.

It can be short: a job that is being committed holds its row, so a second claim waits and then finds it done.
"""
RETRY_DELAY = timedelta(seconds=2)
"""The wait before a job that raised is tried again."""
MAX_ATTEMPTS = 3
NETWORK_RETRY_DELAY = timedelta(minutes=1)
Work = Callable[[Seat, Any], None]
NetworkWork = Callable[[Any], datetime | None]

_on_the_network = Lock()
logger = logging.getLogger(__name__)


def task(name: str) -> Callable[[Work], Work]:
    """Register the function as a Celery task. It is called under the campaign's lock, with the job's subject."""

    def register(work: Work) -> Work:
        def deliver_to(job: int) -> None:
            run(job, work)

        shared_task(name=name)(deliver_to)
        return work

    return register


def network_task(name: str) -> Callable[[NetworkWork], NetworkWork]:
    """Register a function that waits on another server as a Celery task. It gets the job's subject, and no lock.

    It returns when to call it again, or None once it is done. It must be safe to call twice, even at the same time.
    """

    def register(work: NetworkWork) -> NetworkWork:
        def deliver_to(job: int) -> None:
            # One at a time, so that a slow server never has all of a worker's threads. The sweep brings the rest back.
            if _on_the_network.acquire(blocking=False):
                try:
                    _run_unlocked(job, work)
                finally:
                    _on_the_network.release()

        NETWORK_TASKS.add(name)
        shared_task(name=name)(deliver_to)
        return work

    return register


def _run_unlocked(pk: int, work: NetworkWork) -> None:
    """Call the work for as long as it asks to go on at once. Then put its job off, or delete it: these are many."""
    while job := claim(pk):
        ours = Job.objects.filter(pk=job.pk, attempt=job.attempt, state=Job.State.RUNNING)
        subject = chronicle.model_of(job.subject_model).within(job.campaign).filter(key=job.subject_key).first()
        try:
            again = work(subject) if subject else None
        except Exception:
            logger.exception("Job %s (%s) failed on attempt %s", job.pk, job.task, job.attempt)
            again = timezone.now() + NETWORK_RETRY_DELAY
        if again:
            # It is dated afresh, or the site's health check would take it for late.
            ours.update(state=Job.State.WAITING, due=again, created=again)
        else:
            ours.delete()


def release_leases() -> None:
    Job.objects.filter(state=Job.State.RUNNING).update(state=Job.State.WAITING, due=timezone.now())


def claim(pk: int) -> Job | None:
    """Take the lease on a job and return the job, or return None if it is not due."""
    with transaction.atomic():
        taken = (
            due()
            .filter(pk=pk)
            .update(state=Job.State.RUNNING, attempt=models.F("attempt") + 1, due=timezone.now() + LEASE)
        )
        return Job.objects.select_related("campaign", "actor").get(pk=pk) if taken else None


def run(pk: int, work: Work) -> None:
    if job := claim(pk):
        run_claimed(job, work)


def run_claimed(job: Job, work: Work) -> None:
    """Do the job's work, or cancel the job if its subject has changed. Schedule a retry if the work raises."""
    ours = Job.objects.filter(pk=job.pk, attempt=job.attempt, state=Job.State.RUNNING)
    try:
        with chronicle.writing(job.campaign):
            job.campaign.refresh_from_db()
            subject = chronicle.model_of(job.subject_model).within(job.campaign).get(key=job.subject_key)
            is_current = subject.version == job.subject_version
            if ours.update(state=Job.State.DONE if is_current else Job.State.CANCELLED) and is_current:
                work(Seat(job.campaign, job.actor), subject)
    except Exception as error:
        if disk.record_failure(error):
            # The job is not at fault. It is tried again when its lease ends, for as long as it takes.
            raise
        logger.exception("Job %s (%s) failed on attempt %s", job.pk, job.task, job.attempt)
        state = Job.State.FAILED if job.attempt >= MAX_ATTEMPTS else Job.State.WAITING
        ours.update(state=state, due=timezone.now() + RETRY_DELAY, error=f"{type(error).__name__}: {error}")
        broadcast.announce(job.campaign)
