"""Translation of the rules' text into the language of the request."""

from collections.abc import Mapping
from typing import Any

from django.utils.functional import lazy
from django.utils.translation import get_language, gettext, ngettext, override

from rulesets.core.text import Bilingual, Text, Translator, phrase

ROUNDING_ERROR = 1e-7
"""Probabilities below this are rounding error, and show as 0%."""


def current_translator() -> Translator:
    return Translator((get_language() or "en")[:2], gettext, ngettext)


def translate(text: Text) -> str:
    return text if isinstance(text, str) else current_translator().translate(text)


translate_lazily = lazy(translate, str)


def choices(names: Mapping[Any, Text]) -> list[tuple[Any, Any]]:
    """Turn a map of values to their names into a form field's choices, translated lazily."""
    return [(value, translate_lazily(name)) for value, name in names.items()]


def in_both_languages(named: object) -> str | dict[str, str]:
    """Return a name as the chronicle stores it: a string, or one for each language if they differ, as a rule's do."""
    names = {}
    for language in ("en", "fr"):
        with override(language):
            names[language] = str(named)
    return names if names["en"] != names["fr"] else names["en"]


def stored_name(name: str | dict[str, str]) -> str:
    """Return a name that `in_both_languages` stored, in the current language."""
    return name if isinstance(name, str) else translate(Bilingual(**name))


def percent(chance: float) -> str:
    """Format a probability as a percentage. A small chance never reads 0%, nor a large one 100%."""
    number = str(round(100 * chance))
    if ROUNDING_ERROR < chance < 1 - ROUNDING_ERROR:
        number = {"0": "<1", "100": ">99"}.get(number, number)
    return translate(phrase("{number}%", number=number))
