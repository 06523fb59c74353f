"""What an army is made of, for the rules that ask."""

import re
import unicodedata

from rulesets.kingdom.army.army import Army
from rulesets.kingdom.tables import CREATURE_TYPES

_SYNONYMS = (
    ("dwarf", "dwarve", "nain"),
    ("elf", "elve", "elfe"),
    ("orc", "orque"),
    ("goblin", "gobelin"),
    ("human", "humain"),
    ("giant", "geant"),
    ("halfling", "halfelin"),
)


def _normalize(text: str) -> str:
    """Reduce a text to lowercase words with no accents and no final s, for comparing."""
    plain = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode().lower()
    return " ".join(word.removesuffix("s") for word in re.findall(r"[a-z]+", plain))


def is_a(army: Army, kind: str) -> bool:
    """Say whether an army is of this kind of creature.

    Its creature type counts, and so does an ability of that name (undead, say), or a word of its description.
    """
    if kind == army.creature_type or (kind in CREATURE_TYPES and kind in army.abilities):
        return True
    # "Animal handlers" are no animals: the description speaks for the type only where none is set.
    if kind in CREATURE_TYPES and army.creature_type:
        return False
    names = {_normalize(kind)}
    if kind in CREATURE_TYPES:
        names.add(_normalize(CREATURE_TYPES[kind].fr))
    names.update(*(synonyms for synonyms in _SYNONYMS if names & set(synonyms)))
    description = f" {_normalize(army.creature)} "
    return any(name and f" {name} " in description for name in names)


def is_living(army: Army) -> bool:
    return not (is_a(army, "undead") or is_a(army, "construct"))


def is_evil(army: Army) -> bool:
    """Say whether an army's alignment is evil, abbreviated in English (CE) or French (CM), or written out."""
    return army.alignment.upper() in {"LE", "NE", "CE", "LM", "NM", "CM"} or bool(
        {"evil", "mauvai", "mauvaise"} & set(_normalize(army.alignment).split())
    )
