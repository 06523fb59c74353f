"""Finding soldiers from what a GM types, in English or French: "200 ogres and 50 goblins on worgs"."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from functools import cache
from itertools import islice, product
from typing import NamedTuple

from armies.bestiary.index import class_key, creatures
from armies.formats.normalize import fold, split_outside_brackets, stem
from rulesets.core.text import Bilingual
from rulesets.kingdom.bestiary.classes import CLASSES, LEVELS, RACES
from rulesets.kingdom.bestiary.creature import Creature

LONGEST_SEARCH = 300
MOST_WORDS = 6
USUAL_TROOPS = (("warrior", 1), ("warrior", 3), ("fighter", 2), ("fighter", 4), ("ranger", 2))
"""The classes and levels that are offered for a race alone."""

_COUNT = r"\d{1,3}(?:[ ,.]\d{3})+|\d{1,9}"
_NUMBER_WORDS = {
    "a dozen|une douzaine d[e']": 12,
    "(?:a|one) hundred|cent": 100,
    "two hundred|deux cents?": 200,
    "five hundred|cinq cents?": 500,
    "(?:a|one) thousand|mille(?!-)": 1000,
    "two thousand|deux mille": 2000,
    "twenty-five|vingt-cinq": 25,
    "fifty|cinquante": 50,
    "ten|dix": 10,
    "two|deux": 2,
    "three|trois": 3,
    "an?|one|une?": 1,
}
_BETWEEN_GROUPS = "|".join(
    (
        r"[;+&]|\b(?:and|et|plus|led by|menee?s? par)\b",
        # A comma is also found in "1,000" and in "Giant, Hill".
        r",(?!\d{3}\b)(?= *(?:\d|an? |une? |one |fair|equi))",
        # A number that is too high for a level begins another group.
        r"(?<=[a-z])(?<! of)(?<! de)(?<! x) (?=(?:\d{3,}|[2-9][1-9]|[3-9]0) [a-z])",
    )
)
_ARMIES_OF = r"^(\d) ?(?:x|armies of|armees de) ?(?=\d)"
_BEFORE_MOUNT = r"\b(?:mounted on|riding|on|montee?s? sur|sur|chevauchant)\b"
_ON_HORSES = r"\b(?:on horseback|mounted$|a cheval)"
_LEVEL_WORDS = {"level", "lvl", "lv", "niveau", "niv"}


class Wanted(NamedTuple):
    """One group of soldiers, as typed."""

    words: str
    heads: int | None = None
    mount: str = ""
    """The words that name its mounts."""
    typed: str = ""
    armies: int = 1
    """How many armies there are, each of `heads`."""


class Match(NamedTuple):
    key: str
    is_exact: bool
    is_guess: bool = False


def groups_in(text: str) -> list[Wanted]:
    """Split a text into the groups that it names."""
    text = text[:LONGEST_SEARCH]
    parts = (part for part, _separator in split_outside_brackets(text, _BETWEEN_GROUPS))
    return [group for part in parts if (group := _group(fold(part))._replace(typed=part)).words]


def _group(text: str) -> Wanted:
    for words, number in _NUMBER_WORDS.items():
        text = re.sub(rf"^(?:{words})(?: |(?<='))", f"{number} ", text)
    armies = re.match(_ARMIES_OF, text)
    text = re.sub(r"(?<=[a-z] )([a-z]+)[ -]riders$", r"on \1", text[armies.end() if armies else 0 :])
    riders, *mount = re.split(_BEFORE_MOUNT, re.sub(_ON_HORSES, "on horse", text), maxsplit=1)
    heads = None
    # A number after a class is its level, and never a count.
    after = "" if _classes_in(riders) else rf"|,? x? ?\(?({_COUNT})\)? *$"
    if found := re.search(rf"^({_COUNT})(?: ?x)? {after}", riders):
        heads = int(re.sub(r"\D", "", found[found.lastindex or 0]))
        riders = riders[: found.start()] + riders[found.end() :]
    return Wanted(riders.strip(), heads, "".join(mount).strip(), armies=int(armies[1]) if armies else 1)


def _words(text: str) -> frozenset[str]:
    return frozenset(stem(text).split())


def _spellings(*names: Bilingual) -> list[frozenset[str]]:
    return [_words(text) for name in names for text in (name.en, name.fr) if text]


@cache
def _names() -> dict[str, list[frozenset[str]]]:
    """Return the words of each name of each creature, and last those of its name with its family."""
    return {
        key: [*_spellings(each.one, each.many), _words(f"{each.name} {each.family}")]
        for key, each in creatures().items()
    }


def _begin(typed: Iterable[str], name: Iterable[str]) -> bool:
    """Say whether each typed word begins a word of the name."""
    return all(any(word.startswith(start) for word in name) for start in typed)


def _noun(creature: Creature) -> set[str]:
    """Return the word that says what a creature is, in each language: a hill giant is a giant, a giant ant is not."""
    return {*stem(creature.name).split()[-1:], *stem(creature.name_fr).split()[:1]}


def find_creatures(text: str) -> list[Match]:
    """List the creatures whose names have the typed words, the closest and then the best known first."""
    if not (typed := _words(text)):
        return []
    ranks = {}
    for key, names in _names().items():
        if fitting := [name for name in names if _begin(typed, name)]:
            creature = creatures()[key]
            closeness = min(len(typed - name) for name in fitting)
            ranks[key] = (typed not in fitting, closeness, typed.isdisjoint(_noun(creature)), creature.book)
    return [Match(key, is_exact=not ranks[key][0]) for key in sorted(ranks, key=ranks.__getitem__)]


def find(text: str) -> list[Match]:
    """List the soldiers that the words may name: creatures, and troops by race, class and level.

    If they name none, list those of the nearest spelling, as guesses.
    """
    if found := _find_as_spelled(text):
        return found
    guesses = sorted((match for each in _respelled(text) for match in _find_as_spelled(each)), key=_is_inexact)
    return [Match(key, is_exact=False, is_guess=True) for key in dict.fromkeys(match.key for match in guesses)]


def _is_inexact(match: Match) -> bool:
    return not match.is_exact


def _find_as_spelled(text: str) -> list[Match]:
    found = [*find_creatures(text), *_find_troops(text)]
    if not any(match.is_exact for match in found):
        found = [*_find_race(text), *found]
    return sorted(found, key=_is_inexact)


@cache
def _known_words() -> frozenset[str]:
    of_troops = _spellings(*(each.name for each in CLASSES.values()), *(each.one for each in RACES.values()))
    return frozenset[str]().union(*of_troops, *(name for names in _names().values() for name in names))


def _respelled(text: str) -> list[str]:
    """List a few texts that have near, known words in place of the unknown ones. A long text is no name."""
    known = _known_words()
    words = stem(text).split()
    if len(words) > MOST_WORDS:
        return []
    near = ([word] if word in known or word.isdigit() else get_close_matches(word, known, 4, 0.75) for word in words)
    return [" ".join(each) for each in islice(product(*near), 8)]


def sure_match(found: list[Match]) -> str | None:
    """Return the key of the first exact match, or of the only one if it is no guess. Otherwise the GM must choose."""
    return found[0].key if found and (found[0].is_exact or (len(found) == 1 and not found[0].is_guess)) else None


def _classes_in(text: str) -> list[tuple[str, frozenset[str]]]:
    """List each class that the text names, with the words that are left."""
    typed = _words(re.sub(r"(?<=\d)(?:st|nd|rd|th|er|eme|e)\b|(?<=ch)es\b", "", fold(text))) - _LEVEL_WORDS
    named = ((slug, name) for slug, each in CLASSES.items() for name in _spellings(each.name))
    return list({slug: typed - name for slug, name in named if name <= typed}.items())


def _find_troops(text: str) -> list[Match]:
    """List the troops that the words name. They are human, and of level 1, unless the words say otherwise."""
    found = []
    for calling, left in _classes_in(text):
        levels = left & set(map(str, LEVELS))
        of_race = {{"dwarven": "dwarf", "elven": "elf", "orcish": "orc"}.get(word, word) for word in left - levels}
        found += [
            Match(class_key(slug, calling, int(level)), is_exact=len(levels) <= 1)
            for slug, race in RACES.items()
            if (of_race or {"human"}) in _spellings(race.one, race.many)
            for level in sorted(levels) or ["1"]
        ]
    return found


def _find_race(text: str) -> list[Match]:
    return [
        Match(class_key(slug, calling, level), is_exact=False)
        for slug, race in RACES.items()
        if _words(text) in _spellings(race.one, race.many)
        for calling, level in USUAL_TROOPS
    ]
