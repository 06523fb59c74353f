from typing import Any

from django.conf import settings
from django.core.management import BaseCommand

from config.management.celery_command import start_celery


class Command(BaseCommand):
    help = "Runs Celery beat, which sends overdue jobs again, for a site that has Redis."

    def handle(self, *args: Any, **options: Any) -> None:
        start_celery("beat", f"--schedule={settings.DATA_FOLDER / 'beat-schedule'}")
