"""The embedded worker: with no Redis, a thread of the server runs the Celery tasks and stands in for beat.

A second thread runs the tasks that wait on the network.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from math import inf
from threading import Event, Thread
from time import monotonic

from celery import current_app
from django.conf import settings
from django.db import connections
from django.db.models import Q
from django.utils.module_loading import autodiscover_modules

from campaigns.files import disk
from campaigns.jobs import queue, runner

IDLE_SECONDS = 2
NETWORK_IDLE_SECONDS = 1
PAUSE_SECONDS = 0.005
"""The pause between jobs. SQLite has no queue for its write lock, so a long advance would keep the GM out."""
WARNING_SECONDS = 600
"""The least time between two warnings of a full disk, since the log may be on that disk too."""
logger = logging.getLogger(__name__)


def _run_next_job(*, on_the_network: bool = False) -> bool:
    waits_on_network = Q(task__in=queue.NETWORK_TASKS)
    job = queue.due().filter(waits_on_network if on_the_network else ~waits_on_network).first()
    if job:
        current_app.tasks[job.task].apply((job.pk,), throw=True)
    return job is not None


def run_due_jobs() -> None:
    autodiscover_modules("tasks")
    while _run_next_job() or _run_next_job(on_the_network=True):
        pass


def _beat(last_runs: dict[str, float]) -> None:
    for name, entry in settings.CELERY_BEAT_SCHEDULE.items():
        if monotonic() - last_runs.get(name, -inf) >= entry["schedule"]:
            last_runs[name] = monotonic()
            current_app.tasks[entry["task"]].apply(throw=True)


def _work(stopping: Event) -> None:
    last_runs: dict[str, float] = {}
    last_warned = -inf
    while not stopping.is_set():
        queue.arrived.clear()
        try:
            _beat(last_runs)
            if _run_next_job():
                stopping.wait(PAUSE_SECONDS)
                continue
        except Exception as error:
            if not disk.record_failure(error):
                logger.exception("The embedded worker could not run a job")
            elif monotonic() - last_warned > WARNING_SECONDS:
                last_warned = monotonic()
                logger.error("Jobs are waiting, because the disk is full or cannot be written: %s", error)
            connections.close_all()
        queue.arrived.wait(IDLE_SECONDS)


def _work_on_the_network(stopping: Event) -> None:
    pause = PAUSE_SECONDS
    while not stopping.wait(pause):
        pause = NETWORK_IDLE_SECONDS
        try:
            if _run_next_job(on_the_network=True):
                pause = PAUSE_SECONDS
        except Exception as error:
            if not disk.record_failure(error):
                logger.exception("The embedded worker could not run a job")
            connections.close_all()


@contextmanager
def embedded_worker() -> Iterator[None]:
    # No other process runs jobs here, so a lease can only be left from a server that was killed.
    runner.release_leases()
    stopping = Event()
    autodiscover_modules("tasks")
    threads = [
        Thread(target=_work, args=[stopping], name="jobs", daemon=True),
        Thread(target=_work_on_the_network, args=[stopping], name="network jobs", daemon=True),
    ]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        stopping.set()
        queue.arrived.set()
        for thread in threads:
            thread.join(IDLE_SECONDS)
