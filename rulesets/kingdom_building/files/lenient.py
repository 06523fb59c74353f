"""Reading another program's JSON leniently: what is not understood is noted for the GM, and left out."""

import re
from collections.abc import Container, Iterable
from typing import Any
from unicodedata import combining, normalize

from rulesets.core import limits
from rulesets.core.text import Refusal, Text, phrase

MOST_NOTES = 200
LONGEST_EXCERPT = 40


def slug_of(name: str) -> str:
    """Turn `grandDiplomat` or `Grand Diplomat` into `grand-diplomat`."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", re.sub("['’]", "", name[: limits.CHARACTERS_IN_A_NAME]))
    return "-".join(re.findall(r"[a-z0-9]+", spaced.lower()))


def folded(name: str) -> str:
    """Return a name without its case and accents, for comparing."""
    return "".join(each for each in normalize("NFD", name.casefold()) if not combining(each))


def excerpt(value: object) -> str:
    text = "…" if isinstance(value, dict | list) else " ".join(str(value)[: 2 * LONGEST_EXCERPT].split())
    return text if len(text) <= LONGEST_EXCERPT else f"{text[: LONGEST_EXCERPT - 1]}…"


def shortened(notes: list[Text]) -> list[Text]:
    """Return as many of the notes as a person could read, and the number of the others."""
    if len(notes) <= MOST_NOTES:
        return notes
    return [*notes[:MOST_NOTES], phrase("Other things that were left out: {number}.", number=len(notes) - MOST_NOTES)]


class Part:
    """One JSON object. It remembers which of its keys were read, so that the others can be reported."""

    def __init__(self, values: dict[str, Any], notes: list[Text], place: Text = "") -> None:
        self.values = values
        self.notes = notes
        self.place = place
        self._read: set[str] = set()

    def note(self, words: Text) -> None:
        self.notes.append(phrase("{place}: {reason}", place=self.place, reason=words) if self.place else words)

    def reject(self, key: str, value: object) -> None:
        self.note(phrase("“{value}” was not understood as “{key}”.", value=excerpt(value), key=excerpt(key)))

    def raw(self, key: str) -> Any:
        self._read.add(key)
        return self.values.get(key)

    def number(self, key: str, lowest: int, highest: int, default: int = 0) -> int:
        value = self.raw(key)
        if value in (None, ""):
            return default
        found = re.fullmatch(r"\s*([-+]?[0-9]{1,12})(?:\.0*)?\s*", excerpt(value))
        if found and lowest <= int(found[1]) <= highest:
            return int(found[1])
        self.reject(key, value)
        return default

    def flag(self, key: str, *, default: bool = False) -> bool:
        value = self.raw(key)
        if value in (True, "true", False, "false"):
            return value in (True, "true")
        if value is not None:
            self.reject(key, value)
        return default

    def text(self, key: str, longest: int = limits.CHARACTERS_IN_A_NAME) -> str:
        """Return a text on one line, cut to a length."""
        value = self.raw(key)
        if isinstance(value, dict | list | bool):
            self.reject(key, value)
            return ""
        words = "" if value is None else " ".join(str(value)[: 2 * longest].split())
        if len(words) > longest:
            self.note(phrase("“{value}” was shortened.", value=excerpt(words)))
        return "".join(filter(str.isprintable, words[:longest])).strip()

    def choice(self, key: str, choices: Container[str], default: str = "") -> str:
        text = self.text(key)
        if slug_of(text) in choices:
            return slug_of(text)
        if text:
            self.reject(key, text)
        return default

    def listed(self, key: str, most: int = limits.ENTRIES_IN_A_FILE) -> list[Any]:
        value = self.raw(key)
        if not isinstance(value, list):
            if value:
                self.reject(key, value)
            return []
        limits.require_at_most(len(value), most, phrase("items in “{key}”", key=key))
        return value

    def choices(self, key: str, choices: Container[str]) -> list[str]:
        """Return the slugs of a list that are among the choices, once each."""
        found = []
        for value in self.listed(key):
            if isinstance(value, str) and slug_of(value) in choices:
                found.append(slug_of(value))
            else:
                self.reject(key, value)
        return list(dict.fromkeys(found))

    def part(self, key: str) -> "Part":
        value = self.raw(key)
        if value and not isinstance(value, dict):
            self.reject(key, value)
        return Part(value if isinstance(value, dict) else {}, self.notes, self.place)

    def parts(self, key: str, most: int = limits.ENTRIES_IN_A_FILE) -> list["Part"]:
        found = []
        for value in self.listed(key, most):
            if isinstance(value, dict):
                found.append(Part(value, self.notes, self.place))
            else:
                self.reject(key, value)
        return found

    def sorted_keys(self, most: int = limits.ENTRIES_IN_A_FILE) -> list[str]:
        """List the keys, sorted, since a stored file loses their order."""
        limits.require_at_most(len(self.values), most, phrase("keys in one object"))
        return sorted(self.values)

    def require_shapes(self, shape: type, keys: Iterable[str]) -> None:
        """Refuse the file if one of these keys holds something else: too much would be left out."""
        for key in keys:
            if self.values.get(key) and not isinstance(self.values[key], shape):
                reason = phrase("“{key}” must be a list.") if shape is list else phrase("“{key}” must be an object.")
                raise Refusal(reason.filled({"key": key}))

    def close(self, *ignored: str) -> None:
        """Note the keys that hold something and were not read, but for those that mean nothing to the game."""
        known = self._read | {*ignored}
        if unread := sorted(key for key, value in self.values.items() if value and key not in known):
            self.note(phrase("Not carried over: {keys}.", keys=tuple(map(excerpt, unread[:20]))))
