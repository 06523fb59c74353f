"""The creatures that ship with the product, and the keys that name soldiers in addresses."""

from functools import cache
from pathlib import Path

import msgspec
from django.utils.text import slugify

from rulesets.kingdom.bestiary import soldiers
from rulesets.kingdom.bestiary.classes import CLASSES, LEVELS, RACES
from rulesets.kingdom.bestiary.creature import Creature
from rulesets.kingdom.bestiary.soldiers import Soldiers

CREATURES_FILE = Path(__file__).with_name("creatures.jsonl")


@cache
def creatures() -> dict[str, Creature]:
    """Return every creature by its key, in the order of their English names."""
    listed = msgspec.json.Decoder(Creature).decode_lines(CREATURES_FILE.read_bytes())
    return {slugify(creature.name): creature for creature in listed}


def class_key(race: str, calling: str, level: int) -> str:
    return f"{race}_{calling}_{level}"


def soldiers_of(key: str) -> Soldiers | None:
    """Return the soldiers that a creature's key or a `class_key` names, or None."""
    if creature := creatures().get(key):
        return soldiers.of_creature(creature)
    match key.split("_"):
        case [race, calling, level] if race in RACES and calling in CLASSES and level in map(str, LEVELS):
            return soldiers.of_class(race, calling, int(level))
    return None
