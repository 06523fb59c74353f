"""The labels of stat blocks and the headers of rosters, in both languages."""

import re
from functools import lru_cache

from armies import fields
from armies.formats.figures import SIZE_WORDS
from armies.formats.normalize import fold, stem
from rulesets.core.text import Bilingual, Text

# Labels that are no field themselves: the parsers turn each into one or more.
_OTHERS = {
    "heads": ("Soldiers", "Soldats", "men, headcount, head count, number of troops, effectif, hommes"),
    "makeup": ("Type", "Type", ""),
    "points": ("hp", "pv", "hit points, HPs, health, points de vie, PdV"),
    "defense": ("DV", "DV", ""),
    "immunities": ("Immunities", "Immunités", "immune"),
    "leadership": ("Leadership", "Prestige", "leadership score, valeur de prestige, commandement"),
}
_TABLE = {name: (field.label.en, field.label.fr, field.aliases) for name, field in fields.FIELDS.items()} | _OTHERS
LABELS: dict[str, Text] = {name: Bilingual(en, fr) for name, (en, fr, _others) in _TABLE.items()}
_SPELLINGS = {each: name for name, (en, fr, others) in _TABLE.items() for each in (en, fr, *others.split(", ")) if each}
_BY_STEM = {stem(spelling): name for spelling, name in _SPELLINGS.items()}

NUMBERS = {*fields.of_kind("number", "rating"), "points", "defense", "heads", "leadership"}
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
    """Return the field that a whole cell names, with or without a unit in brackets, or an empty string."""
    if len(header) > 60 or re.search(r"\d", re.sub(r"\(.*\)", "", header)):
        return ""
    undotted = re.sub(r"(?<=\b\w)\.", "", header)
    return _BY_STEM.get(stem(undotted)) or _BY_STEM.get(stem(re.sub(r"[(\[/].*", "", undotted)), "")


def _pattern(spelling: str) -> str:
    words = re.findall(r"[a-z]+", fold(spelling))
    loose = [
        re.sub("(ie|y)s?$", "(?:y|ie)", word).removesuffix("s") + "s?" if len(word) > 3 else word for word in words
    ]
    return r"[ ().'_\[\]-]{1,3}".join(loose) + (r"[)\]]?" if "soldat" in words[-1:] or "soldier" in words[-1:] else "")


LABEL = re.compile(
    r"(?<![^\W\d])(?:"
    + "|".join(sorted(set(map(_pattern, _SPELLINGS)), key=len, reverse=True))
    + r")(?![^\W\d]|['-][a-z])(?: ?\([a-z. ]{2,20}\)(?= ?[:=]))?"
)
"""Finds a label in folded text."""

FIGURE = re.compile(r"\b(?:acr|fpa|cr|fp|xp|px|hp|pv|dv|vdef|om|ma)[ :=]{0,3}(?:of |de )?[+-]?[\d½⅓¼⅙⅛]")
"""Finds one of an army's main figures with its label, in folded text."""

_SIZE = "|".join(SIZE_WORDS)
DESCRIPTION = re.compile(
    rf"(?<![\w'])(?:(?P<alignment>[lnc][gne]|n|any) )?(?P<size>{_SIZE})(?:[- ]sized?)? (?:army|armee)\b(?: of | de | d')?"
    rf"|(?<![\w'])armee (?:(?P<after>{_SIZE})\b|(?=[^;]{{0,120}}\btaille\b))(?: ?de (?!taille)| ?d')?"
)
"""Matches the start of the line that says what an army is made of, in folded text."""
