"""Text that is put into a language only when it is shown."""

from collections.abc import Callable, Iterable
from typing import TypeAlias

from msgspec import Struct


class Bilingual(Struct, frozen=True):
    """Text that carries its own French, because users can edit it: the name of a tactic, say."""

    en: str
    fr: str = ""


class Phrase(Struct, frozen=True):
    """A message of the translation catalogue, and what fills its blanks."""

    message: str
    blanks: dict[str, "Text"] = {}


Text: TypeAlias = "Phrase | Bilingual | str | int | float | tuple[Text, ...]"
"""Anything that can be said. A tuple is a list, joined with commas; a `str` is said as it is."""


def phrase(message: str, /, **blanks: Text) -> Phrase:
    """Import this as `_`, so that gettext finds the message."""
    return Phrase(message, blanks)


class Translator(Struct, frozen=True):
    language: str = "en"
    gettext: Callable[[str], str] = str

    def translate(self, text: Text) -> str:
        if isinstance(text, Phrase):
            return self.gettext(text.message).format(
                **{name: self.translate(blank) for name, blank in text.blanks.items()}
            )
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


class Refusal(Exception):
    """Something that the rules or the campaign forbid. `field` names the input at fault, where there is one."""

    def __init__(self, reason: Text, field: str = "") -> None:
        super().__init__(ENGLISH.translate(reason))
        self.reason = reason
        self.field = field

    def within(self, place: Text) -> "Refusal":
        _ = phrase
        return Refusal(_("{place}: {reason}", place=place, reason=self.reason), self.field)


def require_one_of(value: object, valid: Iterable[object], what: Text, field: str = "") -> None:
    _ = phrase
    choices = tuple(valid)
    if value not in choices:
        listed = tuple(map(str, choices)) or _("none")
        reason = _(
            "“{value}” is not a valid {what}. The choices are: {choices}.", value=str(value), what=what, choices=listed
        )
        raise Refusal(reason, field)


def require_between(value: float, lowest: float, highest: float, what: Text, field: str = "") -> None:
    _ = phrase
    if not lowest <= value <= highest:
        raise Refusal(
            _(
                "{what} must be from {lowest} to {highest}, not {value}.",
                what=what,
                lowest=lowest,
                highest=highest,
                value=value,
            ),
            field,
        )
