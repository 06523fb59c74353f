"""Comparing and sorting names as people do: whatever their case and accents, and with 3 before 11."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import Any
from unicodedata import combining, normalize

from django.db import models
from django.db.backends.base.base import BaseDatabaseWrapper

DIGITS = 12
"""Numbers are padded to this width, so that they sort as text."""
DIRECTION_CONTROLS = re.compile("[\u202a-\u202e\u2066-\u2069]")
"""Unicode's direction controls, which are invisible and reorder the text that follows them."""


def unaccented(text: str) -> str:
    """Return the text in lower case and without accents, for searching."""
    if text.isascii():
        return text.lower()
    return "".join(each for each in normalize("NFD", text.casefold()) if not combining(each))


@lru_cache(maxsize=8192)
def natural(name: str) -> str:
    """Return the key by which a name is sorted. Two names with one key count as the same."""
    return re.sub("[0-9]+", lambda number: number[0].lstrip("0").zfill(DIGITS), unaccented(name))


def numbered(wanted: str, taken: Iterable[str]) -> str:
    """Return the wanted name, with the lowest number after it that makes it differ from those taken."""
    keys = set(map(natural, taken))
    name = wanted
    number = 1
    while natural(name) in keys:
        number += 1
        name = f"{wanted[:75]} {number}"
    return name


@models.CharField.register_lookup
class Natural(models.Transform):
    """`natural` in the database: `order_by("name__natural")`, or `filter(name__natural="archers")`."""

    lookup_name = "natural"
    function = "natural_key"
    bilateral = True

    def as_postgresql(self, compiler: Any, connection: BaseDatabaseWrapper) -> tuple[str, Any]:
        plain = r"lower(regexp_replace(normalize(%(expressions)s, NFD), '[\u0300-\u036f]', '', 'g'))"
        padded = rf"regexp_replace({plain}, '([0-9]+)', '{'0' * DIGITS}\1', 'g')"
        trimmed = rf"regexp_replace({padded}, '0*([0-9]{{{DIGITS},}})', '\1', 'g')"
        return self.as_sql(compiler, connection, template=f'({trimmed} COLLATE "C")')


def add_sqlite_function(connection: BaseDatabaseWrapper, **signal: Any) -> None:
    """Define `natural_key` on a new SQLite connection."""
    if connection.vendor == "sqlite":
        connection.connection.create_function(
            Natural.function, 1, lambda name: name and natural(name), deterministic=True
        )


def with_sides(rows: Iterable[tuple[str, str, str]]) -> dict[str, str]:
    """Map each key to its name, adding the side wherever two sides use one name. A row is a key, a name and a side."""
    rows = list(rows)
    sides: dict[str, set[str]] = defaultdict(set)
    for _key, name, side in rows:
        sides[name.casefold()].add(side)
    return {key: f"{name} ({side})" if len(sides[name.casefold()]) > 1 else name for key, name, side in rows}
