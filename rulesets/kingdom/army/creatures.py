"""What an army is made of, for the rules that ask."""

import re
import unicodedata

from rulesets.kingdom.army.army import Army
from rulesets.kingdom.tables import CREATURE_TYPES

_KIN = (
    ("dwarf", "dwarve", "nain"),
    ("elf", "elve", "elfe"),
    ("orc", "orque"),
    ("goblin", "gobelin"),
    ("human", "humain"),
    ("giant", "geant"),
    ("halfling", "halfelin"),
)


def _words(text: str) -> str:
    plain = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode().lower()
    return " ".join(word.removesuffix("s") for word in re.findall(r"[a-z]+", plain))


def is_a(army: Army, kind: str) -> bool:
    """By its creature type, by an ability of that name (undead, say), or by a word of its description."""
    if kind == army.creature_type or (kind in CREATURE_TYPES and kind in army.abilities):
        return True
    # "Animal handlers" are no animals: the description speaks for the type only where none is set.
    if kind in CREATURE_TYPES and army.creature_type:
        return False
    names = {_words(kind)}
    if kind in CREATURE_TYPES:
        names.add(_words(CREATURE_TYPES[kind].fr))
    names.update(*(kin for kin in _KIN if names & set(kin)))
    description = f" {_words(army.creature)} "
    return any(name and f" {name} " in description for name in names)


def is_living(army: Army) -> bool:
    return not (is_a(army, "undead") or is_a(army, "construct"))


def is_evil(army: Army) -> bool:
    """Alignments are abbreviated in English (CE) or French (CM), or written out."""
    return army.alignment.upper() in {"LE", "NE", "CE", "LM", "NM", "CM"} or bool(
        {"evil", "mauvai", "mauvaise"} & set(_words(army.alignment).split())
    )
