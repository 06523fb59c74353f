"""A total is a list of modifiers. Sheets, the log and the odds all read the same list."""

from collections.abc import Callable

from msgspec import Struct

from rulesets.core.text import Text, phrase, signed
from rulesets.core.visibility import SecretTag, Viewer


class Modifier(Struct, frozen=True, omit_defaults=True):
    source: str
    """A stable key, which the ruleset's glossary words."""
    amount: int
    reveals: SecretTag | None = None
    idle: str = ""
    """The key of the reason why the modifier does not count, or "" if it counts."""
    note: str = ""
    """The key of whatever changed the modifier's usual amount."""


class Total(Struct, frozen=True, tag="total"):
    parts: tuple[Modifier, ...]

    @property
    def value(self) -> int:
        value = 0
        for part in self.parts:
            if not part.idle:
                value += part.amount
        return value

    @property
    def counted(self) -> "Total":
        """Return this total without the modifiers that do not count."""
        return Total(tuple(part for part in self.parts if not part.idle))


class Term(Struct, frozen=True):
    name: Text
    about: Text = ""


Glossary = Callable[[str], Term]


class Part(Struct, frozen=True):
    amount: str
    term: Term
    idle: Text = ""
    note: Text = ""


class Breakdown(Struct, frozen=True):
    """A total as one viewer may see it."""

    value: int
    parts: tuple[Part, ...]


def break_down(total: Total, glossary: Glossary, viewer: Viewer) -> Breakdown:
    """Word a total's modifiers for a viewer. The hidden ones are summed into a single unnamed part."""
    parts = [
        Part(
            signed(part.amount),
            glossary(part.source),
            glossary(part.idle).name if part.idle else "",
            glossary(part.note).name if part.note else "",
        )
        for part in sorted(total.parts, key=lambda part: bool(part.idle))
        if viewer.sees(part.reveals)
    ]
    unseen = sum(part.amount for part in total.parts if not part.idle and not viewer.sees(part.reveals))
    if parts and unseen:
        parts.append(Part(signed(unseen), Term(phrase("something unseen"))))
    return Breakdown(total.value, tuple(parts))
