"""A creature's traits, from its stat block's wording in either language to the bestiary's English."""

import re
from collections.abc import Iterator
from functools import cache

from armies.formats.normalize import fold, outside_brackets, split_outside_brackets, stem
from rulesets.kingdom.catalogue.stock import STOCK

MOST_TRAITS = 100
_SPELLINGS = {
    "ability damage": "affaiblissement, ability drain",
    "aquatic": "aquatique",
    "bardic performance": "représentation bardique",
    "blood drain": "absorption de sang, succion du sang",
    "breath weapon": "arme de souffle",
    "burn": "brûlure",
    "construct traits": "traits des créatures artificielles, immunités des créatures artificielles",
    "dragon senses": "sens draconiques, sens des dragons",
    "earth": "terre",
    "earth glide": "traversée de la terre",
    "elemental": "élémentaire",
    "elemental traits": "traits des élémentaires, immunités des élémentaires",
    "energy drain": "drain d'énergie",
    "fast healing": "guérison rapide",
    "favored enemy": "ennemis jurés, favored enemies",
    "fear": "peur, effets de terreur, fear effects",
    "fear aura": "aura de terreur, aura de peur",
    "filth fever": "fièvre des marais",
    "fire": "feu",
    "frightful presence": "présence terrifiante",
    "icewalking": "marche sur la glace",
    "improved evasion": "esquive surnaturelle, esquive extraordinaire",
    "keen scent": "odorat surdéveloppé, odorat aiguisé",
    "light blindness": "aveuglement par la lumière, cécité à la lumière",
    "light sensitivity": "sensible à la lumière",
    "magic": "magie",
    "mind-affecting effects": "effets mentaux, effets affectant l'esprit, mind-affecting",
    "natural invisibility": "invisibilité naturelle",
    "ooze traits": "traits des vases, immunités des vases",
    "petrifying gaze": "regard pétrifiant",
    "plant traits": "traits des plantes, immunités des plantes",
    "poison use": "utilisation du poison",
    "rock throwing": "jet de rochers",
    "see in darkness": "vision dans les ténèbres, voir dans les ténèbres",
    "swamp stride": "déplacement facilité dans les marais",
    "swarm traits": "traits des nuées, immunités des nuées",
    "undead traits": "traits des morts-vivants, immunités des morts-vivants",
    "weapon damage": "dégâts des armes",
    "woodland stride": "déplacement facilité",
}
"""Other ways to write a trait, a subtype or an immunity. The catalogue gives the French for its own abilities."""
_SCORE_DAMAGE = re.compile(r"(?:str|dex|con|int|wis|cha)\w* (?:damage|drain)|(?:affaiblissement|diminution) .+")


@cache
def _english() -> dict[str, str]:
    abilities = {stem(entry.name.fr): slug.replace("-", " ") for slug, entry in STOCK.of_kind("ability").items()}
    return abilities | {stem(each): name for name, others in _SPELLINGS.items() for each in others.split(", ")}


def in_english(name: str) -> str:
    """Return the bestiary's name for a trait, or else the trait's own, in lower case."""
    if _SCORE_DAMAGE.fullmatch(fold(name)):
        return "ability damage"
    return _english().get(stem(name), name.lower().replace("’", "'"))


def items_in(text: str, *, at_and: bool = False) -> Iterator[str]:
    """Yield the items of a list. A comma between digits is a French decimal point."""
    separator = r";|,(?!\d)|\n" + (r"| (?:and|et) " if at_and else "")
    for item, _separator in list(split_outside_brackets(text.strip("[]"), separator))[:MOST_TRAITS]:
        if item := re.sub(r"(?i)^(?:and|et|to|aux?|à) |^(?:name|desc): ?", "", item.strip(" .'\"")):
            yield item


def trait_of(item: str) -> str:
    """Reduce "darkvision 60 ft." to its name in English, and "Régénération 5 (feu)" to that with its value."""
    bare = re.sub(r" ?[(\[]\0*[)\]]", "", outside_brackets(item)).replace("\0", "")
    found = re.match(r"(?:[\dd+]+ (?:points? (?:of |d[e'’] ?))?)?([^\d+:(]*)(\+?\d{1,3}$)?", bare)
    name = found[1].strip(" -–*") if found else ""
    if not (found and name) or fold(name) in ("none", "aucun", "aucune"):
        return ""
    return f"{in_english(name)} {found[2] or ''}".strip()


def riders_of(attacks: str) -> Iterator[str]:
    """Yield what attacks do besides damage, such as the grab and the poison of "(1d6+4 plus grab and poison)"."""
    for damage in re.findall(r"\(([^()]{1,200})", attacks):
        first, *riders = re.split(r" (?:plus|and|et|\+) |, ", damage)
        for rider in riders if re.match(r"\d", first) else [first, *riders]:
            # "1d6 fire" is more damage, and no trait.
            is_damage = re.match(r"\W*\d|dc\b|dd\b", fold(rider)) and trait_of(rider) not in ("ability damage", "bleed")
            if not is_damage:
                yield rider.strip()
