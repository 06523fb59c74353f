from django.conf import settings
from django.core.management import CommandError

from config.celery import app


def require_redis() -> None:
    if not settings.REDIS_URL:
        raise CommandError("This needs REDIS_URL. Without it, `serve` runs the jobs itself.")


def start_celery(*arguments: str, verbosity: int = 1) -> None:
    require_redis()
    # At INFO, Celery logs three lines for each periodic task, even when there is nothing to do.
    level = "INFO" if verbosity > 1 else "WARNING"
    app.start([*arguments, f"--loglevel={level}"])
