"""The labels of stat blocks and the headers of rosters, in both languages."""

import re
from functools import lru_cache

from armies.formats.normalize import fold, stem
from rulesets.core.text import Bilingual, Text

# For each field: how it is written, then its other names. Case, accents, plurals and small words do not matter.
_TABLE: dict[str, tuple[str, str, str]] = {
    "name": ("Name", "Nom", "army, army name, unit, unit name, armée, nom de l'armée, unité, nom de l'unité, regiment"),
    "side": ("Side", "Camp", "faction, kingdom, serves, owner, allegiance, royaume, allégeance, au service de"),
    "side_kind": ("Kind of side", "Type de camp", ""),
    "size": ("Size", "Taille", "army size, sz, taille de l'armée"),
    "heads": ("Soldiers", "Soldats", "men, headcount, head count, number of troops, effectif, hommes"),
    "creature": ("Troops", "Troupes", "creature, race, composition, unit type, type d'unité, type de troupes"),
    "creature_type": ("Creature type", "Type de créature", ""),
    "makeup": ("Type", "Type", ""),
    "alignment": ("Alignment", "Alignement", "align, al"),
    "cr": (
        "CR",
        "FP",
        "unit CR, soldier CR, challenge rating, CR of one soldier, facteur de puissance, FP d'un soldat",
    ),
    "hit_die": ("Hit die", "Dé de vie", "hit dice, HD, DdV, dés de vie"),
    "mount_cr": ("Mount CR", "FP des montures", "CR of the mounts"),
    "acr": ("ACR", "FPA", "army CR, army challenge rating, FP de l'armée, facteur de puissance de l'armée"),
    "points": ("hp", "pv", "hit points, HPs, health, points de vie, PdV"),
    "hp": (
        "Present hp",
        "PV actuels",
        "current hp, hp current, cur hp, hp left, remaining hp, hp now, current hit points, PV restants",
    ),
    "hp_max": (
        "Maximum hp",
        "PV maximum",
        "max hp, hp max, hp maximum, maxhp, total hp, max hit points, PV max, max PV, points de vie max",
    ),
    "defense": ("DV", "DV", ""),
    "dv": (
        "Defense Value",
        "VDéf",
        "defence value, defensive value, defense, defence, def, valeur de défense, VD, V déf",
    ),
    "om": (
        "OM",
        "MA",
        "offense modifier, offence modifier, offensive modifier, offense, offence, attack, att, atk, modificateur d'attaque, attaque",
    ),
    "ranged": ("Ranged", "À distance", "ranged attack, attaque à distance"),
    "morale": ("Morale", "Moral", "base morale, army morale, moral de base"),
    "speed": ("Speed", "Vitesse", "spd, move, movement, vit, déplacement, mouvement"),
    "consumption": ("Consumption", "Consommation", "cons, consum, upkeep, BP a week, conso, entretien"),
    "xp": ("XP", "PX", "exp, experience"),
    "tactics": ("Tactics", "Tactiques", "known tactics, tactics known, tactiques connues"),
    "resources": ("Resources", "Ressources", "equipment, gear, équipement, matériel"),
    "abilities": (
        "Special",
        "Spécial",
        "special abilities, abilities, special qualities, SQ, traits, pouvoirs, pouvoirs spéciaux, capacités, capacités spéciales, aptitudes",
    ),
    "immunities": ("Immunities", "Immunités", "immune"),
    "commander": (
        "Commander",
        "Commandant",
        "commander name, cmdr, cdr, leader, led by, commanded by, chef, nom du commandant, commandante",
    ),
    "level": ("Commander level", "Niveau du commandant", "level, lvl, niveau, niv"),
    "charisma": (
        "Charisma modifier",
        "Modificateur de Charisme",
        "charisma, cha, cha mod, charisma mod, cha modifier, commander cha, commander charisma, charisme, mod de Cha",
    ),
    "ranks": (
        "Profession (soldier) ranks",
        "Rangs en Profession (soldat)",
        "profession soldier, prof soldier, profession, profession ranks, ranks, profession soldat, rangs",
    ),
    "leadership": ("Leadership", "Prestige", "leadership score, valeur de prestige, commandement"),
    "leadership_feat": ("Leadership feat", "Don Prestige", ""),
    "player_character": ("Player character", "Personnage joueur", ""),
    "role": ("Role", "Rôle", "kingdom role, leadership role"),
    "boons": ("Boons", "Bienfaits", "commander boons, avantages, atouts, privilèges, faveurs, bienfaits du commandant"),
    "status": ("Status", "Statut", "state, état"),
    "arrears": ("Arrears", "Arriérés", "owed, back pay"),
    "payments_missed": ("Payments missed", "Soldes impayées", ""),
    "reserve": ("In reserve at", "En réserve à", "reserve, garrison, garnison"),
    "captor": ("Captor", "Geôlier", "captive of, captured by, prisonnier de, captif de"),
    "ransom": ("Ransom", "Rançon", ""),
    "times_captured": ("Times captured", "Nombre de captures", ""),
    "notes": ("Notes", "Notes", "comment, remark, description, remarques, commentaires, NB"),
}
LABELS: dict[str, Text] = {name: Bilingual(en, fr) for name, (en, fr, _others) in _TABLE.items()}
_SPELLINGS = {each: name for name, (en, fr, others) in _TABLE.items() for each in (en, fr, *others.split(", ")) if each}
_BY_STEM = {stem(spelling): name for spelling, name in _SPELLINGS.items()}

NUMBERS = {
    *("cr", "hit_die", "mount_cr", "acr", "points", "hp", "hp_max", "defense", "dv", "om", "morale", "speed", "heads"),
    *("consumption", "xp", "level", "charisma", "ranks", "leadership", "arrears", "ransom"),
    *("payments_missed", "times_captured"),
}
LISTS = {"tactics": "tactic", "resources": "resource", "abilities": "ability", "boons": "boon", "immunities": "ability"}
SECTIONS = {
    *map(stem, ("defense", "offense", "statistics", "stats", "logistics", "combat", "stat value", "stat block")),
    *map(
        stem, ("attaque", "statistiques", "caractéristiques", "logistique", "caractéristique valeur", "attribute value")
    ),
}
"""Headings inside a stat block, which name no army."""


@lru_cache(maxsize=1024)
def field_of(header: str) -> str:
    """The field that a whole cell names, with or without a unit in brackets. Empty if it names none."""
    if len(header) > 60 or re.search(r"\d", re.sub(r"\(.*\)", "", header)):
        return ""
    undotted = re.sub(r"(?<=\b\w)\.", "", header)
    return _BY_STEM.get(stem(undotted)) or _BY_STEM.get(stem(re.sub(r"[(\[/].*", "", undotted)), "")


def _pattern(spelling: str) -> str:
    words = re.findall(r"[a-z]+", fold(spelling))
    loose = [
        re.sub("(ie|y)s?$", "(?:y|ie)", word).removesuffix("s") + "s?" if len(word) > 3 else word for word in words
    ]
    return r"[ ().'_-]{1,3}".join(loose) + (r"\)?" if "soldat" in words[-1:] or "soldier" in words[-1:] else "")


LABEL = re.compile(
    r"(?<![^\W\d])(?:"
    + "|".join(sorted(set(map(_pattern, _SPELLINGS)), key=len, reverse=True))
    + r")(?![^\W\d]|['-][a-z])(?: ?\([a-z. ]{2,20}\)(?= ?[:=]))?"
)
"""Finds a label in folded text."""
