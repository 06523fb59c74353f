"""Notices to open pages that their campaign changed. A notice never says what: each page asks for what it may see."""

import logging
from collections.abc import Callable
from functools import cache

from django.conf import settings
from django.db import transaction
from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

from campaigns.live.streams import CHANNEL, hub
from campaigns.models import Campaign

logger = logging.getLogger(__name__)
relays: list[Callable[[str], None]] = []
"""Callbacks by which, without Redis, a process that serves no page reaches the process that does."""


def announce(campaign: Campaign) -> None:
    """Tell the campaign's open pages to fetch themselves again, once this transaction commits."""
    transaction.on_commit(lambda: _send(campaign.key, ""))


def close_streams(campaign: Campaign, seat: str) -> None:
    """End the streams of one member, or of the display."""
    transaction.on_commit(lambda: _send(campaign.key, seat))


@cache
def redis_at(url: str) -> Redis:
    return Redis.from_url(url, socket_connect_timeout=1, socket_timeout=1, retry=Retry(NoBackoff(), 1))


def _send(campaign: str, dismissed: str) -> None:
    hub.notify(campaign, dismissed)
    for relay in relays:
        relay(campaign)
    if settings.REDIS_URL:
        try:
            redis_at(settings.REDIS_URL).publish(CHANNEL, f"{hub.name} {campaign} {dismissed}")
        except RedisError as error:
            logger.warning("Other processes' pages will have to poll for a change: %s", error)
