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
    """A file's sides, which have only their names. A slip in one must not quietly make a third side."""
    spellings: dict[str, str] = {}
    for name in names:
        plain = "".join(
            letter for letter in normalize("NFKC", name).casefold() if not category(letter).startswith(("P", "Z"))
        )
        if (first := spellings.setdefault(plain or name, name)) != name:
            raise Refusal(
                phrase(
                    "The sides “{one}” and “{other}” are too alike. Write one side the same way each time.",
                    one=first,
                    other=name,
                )
            )
    return tuple(Side(name, name) for name in spellings.values())
