from celery import shared_task

from config import copies


@shared_task(name="config.copy_database")
def copy_database() -> None:
    copies.copy_daily()
