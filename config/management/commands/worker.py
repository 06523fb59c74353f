from typing import Any

from django.core.management import BaseCommand

from config.management.celery_command import require_redis, start_celery
from config.odds_process import odds_process


class Command(BaseCommand):
    help = "Runs a Celery worker, and a second one for odds, for a site that has Redis."

    def handle(self, *args: Any, **options: Any) -> None:
        require_redis()
        with odds_process():
            # Threads, because Windows cannot fork and a pool of database connections does not survive it.
            start_celery("worker", "--pool=threads", "--concurrency=3", verbosity=options["verbosity"])
