"""With no Redis, one thread of the server runs the same Celery tasks, and stands in for beat."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from math import inf
from threading import Event, Thread
from time import monotonic

from celery import current_app
from django.conf import settings
from django.db import connections
from django.utils.module_loading import autodiscover_modules

from campaigns import jobs

IDLE_SECONDS = 2
logger = logging.getLogger(__name__)


def run_due_jobs(stopping: Event | None = None) -> None:
    autodiscover_modules("tasks")
    while not (stopping and stopping.is_set()) and (job := jobs.due().first()):
        current_app.tasks[job.task].apply((job.pk,), throw=True)


def _beat(last_runs: dict[str, float]) -> None:
    for name, entry in settings.CELERY_BEAT_SCHEDULE.items():
        if monotonic() - last_runs.get(name, -inf) >= entry["schedule"]:
            last_runs[name] = monotonic()
            current_app.tasks[entry["task"]].apply(throw=True)


def _work(stopping: Event) -> None:
    last_runs: dict[str, float] = {}
    while not stopping.is_set():
        jobs.arrived.clear()
        try:
            run_due_jobs(stopping)
            _beat(last_runs)
        except Exception:
            logger.exception("The embedded worker could not run a job")
            connections.close_all()
        jobs.arrived.wait(IDLE_SECONDS)


@contextmanager
def embedded_worker() -> Iterator[None]:
    # No other process runs jobs here, so a lease can only be left from a server that was killed.
    jobs.release_leases()
    stopping = Event()
    thread = Thread(target=_work, args=[stopping], name="jobs", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        jobs.arrived.set()
        thread.join(IDLE_SECONDS)
