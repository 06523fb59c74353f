"""Calling plain Python once for each distinct case in an array."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Mask = NDArray[np.bool_]
Column = NDArray[Any]
Item = TypeVar("Item")

MIXER = np.int64(-0x61C8864680B583EB)
"""2⁶⁴ over the golden ratio, which spreads nearby numbers over all 64 bits."""
SLOT_BITS = 16


class Numbered(Generic[Item]):
    """Gives each distinct item a small number, so that an array can hold it."""

    def __init__(self) -> None:
        self.items: list[Item] = []
        self._numbers: dict[Hashable, int] = {}
        self._tables: dict[Callable[[Item], object], Column] = {}

    def number(self, item: Item, key: Hashable = None) -> int:
        """Return an item's number. One that cannot be hashed needs a `key` to stand for it."""
        number = self._numbers.setdefault(item if key is None else key, len(self.items))
        if number == len(self.items):
            self.items.append(item)
        return number

    def table(self, fact: Callable[[Item], object]) -> Column:
        """Return a fact about every item, by number. The table is kept, so `fact` must not be a new lambda."""
        known = self._tables.get(fact, ())
        if len(known) < len(self.items):
            more = np.array([fact(item) for item in self.items[len(known) :]])
            self._tables[fact] = np.concatenate([known, more]) if len(known) else more
        return self._tables[fact]


class Memo:
    """Remembers whole-number answers, and finds thousands at a time without sorting.

    A case is known by a 64-bit hash. A dict has every answer, and an array in front of it has the latest for each slot.
    """

    def __init__(self) -> None:
        self._questions = Numbered[Hashable]()
        self._known: dict[int, int] = {}
        self._keys, self._answers, self._askers = np.zeros((3, 1 << SLOT_BITS), np.int64)

    def __len__(self) -> int:
        return len(self._known)

    def recall(self, question: Hashable, columns: Sequence[Column], work_out: Callable[[int], int]) -> Ints:
        """Return the answer at each index of the columns, calling `work_out(index)` once for each new case.

        The columns must hold everything that the answer depends on.
        """
        keys = np.full(len(columns[0]), self._questions.number(question) + 1, np.int64)
        keys *= MIXER
        for column in columns:
            keys += column
            keys *= MIXER
        # Half of the slots are negative, and count from the end.
        slots = keys >> (64 - SLOT_BITS)
        answers: Ints = self._answers.take(slots)
        [missed] = (self._keys.take(slots) != keys).nonzero()
        while missed.size:
            wanted = slots[missed]
            # Of the indexes that are written to one slot, one is left there, and it asks for them all.
            self._askers[wanted] = missed
            askers = missed[self._askers[wanted] == missed]
            for index, key, slot in zip(askers.tolist(), keys[askers].tolist(), slots[askers].tolist(), strict=True):
                if key not in self._known:
                    self._known[key] = work_out(index)
                self._keys[slot] = key
                self._answers[slot] = self._known[key]
            answers[missed] = self._answers[wanted]
            missed = missed[self._keys[wanted] != keys[missed]]
        return answers
