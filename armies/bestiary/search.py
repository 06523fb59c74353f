"""Finding soldiers from what a GM types, in English or French: "200 ogres and 50 goblins on worgs"."""

import re
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from armies.bestiary.index import class_key, creatures
from armies.formats.normalize import fold, split_outside_brackets, stem
from rulesets.core.text import Bilingual
from rulesets.kingdom.bestiary.classes import CLASSES, LEVELS, RACES

LONGEST_SEARCH = 300

_COUNT = r"\d{1,3}(?:[ ,.]\d{3})+|\d{1,9}"
_BETWEEN_GROUPS = r"[;+&]|,(?!\d{3}\b)(?= *(?:\d|an? |une? |one |fair|equi))|\b(?:and|et|plus)\b"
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


class Match(NamedTuple):
    key: str
    is_exact: bool


def groups_in(text: str) -> list[Wanted]:
    """Split a text into the groups that it names."""
    text = text[:LONGEST_SEARCH]
    parts = (part for part, _separator in split_outside_brackets(text, _BETWEEN_GROUPS))
    return [group for part in parts if (group := _group(fold(part))._replace(typed=part)).words]


def _group(text: str) -> Wanted:
    riders, *mount = re.split(_BEFORE_MOUNT, re.sub(_ON_HORSES, "on horse", text), maxsplit=1)
    heads = None
    # A number after a class is its level, and never a count.
    after = "" if _classes_in(riders) else rf"|,? x? ?\(?({_COUNT})\)? *$"
    if found := re.search(rf"^({_COUNT}|an?|une?|one)(?: ?x)? {after}", riders):
        count = re.sub(r"\D", "", found[found.lastindex or 0])
        heads = int(count or 1)
        riders = riders[: found.start()] + riders[found.end() :]
    return Wanted(riders.strip(), heads, "".join(mount).strip())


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


def find_creatures(text: str) -> list[Match]:
    """List the creatures whose names have the typed words, the closest first."""
    if not (typed := _words(text)):
        return []
    ranked = []
    for key, names in _names().items():
        if fitting := [name for name in names if _begin(typed, name)]:
            ranked.append((min((len(typed - name), len(name)) for name in fitting), key))
    return [Match(key, rank == (0, len(typed))) for rank, key in sorted(ranked, key=lambda each: each[0])]


def find(text: str) -> list[Match]:
    """List the soldiers that the words may name: creatures, and troops by race, class and level."""
    return sorted([*find_creatures(text), *_find_troops(text)], key=lambda match: not match.is_exact)


def sure_match(found: list[Match]) -> str | None:
    """Return the key of the first exact match, or of the only match. Return None if the GM must choose."""
    return found[0].key if found and (found[0].is_exact or len(found) == 1) else None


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
