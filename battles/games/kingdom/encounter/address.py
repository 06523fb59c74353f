"""An encounter as its page's address holds it, so that it can be bookmarked and nothing is stored."""

from collections.abc import Iterable
from typing import Self

from django.http import QueryDict

from rulesets.core import limits
from rulesets.core.text import phrase
from rulesets.kingdom.odds.matchups import ENEMY, PARTY

SIDES = (PARTY, ENEMY)
MOST_ROWS = 12
ROW_PARTS = ("who", "size", "number", "tactic", "strategy", "health", "mount")
_DEFAULTS = {"number": "1", "health": "100", "tactic": "standard", "strategy": "standard", "figure": "om-dv"}
_NOT_KEPT = ("add", "pick", "remove", "fair", "find", "q", "csrfmiddlewaretoken", "new_key")


class Address:
    """A query string. Each contingent is a row of parameters with one prefix, such as `b2-who` and `b2-size`."""

    def __init__(self, query: QueryDict) -> None:
        self.query = query.copy()
        # The page that balanced a fight named its armies in another way.
        for key in self.take("party")[:MOST_ROWS]:
            self.add(PARTY, key)
        size, number = ("".join(self.take(name)[-1:]) for name in ("size", "number"))
        for key in self.take("enemy")[:1]:
            self.add(ENEMY, key, size=size, number=number)

    def __str__(self) -> str:
        """Write the query with no action in it, and none of what goes without saying."""
        kept = QueryDict(mutable=True)
        for name, values in sorted(self.query.lists()):
            part = name.rpartition("-")[2]
            picker, dot, entry = name.partition(".")
            if part not in _NOT_KEPT and not (dot and entry not in self.query.getlist(picker)):
                kept.setlist(name, [value for value in values if value not in ("", _DEFAULTS.get(part))])
        kept.setdefault("terrain", "plains")
        return kept.urlencode()

    def copy(self) -> Self:
        return type(self)(self.query)

    def take(self, name: str) -> list[str]:
        """Remove a parameter, and return its values that are not blank."""
        return [value for value in self.query.pop(name, ()) if value.strip()]

    def rows(self, side: str) -> list[str]:
        return [row for row in self._prefixes(side) if self.query.get(f"{row}-who")]

    @property
    def every_row(self) -> list[str]:
        return [row for side in SIDES for row in self.rows(side)]

    @property
    def named(self) -> set[str]:
        """Return the keys of all that the rows name."""
        return {self.query.get(f"{row}-who", "") for row in self.every_row}

    @property
    def has_questions(self) -> bool:
        return any(self.query.get(f"{side}-ask") for side in SIDES)

    def _prefixes(self, side: str) -> Iterable[str]:
        return (f"{side}{number}" for number in range(1, MOST_ROWS + 1))

    def add(self, side: str, who: str, **parts: str) -> None:
        """Add a row to a side, or refuse one too many."""
        taken = self.rows(side)
        limits.require_at_most(len(taken) + 1, MOST_ROWS, phrase("kinds of army on one side"))
        row = next(each for each in self._prefixes(side) if each not in taken)
        self.remove(row)
        self.query.update({f"{row}-{part}": value for part, value in {"who": who, **parts}.items()})

    def remove(self, row: str) -> None:
        for part in ROW_PARTS:
            self.take(f"{row}-{part}")
