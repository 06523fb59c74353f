from django.conf import settings
from django.core.management import CommandError

from config.celery import app


def require_redis() -> None:
    if not settings.REDIS_URL:
        raise CommandError("This needs REDIS_URL. Without it, `serve` runs the jobs itself.")


def start_celery(*arguments: str, level: str = "INFO") -> None:
    require_redis()
    app.start([*arguments, f"--loglevel={level}"])
