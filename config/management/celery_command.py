from django.conf import settings
from django.core.management import CommandError

from config.celery import app


def start_celery(*arguments: str) -> None:
    if not settings.REDIS_URL:
        raise CommandError("This needs REDIS_URL. Without it, `serve` runs the jobs itself.")
    app.start([*arguments, "--loglevel=INFO"])
