"""Turning what the GM types into rows. What could mean several things becomes a question."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, product
from typing import NamedTuple

from msgspec.structs import replace

from armies.bestiary import index, search
from armies.bestiary.search import Wanted
from battles.games.kingdom.encounter.address import SIDES, Address
from battles.games.kingdom.encounter.sources import Sources
from campaigns.i18n import translate
from campaigns.names import unaccented
from rulesets.core.text import Refusal, Text, phrase
from rulesets.kingdom.army import ratings, sheet
from rulesets.kingdom.army.army import Army
from rulesets.kingdom.bestiary.soldiers import mounted, sizes_for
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
    has_more: bool
    without: str
    """The query that drops the question."""


def _shapes(group: Wanted, troops: Army) -> list[tuple[str, int]]:
    """List the sizes that a group's count may mean, each with a number of armies. Too few make no army."""
    if not (heads := group.heads):
        return [("", group.armies)]
    shapes = [(size, group.armies) for size in sizes_for(heads)]
    whole = [(slug, group.armies * heads // size.heads) for slug, size in SIZES.items() if not heads % size.heads]
    shapes += [shape for shape in whole[-1:] if shape[1] <= MOST_ALIKE and shape not in shapes]
    legal = [size for size in SIZES if sheet.acr_total(replace(troops, size=size)).value >= ratings.LOWEST_RUNG]
    return [shape for shape in shapes if shape[0] in legal] or [(size, group.armies) for size in legal[:1]]


def _surest(found: list[search.Match]) -> list[str]:
    return [sure] if (sure := search.sure_match(found)) else [match.key for match in found]


def _matches(address: Address, sources: Sources, group: Wanted) -> list[search.Match]:
    if group.heads == 0 or not 1 <= group.armies <= MOST_ALIKE:
        return []
    if group.mount:
        return search.find(group.words)
    return sources.find(group.words, is_counted=bool(group.heads), but=address.named)


def _readings(sources: Sources, group: Wanted, matches: list[search.Match]) -> Iterator[Reading]:
    mounts = _surest(search.find_creatures(group.mount)) if group.mount else [""]
    for key, mount in product(_surest(matches), mounts):
        source = sources.get(key)
        assert source
        troops = mounted(source.troops, index.creatures()[mount]) if mount else source.troops
        yield from (Reading(key, *shape, mount) for shape in _shapes(group, troops))


def _groups(sources: Sources, typed: str) -> list[Wanted]:
    """Split a text into groups, unless all of it names an army, as "The 200 of Oleg and Svetlana" may."""
    is_a_name = any(unaccented(army.name) == unaccented(typed) for army in sources.armies.values())
    return [Wanted(typed, typed=typed)] if is_a_name else search.groups_in(typed)


class Added(NamedTuple):
    asks_for_fairness: bool
    unknown: list[str]
    """The groups that name nothing. They stay in their box, to be corrected."""


def add_typed(address: Address, sources: Sources) -> Added:
    """Add a row for each group that is typed and clear, and keep those that could mean several things as questions."""
    asks = False
    unknown: dict[str, list[str]] = {side: [] for side in SIDES}
    for side in SIDES:
        for group in _groups(sources, "".join(address.take(f"{side}-add")).strip()[: search.LONGEST_SEARCH]):
            if _ASKS_FOR_FAIRNESS.match(group.words):
                asks = True
                continue
            matches = _matches(address, sources, group)
            match list(islice(_readings(sources, group, matches), 2)):
                case []:
                    unknown[side].append(group.typed)
                case [reading] if search.sure_match(matches) and _is_as_counted(reading, group):
                    reading.add_to(address, side)
                case _ if group.typed not in address.query.getlist(f"{side}-ask"):
                    address.query.appendlist(f"{side}-ask", group.typed)
        address.query[f"{side}-add"] = "; ".join(unknown[side])
    return Added(asks, [typed for side in SIDES for typed in unknown[side]])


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
        each = f"{translate(size.name)} ({size.heads})"
        words.append(f"{reading.number} × {each}" if reading.number > 1 else each)
    return " · ".join(words)


def questions(address: Address, sources: Sources, side: str) -> Iterator[Question]:
    """Yield a question for each group of a side that was not clear."""
    asked = address.query.getlist(f"{side}-ask")[:MOST_QUESTIONS]
    for typed in asked:
        rest = address.copy()
        rest.query.setlist(f"{side}-ask", [each for each in asked if each != typed])
        every = (
            reading
            for group in search.groups_in(typed)[:1]
            for reading in _readings(sources, group, _matches(address, sources, group))
        )
        readings = list(islice(every, MOST_CHOICES + 1))
        choices = []
        for reading in readings[:MOST_CHOICES]:
            with suppress(Refusal):
                reading.add_to(answered := rest.copy(), side)
                choices.append((_words(sources, reading), str(answered)))
        yield Question(typed, choices, len(readings) > MOST_CHOICES, str(rest))
