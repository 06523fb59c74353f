"""With no Redis, one thread of the server runs the same Celery tasks."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Thread

from celery import current_app
from django.db import connections
from django.utils.module_loading import autodiscover_modules

from campaigns import jobs

IDLE_SECONDS = 2
logger = logging.getLogger(__name__)


def run_due_jobs() -> None:
    autodiscover_modules("tasks")
    while job := jobs.due().first():
        current_app.tasks[job.task].apply((job.pk,), throw=True)


def _work(stopping: Event) -> None:
    while not stopping.is_set():
        jobs.arrived.clear()
        try:
            run_due_jobs()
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
