"""What is worked out from a whole campaign is kept until its chronicle moves. A battle's rounds do not move it."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar, cast

from django.db import connection
from django.db.models import Count, Max, Q
from django.utils.translation import get_language

from campaigns.cache import LruCache
from campaigns.models import Campaign, ChronicleEntry

Value = TypeVar("Value")
kept: LruCache[Any] = LruCache(256)
_is_unchanged = ContextVar("is_unchanged", default=False)


def _revision(campaign: Campaign) -> Hashable:
    """Read once for a request, and before whatever is kept under it, so that nothing old gets a new revision."""
    if "_revision" not in vars(campaign):
        entries = ChronicleEntry.within(campaign).aggregate(Max("pk"), undone=Count("pk", filter=Q(retired=True)))
        vars(campaign)["_revision"] = (campaign.key, campaign.minute, *entries.values())
    return cast("Hashable", vars(campaign)["_revision"])


def remembered(campaign: Campaign, question: Hashable, work_out: Callable[[], Value]) -> Value:
    """The result is shared between requests: never change it. The question must hold all that the viewer knows."""
    if connection.in_atomic_block and not _is_unchanged.get():
        return work_out()
    return cast("Value", kept.get((_revision(campaign), get_language(), question), work_out))


@contextmanager
def watching(campaign: Campaign) -> Iterator[None]:
    """Around a transaction. What is remembered holds within it, until it begins a change."""
    vars(campaign).pop("_revision", None)
    outermost = None if connection.in_atomic_block else _is_unchanged.set(True)
    try:
        yield
    finally:
        vars(campaign).pop("_revision", None)
        if outermost:
            _is_unchanged.reset(outermost)


def begin_change() -> None:
    """It is not yet in the chronicle, and may never be."""
    _is_unchanged.set(False)
