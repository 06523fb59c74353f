"""Puts the rules' words into the language of the request."""

from collections.abc import Mapping
from typing import Any

from django.utils.functional import lazy
from django.utils.translation import get_language, gettext

from rulesets.words import Text, Voice


def voice() -> Voice:
    return Voice((get_language() or "en")[:2], gettext)


def say(text: Text) -> str:
    return voice().say(text)


say_lazily = lazy(say, str)


def choices(names: Mapping[Any, Text]) -> list[tuple[Any, Any]]:
    return [(value, say_lazily(name)) for value, name in names.items()]
