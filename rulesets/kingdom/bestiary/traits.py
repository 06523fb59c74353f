"""The mass combat abilities that follow from a creature's traits."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rulesets.kingdom.bestiary.creature import Creature
from rulesets.kingdom.catalogue.catalogue import HIGHEST_VALUE
from rulesets.kingdom.catalogue.stock import STOCK

SIGNIFICANT_DR = 10
"""The damage reduction from which a defense is significant. The book says only "powerful"."""

_ABILITIES = STOCK.of_kind("ability")
_OTHER_NAMES = {
    "bardic performance": ["inspire-courage"],
    "blood drain|(strength|dexterity|constitution|intelligence|wisdom|charisma) (damage|drain)": ["ability-damage"],
    "bombs": ["bomb"],
    "diseased|filth fever|plague carrier|mummy rot": ["disease"],
    "dragon senses": ["darkvision", "low-light-vision", "blindsense"],
    "fear (aura|cone|gaze)|fright(ful|ening) (presence|gaze|moan)": ["fear"],
    "hexes": ["hex"],
    "improved evasion": ["evasion"],
    "improved rock catching": ["rock-catching"],
    "keen scent": ["scent"],
    "(natural|greater) invisibility": ["invisibility"],
    "paraly(zing|tic) (touch|gaze|tentacles)": ["paralysis"],
    "petrifying gaze": ["petrification"],
    "poison use|poisonous|poison skin": ["poison"],
    "rogue talents": ["rogue-talent"],
    "sandstorm": ["create-sandstorm"],
    "see in darkness": ["darkvision"],
    "swarm traits": ["swarm"],
    "undead traits": ["undead"],
    "construct traits": ["construct"],
    "plant traits": ["plant"],
    "arctic stride|icewalking|snow walking": ["mobility:tundra"],
    "desert stride|sandwalking": ["mobility:desert"],
    "swamp stride": ["mobility:swamp"],
    "woodland stride": ["mobility:forest"],
}
"""The traits that give an ability of another name."""
_IMMUNITIES = {
    "ability damage": ["ability-damage"],
    "bleed": ["bleed"],
    "disease": ["disease"],
    "elemental traits": ["bleed", "paralysis", "poison"],
    "energy drain": ["energy-drain"],
    "fear": ["fear"],
    "fire": ["burn"],
    "mind-affecting effects": ["fear"],
    "ooze traits": ["paralysis", "poison"],
    "paralysis": ["paralysis"],
    "petrification": ["petrification"],
    "poison": ["poison"],
}
_BY_MOVEMENT = {"fly": "flight", "climb": "climb", "burrow": "burrow"}


class Abilities(NamedTuple):
    references: tuple[str, ...]
    unused: tuple[str, ...]
    """The traits that have no effect in mass combat, as the creature's stat block names them."""


def abilities_of(creature: Creature) -> Abilities:
    """Work out the abilities of an army of this creature, and list the traits that give none."""
    by_trait = {trait: _of_trait(trait) for trait in creature.traits}
    by_trait |= {f"immune to {each}": _of_immunity(each, creature) for each in creature.immune}
    if creature.dr:
        amount = re.match(r"\d+", creature.dr)
        is_significant = amount and int(amount[0]) >= SIGNIFICANT_DR
        by_trait[f"DR {creature.dr}"] = ["significant-defense"] if is_significant else []
    found = [*_of_body(creature), *(each for references in by_trait.values() for each in references)]
    return Abilities(distinct(found), tuple(trait for trait, references in by_trait.items() if not references))


def distinct(references: list[str]) -> tuple[str, ...]:
    """Sort abilities, keeping the first of any that an army can have only once."""
    kept: dict[str, str] = {}
    for reference in references:
        slug = reference.partition(":")[0]
        kept.setdefault(reference if _ABILITIES[slug].repeatable else slug, reference)
    return tuple(sorted(kept.values()))


def _of_trait(trait: str) -> list[str]:
    name = trait.rstrip("+0123456789 ")
    number = trait.removeprefix(name).strip("+ ")
    for pattern, references in _OTHER_NAMES.items():
        if re.fullmatch(pattern, name):
            return references
    entry = _ABILITIES.get(name.replace("'", "").replace(" ", "-"))
    if entry is None or (entry.takes and not entry.default):
        return []
    if entry.takes == "number" and number:
        return [f"{entry.slug}:{min(int(number), HIGHEST_VALUE)}"]
    return [entry.slug]


def _of_immunity(name: str, creature: Creature) -> list[str]:
    if name == "magic":
        return ["spell-resistance"]
    if name == "weapon damage":
        return ["swarm" if "swarm" in creature.subtypes else "significant-defense"]
    if name in _IMMUNITIES:
        return [f"immunity:{slug}" for slug in _IMMUNITIES[name]]
    return _of_trait(name) if name.endswith(" traits") else []


def _of_body(creature: Creature) -> Iterator[str]:
    """Yield the abilities that follow from the creature's type, its ways of moving and its magic."""
    kinds = {creature.type, *creature.subtypes}
    yield from kinds & {"undead", "construct", "plant", "aquatic", "incorporeal", "swarm"}
    yield from (ability for way, ability in _BY_MOVEMENT.items() if creature.speed.get(way))
    if creature.speed.get("swim") and "aquatic" not in kinds:
        yield "amphibious" if creature.speed.get("land") else "aquatic"
    if {"earth", "elemental"} <= kinds and creature.speed.get("burrow"):
        yield "earth-glide"
    if creature.mindless:
        yield "mindless"
    if creature.sr:
        yield "spell-resistance"
    if creature.spell_level:
        yield f"spellcasting:{creature.spell_level}"
