from typing import Any

from django.core.management import BaseCommand

from config.management.celery_command import start_celery


class Command(BaseCommand):
    help = "Runs a Celery worker, for a site that has Redis."

    def handle(self, *args: Any, **options: Any) -> None:
        # Threads, because Windows cannot fork and a pool of database connections does not survive it.
        start_celery("worker", "--pool=threads", "--concurrency=2")
