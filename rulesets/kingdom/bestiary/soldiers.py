"""The soldiers that an army can be made of, and the army that a number of them make."""

from typing import NamedTuple

from msgspec.structs import replace

from rulesets.core.text import Bilingual
from rulesets.kingdom.army import ratings
from rulesets.kingdom.army.army import Army
from rulesets.kingdom.bestiary.classes import CLASSES, RACES
from rulesets.kingdom.bestiary.creature import Creature, hexes_a_day
from rulesets.kingdom.bestiary.traits import abilities_of, distinct
from rulesets.kingdom.tables import SIZES

MOUNTS = "mounts"
_NEED_A_CHOICE = ("favored-enemy", "tactician")


class Soldiers(NamedTuple):
    name: Bilingual
    """What many of them are called."""
    army: Army
    """A Medium army of them, with no name."""
    unused: tuple[str, ...] = ()
    """The traits that have no effect in mass combat."""
    to_choose: tuple[str, ...] = ()
    """The abilities that the army lacks until the GM has made their choice, such as a favored enemy."""

    def as_army(self, name: str, size: str) -> Army:
        return replace(self.army, name=name, creature=name.lower(), size=size)


def of_creature(creature: Creature) -> Soldiers:
    abilities = abilities_of(creature)
    army = Army(
        "",
        "medium",
        cr=creature.cr,
        hit_die=creature.hit_die,
        ranged=creature.ranged,
        speed=creature.hexes_a_day,
        alignment=creature.alignment,
        creature_type=creature.type,
        abilities=abilities.references,
    )
    to_choose = tuple(slug for slug in _NEED_A_CHOICE if slug.replace("-", " ") in abilities.unused)
    unused = tuple(trait for trait in abilities.unused if trait.replace(" ", "-") not in to_choose)
    return Soldiers(creature.many, army, unused, to_choose)


def of_class(race_slug: str, class_slug: str, level: int) -> Soldiers:
    """Describe troops of one race, class and level. Their CR is their level less 1, or less 2 for an NPC class."""
    race = RACES[race_slug]
    calling = CLASSES[class_slug]
    rung = level + race.cr_steps + (race.npc_cr_steps - 2 if calling.is_npc else -1)
    gained = [each for at in range(level, 0, -1) for each in calling.abilities.get(at, ())]
    if class_slug == "cleric" and race.alignment.endswith("E"):
        gained = ["channel-negative-energy"]
    if spell_level := calling.spell_level(level):
        gained.append(f"spellcasting:{spell_level}")
    army = Army(
        "",
        "medium",
        cr=ratings.rating(rung),
        hit_die=calling.hit_die,
        ranged=calling.ranged,
        speed=hexes_a_day(race.feet),
        alignment="LG" if class_slug == "paladin" else race.alignment,
        creature_type=race.type,
        abilities=distinct([each for each in (*race.abilities, *gained) if each not in _NEED_A_CHOICE]),
    )
    name = Bilingual(
        f"{race.many.en.capitalize()} ({calling.name.en} {level})",
        f"{race.many.fr.capitalize()} ({calling.name.fr} {level})",
    )
    return Soldiers(name, army, to_choose=tuple(each for each in gained if each in _NEED_A_CHOICE))


def mounted(army: Army, mount: Creature) -> Army:
    """Put an army on mounts, whose CR and speed then count."""
    resources = tuple(dict.fromkeys((*army.resources, MOUNTS)))
    return replace(army, mount_cr=mount.cr, speed=mount.hexes_a_day, resources=resources)


def sizes_for(heads: int) -> list[str]:
    """List the size of an army of so many, or else the sizes on either side of that count."""
    below = [slug for slug, size in SIZES.items() if size.heads <= heads][-1:]
    above = [slug for slug, size in SIZES.items() if size.heads >= heads][:1]
    return list(dict.fromkeys(below + above))
