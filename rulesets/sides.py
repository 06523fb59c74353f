from collections.abc import Iterable

from msgspec import Struct


class Side(Struct, frozen=True, omit_defaults=True):
    key: str
    name: str
    color: str = ""
    emblem: str = ""


def named(names: Iterable[str]) -> tuple[Side, ...]:
    """A file's sides, which have only their names."""
    return tuple(Side(name, name) for name in dict.fromkeys(names))
