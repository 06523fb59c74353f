"""The process that works out odds. Simulation in a thread would slow every page and job that shared its interpreter."""

import logging
import os
import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from multiprocessing import get_context
from multiprocessing.connection import Connection
from threading import Event, Lock, Thread

import django

IDLE_SECONDS = 2
NICENESS = 10
logger = logging.getLogger(__name__)


class _Supervisor:
    """Keeps the odds process running, wakes it for new work, and relays its changes to the open pages."""

    def __init__(self) -> None:
        self.stopping = Event()
        self._sending = Lock()
        self._pipe: Connection | None = None

    def run(self) -> None:
        from campaigns.live.streams import hub

        context = get_context("spawn")
        while not self.stopping.is_set():
            self._pipe, child_end = context.Pipe()
            process = context.Process(target=_main, args=[child_end], name="odds", daemon=True)
            process.start()
            child_end.close()
            with suppress(EOFError, OSError):
                while True:
                    hub.notify(self._pipe.recv())
            process.join()
            if not self.stopping.wait(IDLE_SECONDS):
                logger.error("The process for odds ended with status %s, and is started again", process.exitcode)

    def wake(self) -> None:
        with self._sending, suppress(OSError):
            if self._pipe:
                self._pipe.send(None)


@contextmanager
def odds_process() -> Iterator[None]:
    """Run the odds process for the duration of the block."""
    from battles.odds import jobs as odds_jobs

    supervisor = _Supervisor()
    odds_jobs.wakers.append(supervisor.wake)
    Thread(target=supervisor.run, name="odds", daemon=True).start()
    try:
        yield
    finally:
        supervisor.stopping.set()
        odds_jobs.wakers.remove(supervisor.wake)


def _listen(pipe: Connection, arrived: Event) -> None:
    """Set `arrived` for each message, and exit when the pipe closes, as it does even if the parent is killed."""
    with suppress(EOFError, OSError):
        while True:
            pipe.recv()
            arrived.set()
    os._exit(0)


def _main(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    arrived = Event()
    Thread(target=_listen, args=[pipe, arrived], daemon=True).start()
    if hasattr(os, "nice"):
        os.nice(NICENESS)
    # The simulation's arrays are small: more threads would only compete with the server.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    django.setup()
    from django.conf import settings

    from battles.odds import jobs as odds_jobs
    from config.management.celery_command import start_celery

    if settings.REDIS_URL:
        start_celery("worker", "--pool=solo", f"--queues={odds_jobs.QUEUE}", "--hostname=odds@%h")
    else:
        _stand_in_for_celery(pipe, arrived)


def _stand_in_for_celery(pipe: Connection, arrived: Event) -> None:
    from django.db import connections

    from battles.tasks import run_next_odds_batch
    from campaigns.live import broadcast

    broadcast.relays.append(pipe.send)
    while True:
        arrived.clear()
        try:
            if run_next_odds_batch():
                continue
        except Exception:
            logger.exception("An odds job could not be run")
            connections.close_all()
        arrived.wait(IDLE_SECONDS)
