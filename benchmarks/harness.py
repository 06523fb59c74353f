"""A throwaway site with one more page, /floor/: signed in, empty, and two queries."""

import os
import re
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any

import django


def timed(work: Callable[[], object]) -> float:
    start = perf_counter()
    work()
    return perf_counter() - start


def set_up() -> None:
    django.setup()
    from django.urls import path
    from django.views.generic import TemplateView

    from config import urls

    urls.urlpatterns.append(path("floor/", TemplateView.as_view(template_name="base.html")))


def session_of(user: Any) -> str:
    from django.test import Client

    (browser := Client()).force_login(user)
    return browser.session.session_key or ""


@contextmanager
def server(**environment: str) -> Iterator[int]:
    """The real one, on the same database. Gives its port."""
    from django.db import connection

    connection.close()
    with subprocess.Popen(
        [sys.executable, __file__], stdout=subprocess.PIPE, text=True, env=os.environ | environment
    ) as process:
        try:
            address = re.search(r":(\d+)/", process.stdout.readline() if process.stdout else "")
            assert address
            yield int(address[1])
        finally:
            process.terminate()


def run(main: Callable[[], int]) -> None:
    """On SQLite, or the empty database that BENCHMARK_DATABASE_URL names."""
    from django.core.management import call_command

    with TemporaryDirectory() as folder:
        database = os.environ.get("BENCHMARK_DATABASE_URL", "")
        os.environ.update(
            DJANGO_SETTINGS_MODULE="config.settings", BANNERET_DATA=folder, DATABASE_URL=database, REDIS_URL=""
        )
        set_up()
        call_command("migrate", verbosity=0)
        status = main()
    sys.exit(status)


if __name__ == "__main__":
    from django.core.management import execute_from_command_line

    set_up()
    execute_from_command_line(["banneret", "serve", "--no-browser", "--port", "0"])
