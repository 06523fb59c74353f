"""Conversion between the rules' values and JSON columns."""

from typing import Any

import msgspec

from rulesets.core.dice import Roll
from rulesets.core.events import Event
from rulesets.core.text import Phrase, Text


def as_json(value: object) -> Any:
    """Return the value as plain JSON data, with lists for tuples so that it equals what the database gives back."""
    return msgspec.json.decode(msgspec.json.encode(value))


def rolls(stored: object) -> list[Roll]:
    return msgspec.convert(stored, list[Roll])


def events(stored: object) -> list[Event]:
    return msgspec.convert(stored, list[Event])


def title(stored: Any) -> Text:
    return Phrase(**stored)
