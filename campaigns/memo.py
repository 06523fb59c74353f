from collections import OrderedDict
from collections.abc import Callable, Hashable
from threading import RLock
from typing import Generic, TypeVar

Value = TypeVar("Value")


class Memo(Generic[Value]):
    """Keeps the latest results. Unlike `lru_cache`, it makes a value once when a whole table asks together."""

    def __init__(self, size: int) -> None:
        self._size, self._lock = size, RLock()
        self._values: OrderedDict[Hashable, Value] = OrderedDict()

    def clear(self) -> None:
        self._values.clear()

    def get(self, key: Hashable, make: Callable[[], Value]) -> Value:
        with self._lock:
            if key not in self._values:
                self._values[key] = make()
                if len(self._values) > self._size:
                    self._values.popitem(last=False)
            self._values.move_to_end(key)
            return self._values[key]
