from celery import shared_task

from campaigns.jobs import queue


@shared_task(name="campaigns.sweep")
def sweep() -> None:
    """Send again whatever Redis lost, or a worker took and never finished."""
    for job in queue.due():
        queue.deliver(job)
