"""Races and classes, for troops that have levels."""

from collections.abc import Callable
from typing import NamedTuple

from rulesets.core.text import Bilingual

LEVELS = range(1, 21)


class Race(NamedTuple):
    one: Bilingual
    many: Bilingual
    feet: int = 30
    abilities: tuple[str, ...] = ()
    alignment: str = "N"
    type: str = "humanoid"
    cr_steps: int = 0
    npc_cr_steps: int = 0
    """Steps that count only with an NPC class."""


def _race(english: str, french: str, *figures: object, **named: object) -> Race:
    """Make a race from its names, each as "one/many"."""
    one, many = (Bilingual(*names) for names in zip(english.split("/"), french.split("/"), strict=True))
    return Race(one, many, *figures, **named)  # type: ignore[arg-type]


_DARK = ("darkvision",)
_DIM = ("low-light-vision",)
_SHY = ("darkvision", "light-sensitivity")
RACES = {
    "human": _race("human/humans", "humain/humains"),
    "dwarf": _race("dwarf/dwarves", "nain/nains", 20, _DARK, "LN"),
    "elf": _race("elf/elves", "elfe/elfes", 30, _DIM),
    "gnome": _race("gnome/gnomes", "gnome/gnomes", 20, _DIM),
    "half-elf": _race("half-elf/half-elves", "demi-elfe/demi-elfes", 30, _DIM),
    "half-orc": _race("half-orc/half-orcs", "demi-orque/demi-orques", 30, _DARK),
    "halfling": _race("halfling/halflings", "halfelin/halfelins", 20),
    "aasimar": _race("aasimar/aasimar", "aasimar/aasimars", 30, _DARK, "NG", "outsider"),
    "drow": _race("drow/drow", "drow/drows", 30, (*_DARK, "light-blindness", "poison", "spell-resistance"), "CE"),
    "duergar": _race("duergar/duergar", "duergar/duergars", 20, (*_SHY, "immunity:paralysis", "immunity:poison"), "LE"),
    "goblin": _race("goblin/goblins", "gobelin/gobelins", 30, _DARK, "NE"),
    "hobgoblin": _race("hobgoblin/hobgoblins", "hobgobelin/hobgobelins", 30, _DARK, "LE"),
    "kobold": _race("kobold/kobolds", "kobold/kobolds", 30, _SHY, "LE", npc_cr_steps=-1),
    "orc": _race("orc/orcs", "orque/orques", 30, (*_SHY, "ferocity"), "CE"),
    "svirfneblin": _race(
        "svirfneblin/svirfneblin", "svirfneblin/svirfneblins", 20, (*_DARK, *_DIM, "spell-resistance"), cr_steps=1
    ),
    "tengu": _race("tengu/tengus", "tengu/tengus", 30, _DIM),
    "tiefling": _race("tiefling/tieflings", "tieffelin/tieffelins", 30, _DARK, "NE", "outsider"),
}


def _prepared(level: int) -> int:
    return min(9, (level + 1) // 2)


def _spontaneous(level: int) -> int:
    return min(9, max(1, level // 2))


def _six_levels(level: int) -> int:
    return min(6, (level + 2) // 3)


def _four_levels(level: int) -> int:
    return min(4, (level - 1) // 3)


def _adept(level: int) -> int:
    return min(5, level // 4 + 1)


class CharacterClass(NamedTuple):
    name: Bilingual
    hit_die: int
    abilities: dict[int, tuple[str, ...]] = {}
    """What it gains at each level. A later value of an ability replaces an earlier one."""
    spell_level: Callable[[int], int] = lambda _level: 0
    ranged: bool = False
    is_npc: bool = False


CLASSES = {
    "adept": CharacterClass(Bilingual("adept", "adepte"), 6, {}, _adept, is_npc=True),
    "aristocrat": CharacterClass(Bilingual("aristocrat", "noble"), 8, is_npc=True),
    "commoner": CharacterClass(Bilingual("commoner", "roturier"), 6, is_npc=True),
    "expert": CharacterClass(Bilingual("expert", "expert"), 8, is_npc=True),
    "warrior": CharacterClass(Bilingual("warrior", "homme d’armes"), 10, is_npc=True),
    "alchemist": CharacterClass(
        Bilingual("alchemist", "alchimiste"),
        8,
        {
            1: ("alchemy", "bomb", "brew-potion"),
            2: ("discovery", "poison-resistance:2"),
            5: ("poison-resistance:4",),
            8: ("poison-resistance:6",),
            10: ("immunity:poison",),
        },
    ),
    "barbarian": CharacterClass(Bilingual("barbarian", "barbare"), 12, {1: ("rage",)}),
    "bard": CharacterClass(Bilingual("bard", "barde"), 8, {1: ("inspire-courage",)}, _six_levels),
    "cavalier": CharacterClass(
        Bilingual("cavalier", "chevalier"), 10, {1: ("challenge", "mount", "order", "tactician")}
    ),
    "cleric": CharacterClass(Bilingual("cleric", "prêtre"), 8, {1: ("channel-positive-energy",)}, _prepared),
    "druid": CharacterClass(
        Bilingual("druid", "druide"), 8, {1: ("animal-companion",), 4: ("wild-shape",)}, _prepared, ranged=True
    ),
    "fighter": CharacterClass(
        Bilingual("fighter", "guerrier"),
        10,
        {
            **{level: (f"bravery:{(level + 2) // 4}",) for level in range(2, 21, 4)},
            3: ("armor-training",),
            4: ("weapon-specialization",),
        },
    ),
    "gunslinger": CharacterClass(Bilingual("gunslinger", "pistolier"), 10, ranged=True),
    "inquisitor": CharacterClass(
        Bilingual("inquisitor", "inquisiteur"), 8, {1: ("judgment",), 2: ("track",)}, _six_levels
    ),
    "magus": CharacterClass(Bilingual("magus", "magus"), 8, {}, _six_levels, ranged=True),
    "monk": CharacterClass(
        Bilingual("monk", "moine"), 8, {1: ("flurry-of-blows", "stunning-fist"), 2: ("evasion",), 4: ("ki-pool",)}
    ),
    "oracle": CharacterClass(Bilingual("oracle", "oracle"), 8, {}, _spontaneous),
    "paladin": CharacterClass(
        Bilingual("paladin", "paladin"),
        10,
        {
            1: ("smite-evil",),
            2: ("lay-on-hands",),
            3: ("aura-of-courage", "divine-health", "mercy"),
            4: ("channel-positive-energy",),
        },
        _four_levels,
    ),
    "ranger": CharacterClass(
        Bilingual("ranger", "rôdeur"),
        10,
        {1: ("favored-enemy", "track"), 2: ("combat-style",), 3: ("favored-terrain",), 4: ("hunters-bond",)},
        _four_levels,
    ),
    "rogue": CharacterClass(
        Bilingual("rogue", "roublard"), 8, {1: ("sneak-attack",), 2: ("evasion", "rogue-talent"), 3: ("trap-sense",)}
    ),
    "sorcerer": CharacterClass(Bilingual("sorcerer", "ensorceleur"), 6, {}, _spontaneous, ranged=True),
    "summoner": CharacterClass(
        Bilingual("summoner", "conjurateur"), 8, {1: ("eidolon",), 4: ("shield-ally",)}, _six_levels
    ),
    "witch": CharacterClass(Bilingual("witch", "sorcière"), 6, {1: ("hex",)}, _prepared, ranged=True),
    "wizard": CharacterClass(Bilingual("wizard", "magicien"), 6, {}, _prepared, ranged=True),
}
