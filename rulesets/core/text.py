"""Text that is put into a language only when it is shown."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TypeAlias

from msgspec import Struct


class Bilingual(Struct, frozen=True):
    """Text that carries its own French, because users can edit it: the name of a tactic, say."""

    en: str
    fr: str = ""


class Phrase(Struct, frozen=True, omit_defaults=True):
    """A message of the translation catalogue, and what fills its blanks."""

    message: str
    blanks: dict[str, "Text"] = {}
    plural: str = ""
    """The message for any number but one, if it differs."""
    counted: str = ""
    """With a `plural`, the name of the blank that holds that number."""

    def filled(self, blanks: Mapping[str, "Text"]) -> "Phrase":
        """Return the same message with these values in its blanks."""
        return Phrase(self.message, dict(blanks), self.plural, self.counted)


Text: TypeAlias = "Phrase | Bilingual | str | int | float | tuple[Text, ...]"
"""Anything that can be translated. A tuple is a list, joined with commas; a `str` is shown as it is."""


def phrase(message: str, /, **blanks: Text) -> Phrase:
    """Mark a message, with `{blanks}`, to be translated when it is shown."""
    return Phrase(message, blanks)


def plural(one: str, many: str, counted: str = "count", /, **blanks: Text) -> Phrase:
    """Mark a message whose wording depends on the number in its `counted` blank."""
    return Phrase(one, blanks, many, counted)


def _english_plural(one: str, many: str, count: int) -> str:
    return one if count == 1 else many


class Translator(Struct, frozen=True):
    language: str = "en"
    gettext: Callable[[str], str] = str
    ngettext: Callable[[str, str, int], str] = _english_plural

    def _message(self, text: Phrase) -> str:
        if not text.plural:
            return self.gettext(text.message)
        count = text.blanks[text.counted]
        if isinstance(count, int | float) and count == int(count):
            return self.ngettext(text.message, text.plural, abs(int(count)))
        # A fraction, or a number that is hidden, reads as a plural.
        return self.ngettext(text.message, text.plural, 2)

    def translate(self, text: Text) -> str:
        """Put a text into this language, with its blanks filled in."""
        if isinstance(text, Phrase):
            return self._message(text).format(**{name: self.translate(blank) for name, blank in text.blanks.items()})
        if isinstance(text, Bilingual):
            return text.fr if self.language == "fr" and text.fr else text.en
        if isinstance(text, tuple):
            return ", ".join(map(self.translate, text))
        if isinstance(text, float):
            return f"{round(text, 2):.10g}".replace("-", "−").replace(".", "," if self.language == "fr" else ".")
        return str(text).replace("-", "−") if isinstance(text, int) else text


ENGLISH = Translator()


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def listed(items: Sequence[Text], most: int | None = None) -> Text:
    """Join items as "A, B and C". Those past `most` are counted and not named."""
    if most and len(items) > most:
        rest = len(items) - most + 1
        items = [*items[: most - 1], plural("{count} other", "{count} others", count=rest)]
    if len(items) < 2:
        return tuple(items)
    return phrase("{others} and {last}", others=tuple(items[:-1]), last=items[-1])


class Refusal(Exception):
    """Something that the rules or the campaign forbid. `field` names the input at fault, where there is one."""

    def __init__(self, reason: Text, field: str = "") -> None:
        super().__init__(ENGLISH.translate(reason))
        self.reason = reason
        self.field = field

    def within(self, place: Text) -> "Refusal":
        """Return this refusal with its reason prefixed by the place where it arose."""
        return Refusal(phrase("{place}: {reason}", place=place, reason=self.reason), self.field)


def require_one_of(value: object, valid: Iterable[object], what: Text, field: str = "") -> None:
    choices = tuple(valid)
    if value not in choices:
        listed = tuple(map(str, choices)) or phrase("none")
        reason = phrase(
            "“{value}” is not a valid {what}. The choices are: {choices}.", value=str(value), what=what, choices=listed
        )
        raise Refusal(reason, field)


def require_between(value: float, lowest: float, highest: float, what: Text, field: str = "") -> None:
    if not lowest <= value <= highest:
        raise Refusal(
            phrase(
                "{what} must be from {lowest} to {highest}, not {value}.",
                what=what,
                lowest=lowest,
                highest=highest,
                value=value,
            ),
            field,
        )
