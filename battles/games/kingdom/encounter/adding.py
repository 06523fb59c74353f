"""Turning what the GM types into rows. What could mean several things becomes a question."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from armies.bestiary import search
from armies.bestiary.search import Wanted
from battles.games.kingdom.encounter.address import SIDES, Address
from battles.games.kingdom.encounter.sources import Sources
from campaigns.i18n import translate
from rulesets.core.text import Refusal, Text, phrase
from rulesets.kingdom.bestiary.soldiers import sizes_for
from rulesets.kingdom.odds.matchups import MOST_ALIKE
from rulesets.kingdom.tables import SIZES

MOST_CHOICES = 12
MOST_QUESTIONS = 12
_ASKS_FOR_FAIRNESS = re.compile(r"(?:make it )?(?:fair|balanced|equitable|equilibre)", re.IGNORECASE)


class Reading(NamedTuple):
    """One thing that a group's words may mean."""

    who: str
    size: str = ""
    number: int = 1
    mount: str = ""

    def add_to(self, address: Address, side: str) -> None:
        address.add(side, self.who, size=self.size, number=str(self.number), mount=self.mount)


class Question(NamedTuple):
    typed: str
    choices: list[tuple[Text, str]]
    """The words of each answer, with the query that follows from it."""
    more: int
    without: str
    """The query that drops the question."""


def _shapes(heads: int | None) -> list[tuple[str, int]]:
    """List the sizes that a count may mean, each with a number of armies."""
    if not heads:
        return [("", 1)]
    shapes = [(size, 1) for size in sizes_for(heads)]
    whole = [(slug, heads // size.heads) for slug, size in SIZES.items() if not heads % size.heads]
    return shapes + [shape for shape in whole[-1:] if 1 < shape[1] <= MOST_ALIKE and shape[0] != "fine"]


def _surest(found: list[search.Match]) -> list[str]:
    return [sure] if (sure := search.sure_match(found)) else [match.key for match in found]


def _readings(sources: Sources, group: Wanted) -> list[Reading]:
    keys = _surest(sources.find(group.words, is_counted=bool(group.heads)))
    mounts = _surest(search.find_creatures(group.mount)) if group.mount else [""]
    if group.mount:
        keys = _surest(search.find(group.words))
    return [Reading(key, *shape, mount) for key in keys for shape in _shapes(group.heads) for mount in mounts]


def _groups(sources: Sources, typed: str) -> list[Wanted]:
    """Split a text into groups, unless all of it names an army, as "The 200 of Oleg and Svetlana" may."""
    is_a_name = any(match.is_exact and match.key in sources.armies for match in sources.find(typed))
    return [Wanted(typed, typed=typed)] if is_a_name else search.groups_in(typed)


def add_typed(address: Address, sources: Sources) -> bool:
    """Add a row for each group that is typed and clear, and keep the others as questions.

    Return whether the text also asks for a fair fight.
    """
    asks = False
    for side in SIDES:
        for typed in address.take(f"{side}-add"):
            for group in _groups(sources, typed.strip()[: search.LONGEST_SEARCH]):
                if _ASKS_FOR_FAIRNESS.match(group.words):
                    asks = True
                elif len(readings := _readings(sources, group)) == 1 and _is_as_counted(readings[0], group):
                    readings[0].add_to(address, side)
                elif group.typed not in address.query.getlist(f"{side}-ask"):
                    address.query.appendlist(f"{side}-ask", group.typed)
    return asks


def _is_as_counted(reading: Reading, group: Wanted) -> bool:
    return not group.heads or SIZES[reading.size].heads == group.heads


def _words(sources: Sources, reading: Reading) -> Text:
    source = sources.get(reading.who)
    assert source
    words = [str(source.army or source.template or source.troops.name)]
    if source.army:
        words.append(source.army.faction.name)
    if mount := sources.get(reading.mount):
        words.append(translate(phrase("on {mounts}", mounts=mount.troops.creature)))
    if size := SIZES.get(reading.size):
        words.append(f"{reading.number} × " * (reading.number > 1) + f"{translate(size.name)} ({size.heads})")
    return " · ".join(words)


def questions(address: Address, sources: Sources, side: str) -> Iterator[Question]:
    """Yield a question for each group of a side that was not clear."""
    asked = address.query.getlist(f"{side}-ask")[:MOST_QUESTIONS]
    for typed in asked:
        rest = address.copy()
        rest.query.setlist(f"{side}-ask", [each for each in asked if each != typed])
        readings = [reading for group in search.groups_in(typed) for reading in _readings(sources, group)]
        choices = []
        for reading in readings[:MOST_CHOICES]:
            with suppress(Refusal):
                reading.add_to(answered := rest.copy(), side)
                choices.append((_words(sources, reading), str(answered)))
        yield Question(typed, choices, len(readings[MOST_CHOICES:]), str(rest))
