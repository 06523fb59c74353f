"""The transaction in which a page is read, so that it never sees half of someone else's change. It blocks no writer."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from functools import wraps
from typing import Any, NamedTuple, TypeVar

from django.db import transaction

Key = TypeVar("Key", bound=Hashable)
Loaded = TypeVar("Loaded")


class _Reading(NamedTuple):
    stack: ExitStack
    loaded: dict[Hashable, Any]


_current: ContextVar[_Reading | None] = ContextVar("read_transaction", default=None)


@contextmanager
def reading() -> Iterator[None]:
    """Show every query in the block the database as it stood at the first one, until `end` is called."""
    with ExitStack() as stack:
        stack.callback(_current.reset, _current.set(_Reading(stack, {})))
        if not transaction.get_connection().in_atomic_block:
            _begin(stack)
        yield


def end() -> None:
    """End the page's read transaction, if there is one. Call this before a write, which would fail on old rows."""
    if current := _current.get():
        current.stack.close()


def is_open() -> bool:
    return _current.get() is not None


def once(load: Callable[[Key], Loaded]) -> Callable[[Key], Loaded]:
    """Make a loader run once in a read transaction, where its answer cannot change. Callers must not alter it."""

    @wraps(load)
    def load_once(key: Key) -> Loaded:
        current = _current.get()
        loaded: dict[Hashable, Loaded] = current.loaded if current else {}
        if (load, key) not in loaded:
            loaded[load, key] = load(key)
        return loaded[load, key]

    return load_once


def _begin(stack: ExitStack) -> None:
    database: Any = transaction.get_connection()
    database.ensure_connection()
    if database.vendor == "postgresql":
        stack.enter_context(transaction.atomic())
        with database.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        return
    # The usual mode takes SQLite's write lock.
    usual, database.transaction_mode = database.transaction_mode, "DEFERRED"
    try:
        stack.enter_context(transaction.atomic())
    finally:
        database.transaction_mode = usual
