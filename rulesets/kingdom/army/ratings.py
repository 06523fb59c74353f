"""Challenge ratings, written as on a sheet ("1/3", "4"), and the ladder along which size moves them."""

import unicodedata
from fractions import Fraction
from functools import cache

from rulesets.core.text import Refusal, phrase

FRACTIONS = ("1/8", "1/6", "1/4", "1/3", "1/2")
HIGHEST_CR = 40
HIGHEST_ACR = 48
LOWEST_RUNG = 1 - len(FRACTIONS)
_XP = {-4: 50, -3: 65, -2: 100, -1: 135, 0: 200, 1: 400, 2: 600}


def rating(rung: int) -> str:
    """Return the rating at this rung of the ladder."""
    return str(rung) if rung >= 1 else FRACTIONS[rung - LOWEST_RUNG]


def ladder(highest: int = HIGHEST_CR) -> list[str]:
    """List every rating from 1/8 up to `highest`."""
    return [rating(rung) for rung in range(LOWEST_RUNG, highest + 1)]


_RUNGS = {text: rung for rung, text in enumerate(ladder(HIGHEST_ACR), LOWEST_RUNG)}


def rung(text: str, field: str = "") -> int:
    """Return a rating's place on the ladder: 1 is at 1, 1/2 at 0, and 1/8 at -4. Refuse any other text."""
    if text not in _RUNGS:
        reason = phrase(
            "“{value}” is not a rating. Use 1/8, 1/6, 1/4, 1/3, 1/2 or a whole number from 1 to {highest}.",
            value=text,
            highest=HIGHEST_ACR,
        )
        raise Refusal(reason, field)
    return _RUNGS[text]


def normalize(text: str) -> str:
    """Accept the ways in which people type a fraction: ½, 0.5, 0,5, 1 / 2."""
    plain = unicodedata.normalize("NFKC", text).replace("⁄", "/").replace(" ", "").replace(",", ".")
    try:
        number = float(plain)
    except ValueError:
        return plain
    return next((known for known in _RUNGS if abs(value(known) - number) < 0.01), plain)


@cache
def value(text: str) -> Fraction:
    return Fraction(text)


def xp(rung: int) -> int:
    return _XP[rung] if rung in _XP else 2 * xp(rung - 2)
