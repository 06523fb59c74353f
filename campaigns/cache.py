from collections import OrderedDict
from collections.abc import Callable, Hashable
from threading import Lock
from typing import Generic, TypeVar

Value = TypeVar("Value")


class _Slot(Generic[Value]):
    def __init__(self) -> None:
        self._lock = Lock()
        self._made: list[Value] = []

    def get(self, make: Callable[[], Value]) -> Value:
        with self._lock:
            if not self._made:
                self._made.append(make())
            return self._made[0]


class LruCache(Generic[Value]):
    """A cache of the latest results. Unlike `lru_cache`, it computes a value once when many threads ask together."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._lock = Lock()
        self._slots: OrderedDict[Hashable, _Slot[Value]] = OrderedDict()

    def clear(self) -> None:
        with self._lock:
            self._slots.clear()

    def get(self, key: Hashable, make: Callable[[], Value]) -> Value:
        with self._lock:
            if key not in self._slots:
                self._slots[key] = _Slot()
                if len(self._slots) > self._size:
                    self._slots.popitem(last=False)
            self._slots.move_to_end(key)
            slot = self._slots[key]
        # Outside the cache's lock: on Python 3.11 a `cached_property` has one too, and the two would deadlock.
        return slot.get(make)
