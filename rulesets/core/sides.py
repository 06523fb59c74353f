"""The sides of a battle."""

from collections.abc import Iterable
from unicodedata import category, normalize

from msgspec import Struct

from rulesets.core.text import Refusal, phrase


class Side(Struct, frozen=True, omit_defaults=True):
    key: str
    name: str
    color: str = ""
    emblem: str = ""


def named(names: Iterable[str]) -> tuple[Side, ...]:
    """Make the sides of a battle file, which gives only their names.

    Two names that are nearly the same are refused, so that a typing mistake cannot quietly make a third side.
    """
    spellings: dict[str, str] = {}
    for name in names:
        normalized = "".join(
            letter for letter in normalize("NFKC", name).casefold() if not category(letter).startswith(("P", "Z"))
        )
        if (first := spellings.setdefault(normalized or name, name)) != name:
            raise Refusal(
                phrase(
                    "The sides “{one}” and “{other}” are too alike. Write one side the same way each time.",
                    one=first,
                    other=name,
                )
            )
    return tuple(Side(name, name) for name in spellings.values())
