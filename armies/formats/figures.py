"""Numbers, ratings, sizes and other small values, as people and spreadsheets write them."""

import re
from datetime import date, timedelta

from armies.fields import FIELDS, ArmyField, of_kind
from armies.formats.normalize import fold, stem
from rulesets.kingdom.army import ratings
from rulesets.kingdom.tables import SIZES

_NUMBER = re.compile(r"([+-]?) ?(\d{1,3}(?:[ ,.']\d{3}(?!\d))+|\d{1,12})(?:[.,]0{1,2}(?!\d))?(?![.,]?\d)")
_RATING = re.compile(r"[½⅓¼⅙⅛]|1 ?/ ?[23468](?![\d/])|\d{0,2}[.,]\d{1,20}|\d{1,2}(?![\d/-])")
_MONTHS = ("jan", "feb|fev", "mar", "apr|avr", "may|mai", "jun|juin", "jul|juil", "aug|aou", "sep", "oct", "nov", "dec")
_MONTH = "|".join(f"({month})" for month in _MONTHS)
_SIZE_LETTERS = {
    "fine": "I F",
    "diminutive": "Min D Dim",
    "tiny": "TP T",
    "small": "P S",
    "medium": "M Med moyen",
    "large": "L Lg grand",
    "huge": "TG H très_grand",
    "gargantuan": "Gig Garg",
    "colossal": "C Col",
}
SIZE_WORDS = {fold(name): slug for slug, size in SIZES.items() for name in (size.name.en, size.name.fr)}
_SIZES = SIZE_WORDS | {
    fold(each).replace("_", " "): slug for slug, more in _SIZE_LETTERS.items() for each in more.split()
}
_FRENCH_ALIGNMENTS = {"LB": "LG", "NB": "NG", "CB": "CG", "LM": "LE", "NM": "NE", "CM": "CE", "TN": "N", "NN": "N"}
_OTHER_NAMES = {
    "alignment": _FRENCH_ALIGNMENTS | {"true neutral": "N"},
    "status": {
        **dict.fromkeys(("active", "ok", "prêt"), "ready"),
        **dict.fromkeys(("destroyed", "dead", "vaincu", "détruite"), "defeated"),
        **dict.fromkeys(("merged", "dissous"), "disbanded"),
    },
}


def _values_by_spelling(field: ArmyField) -> dict[str, str]:
    names = {name: value for value, label in field.choices.items() for name in (value, label.en, label.fr)}
    return {stem(name): value for name, value in (names | _OTHER_NAMES.get(field.name, {})).items()}


CHOICES = {name: _values_by_spelling(FIELDS[name]) for name in of_kind("choice") if name != "size"}
"""Each choice field's values, by spelling. Size has its own parser, since it may be a letter or a headcount."""


def rest_of(text: str, end: int) -> str:
    return text[end:].strip(" ,;:.|/-–—")


def whole_number(text: str) -> tuple[int, str] | None:
    """Parse the whole number that starts the text, and return it with the rest of the text."""
    found = _NUMBER.match(fold(text))
    return (int(found[1] + re.sub(r"\D", "", found[2])), text[found.end() :].strip()) if found else None


def as_date(text: str) -> set[int]:
    """Return the day and the month of a cell that a spreadsheet has turned into a date, or else an empty set."""
    plain = fold(text).strip()
    if found := re.fullmatch(r"\d{4}[-/](\d\d?)[-/](\d\d?)(?:[ t].*)?|(\d\d?)[-/.](\d\d?)[-/.]\d{2,4}(?: .*)?", plain):
        return {int(part) for part in found.groups() if part}
    month = re.search(_MONTH, plain)
    day = re.search(r"\d+", plain)
    if (
        month
        and day
        and month.lastindex
        and re.fullmatch(r"\d\d?[-/ ][a-z.]{3,9}(?:[-/ ]\d{2,4})?|[a-z.]{3,9}[-/ ]\d\d?(?:,? \d{4})?", plain)
    ):
        return {month.lastindex, int(day[0])}
    if re.fullmatch(r"[3-5]\d{4}", plain):
        serial = date(1899, 12, 30) + timedelta(int(plain))
        return {serial.month, serial.day}
    return set()


def fraction_in(day_and_month: set[int]) -> str:
    """Return the fractional rating that a spreadsheet mistook for this date, or an empty string.

    The order of the day and the month does not matter, since a rating's numerator is 1.
    """
    fraction = f"1/{max(day_and_month)}"
    return fraction if 1 in day_and_month and fraction in ratings.FRACTIONS else ""


def rating(text: str) -> tuple[str, str] | None:
    """Parse the challenge rating that starts the text, and return it with the rest of the text."""
    found = _RATING.match(fold(text))
    value = ratings.normalize(found[0]) if found else ""
    return (value, rest_of(text, found.end())) if found and value in ratings.ladder(ratings.HIGHEST_ACR) else None


def size(text: str, *, french: bool) -> tuple[str, str] | None:
    """Parse the size that starts the text, and return its slug with the rest of the text.

    "G" is Grande in French and Gargantuan in English, so it is a size only in a source known to be French.
    """
    found = re.match(r"(?:tres )?[a-z]+\b", fold(text))
    slug = found and (_SIZES.get(found[0]) or ("large" if found[0] == "g" and french else ""))
    return (slug, rest_of(text, found.end())) if found and slug else None


def size_for(heads: int) -> str:
    return next((slug for slug, each in SIZES.items() if each.heads == heads), "")


def yes_or_no(text: str) -> bool | None:
    word = fold(text).strip(" .")
    if word in ("yes", "y", "true", "x", "1", "oui", "o", "vrai", "✓", "✔", "ranged"):
        return True
    return False if word in ("no", "n", "false", "0", "non", "faux") else None
