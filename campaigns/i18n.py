"""Puts the rules' words into the language of the request."""

from collections.abc import Mapping
from typing import Any

from django.utils.functional import lazy
from django.utils.translation import get_language, gettext, ngettext, override

from rulesets.core.text import Bilingual, Text, Translator, phrase

ROUNDING = 1e-7
"""Less than this is the arithmetic's dust, and no chance."""


def current_translator() -> Translator:
    return Translator((get_language() or "en")[:2], gettext, ngettext)


def translate(text: Text) -> str:
    return current_translator().translate(text)


translate_lazily = lazy(translate, str)


def choices(names: Mapping[Any, Text]) -> list[tuple[Any, Any]]:
    return [(value, translate_lazily(name)) for value, name in names.items()]


def in_both_languages(named: object) -> str | dict[str, str]:
    """A name as the chronicle stores it. Only a rule's differs between the languages."""
    names = {}
    for language in ("en", "fr"):
        with override(language):
            names[language] = str(named)
    return names if names["en"] != names["fr"] else names["en"]


def stored_name(name: str | dict[str, str]) -> str:
    return name if isinstance(name, str) else translate(Bilingual(**name))


def percent(chance: float) -> str:
    """A small chance never reads 0%, nor a large one 100%."""
    number = str(round(100 * chance))
    if ROUNDING < chance < 1 - ROUNDING:
        number = {"0": "<1", "100": ">99"}.get(number, number)
    return translate(phrase("{number}%", number=number))
