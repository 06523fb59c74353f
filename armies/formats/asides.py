"""The lines of a page that use an army's words and are not about one: a wish list, a kingdom's stats, a total."""

import re
from collections.abc import Iterator

from armies.formats.labels import DESCRIPTION
from armies.formats.normalize import TextLine, fold

_WISHES = re.compile(
    r"(?:\w+ ){0,3}(?:wish ?list|wishes|to buy|to learn|shopping|planned purchases|a acheter|a apprendre|souhaits?"
    r"|achats prevus)\b[\w ']{0,30}:?(?P<listed>: .+)?"
)
_KINGDOM = re.compile(r"(?:the |our |le |notre )?(?:kingdom|royaume)(?: stats| sheet)?:?")
_SCORE = re.compile(r"\b(?:economy|economie|loyalty|loyaute|stability|stabilite)[ :=]{0,3}[+-]?\d")
_TOTAL = re.compile(r"(?:grand )?totals?\b[\w :]{0,30}\d")
_RATING = re.compile(r"\b(?:acr|fpa)[ :=]{0,3}[\d½⅓¼]")
MOST_LINES = 40


def _rates_or_describes_an_army(text: str) -> bool:
    return bool(_RATING.search(text) or DESCRIPTION.match(text))


def _rest_of_section(lines: list[TextLine], texts: list[str], first: int) -> range:
    """Return the lines from `first` to the next gap or heading, or none if an army's stat block is among them."""
    end = first
    while end < min(len(lines), first + MOST_LINES) and not lines[end].is_heading:
        if not texts[end] and any(texts[first:end]):
            break
        end += 1
    return range(0) if any(map(_rates_or_describes_an_army, texts[first:end])) else range(first, end)


def _asides(lines: list[TextLine]) -> Iterator[int]:
    texts = [fold(line.text[:500]) for line in lines]
    previous = 0
    for index, text in enumerate(texts):
        if not text or lines[index].cells:
            continue
        if (wishes := _WISHES.fullmatch(text)) and not _rates_or_describes_an_army(text):
            if wishes["listed"]:
                yield index
            elif section := _rest_of_section(lines, texts, index + 1):
                yield from (index, *section)
        elif len(_SCORE.findall(text)) > 1 and _SCORE.match(text):
            yield from [previous] if _KINGDOM.fullmatch(texts[previous]) else []
            yield from (index, *_rest_of_section(lines, texts, index + 1))
        # Within one stat block, "Total Consumption" is that army's own.
        elif _TOTAL.match(text) and sum(bool(_RATING.search(each)) for each in texts[max(0, index - 4) : index]) > 1:
            yield index
        previous = index


def split(lines: list[TextLine]) -> tuple[list[TextLine], list[TextLine]]:
    """Return the lines with a gap in place of each aside, and the asides."""
    found = set(_asides(lines))
    kept = [TextLine(line.number, "") if index in found else line for index, line in enumerate(lines)]
    return kept, [lines[index] for index in sorted(found)]
