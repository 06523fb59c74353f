"""A throwaway site with one more page, /floor/: signed in, empty, and two queries."""

import os
import re
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from http import HTTPStatus
from http.client import HTTPConnection
from select import select
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any

import django

CSRF = "x" * 32


class Browser:
    """One signed-in connection. Any answer but 200, or an expected redirect, is an error."""

    def __init__(self, port: int, session: str) -> None:
        self.link = HTTPConnection("127.0.0.1", port, timeout=60)
        self.headers = {"Cookie": f"banneret_session={session}; banneret_csrf={CSRF}", "Accept-Encoding": "gzip"}
        self.last = b""

    def fetch(self, path: str, form: str = "", *, redirects: bool = False) -> bytes:
        posting = {"HX-Request": "true", "X-CSRFToken": CSRF, "Content-Type": "application/x-www-form-urlencoded"}
        # The server drops a connection that has been idle.
        if self.link.sock and select([self.link.sock], [], [], 0)[0]:
            self.link.close()
        self.link.request("POST" if form else "GET", path, form or None, self.headers | (posting if form else {}))
        answer = self.link.getresponse()
        self.last = answer.read()
        assert answer.status == (HTTPStatus.FOUND if redirects else HTTPStatus.OK), (answer.status, path)
        return self.last


def timed(work: Callable[..., object], *arguments: object) -> float:
    start = perf_counter()
    work(*arguments)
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
    """Run the real server on the same database, and yield its port."""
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
    """Run a benchmark on a throwaway SQLite database, or on the empty database that BENCHMARK_DATABASE_URL names."""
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
