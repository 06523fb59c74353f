"""A throwaway site with one more page, /floor/: signed in, empty, and two queries."""

import os
import sys
from collections.abc import Callable
from tempfile import TemporaryDirectory
from time import perf_counter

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
