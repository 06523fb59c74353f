"""A Celery beat scheduler that sends nothing while the worker is not taking its messages."""

import logging
from typing import Any

from celery.beat import PersistentScheduler, ScheduleEntry
from django.conf import settings
from redis import RedisError

from campaigns.live import broadcast

LONGEST_QUEUE = 100
logger = logging.getLogger(__name__)


class BoundedScheduler(PersistentScheduler):
    """Skips periodic tasks while the queue is stuck. Each task looks for all overdue work, so none is lost."""

    _last_obstacle = ""

    def apply_entry(self, entry: ScheduleEntry, producer: Any = None) -> None:
        obstacle = self._find_obstacle()
        if obstacle and obstacle != self._last_obstacle:
            logger.warning("Periodic tasks are paused: %s", obstacle)
        self._last_obstacle = obstacle
        if obstacle:
            # A health check tells by the schedule file's age that beat is alive.
            self.sync()
        else:
            super().apply_entry(entry, producer)

    def _find_obstacle(self) -> str:
        """Return the reason to send nothing now, or an empty string."""
        try:
            waiting: Any = broadcast.redis_at(settings.REDIS_URL).llen(self.app.conf.task_default_queue)
        except RedisError:
            return "Redis does not answer"
        return "the worker is not taking its messages" if waiting >= LONGEST_QUEUE else ""
