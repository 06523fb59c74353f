from typing import Any

from django.core.management import BaseCommand

from config.data_folder import open_folder
from config.management.celery_command import start_celery


class Command(BaseCommand):
    help = "Runs Celery beat, which sends overdue jobs again, for a site that has Redis."

    def handle(self, *args: Any, **options: Any) -> None:
        start_celery("beat", f"--schedule={open_folder() / 'beat-schedule'}", verbosity=options["verbosity"])
