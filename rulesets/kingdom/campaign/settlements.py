"""The buildings that matter to armies: what they add to a defense, and what army they can house."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from rulesets.core.text import Voice, Words
from rulesets.kingdom.battle.state import Fortification, Work
from rulesets.kingdom.tables import SIZES

ACADEMY = "military-academy"


class Building(NamedTuple):
    name: Words
    defense: int = 0
    kind: str = "stone"
    houses: str = ""
    """The largest army that it can keep in reserve."""
    religious: bool = False
    """It houses religious troops only."""


BUILDINGS = {
    "city-wall": Building(Words("City wall", "Mur d’enceinte"), 1, "walls"),
    "moat": Building(Words("Moat", "Douves"), 1, "moat"),
    "watchtower": Building(Words("Watchtower", "Tour de guet"), 2, houses="small"),
    "barracks": Building(Words("Barracks", "Caserne"), 2, houses="medium"),
    "fort": Building(Words("Fort", "Fort"), 4),
    "castle": Building(Words("Castle", "Château"), 8, houses="large"),
    "garrison": Building(Words("Garrison", "Garnison"), houses="huge"),
    "temple": Building(Words("Temple", "Temple"), houses="small", religious=True),
    "cathedral": Building(Words("Cathedral", "Cathédrale"), houses="medium", religious=True),
    "academy": Building(Words("Academy", "Académie")),
    "alchemist": Building(Words("Alchemist", "Alchimiste")),
    "casters-tower": Building(Words("Caster’s tower", "Tour de lanceur de sorts")),
    "foreign-quarter": Building(Words("Foreign quarter", "Quartier des étrangers")),
    "herbalist": Building(Words("Herbalist", "Herboriste")),
    "magic-shop": Building(Words("Magic shop", "Boutique de magie")),
    "magical-academy": Building(Words("Magical academy", "Académie de magie")),
    ACADEMY: Building(Words("Military academy", "Académie militaire")),
    "smithy": Building(Words("Smithy", "Forge")),
    "stable": Building(Words("Stable", "Écurie")),
    "stockyard": Building(Words("Stockyard", "Parc à bestiaux")),
    "university": Building(Words("University", "Université")),
}
"""Defenses are listed from the outside in, which is the order in which engines wear them down."""


def fortification(name: str, buildings: Mapping[str, int], voice: Voice) -> Fortification:
    built = ((each, each.defense * buildings.get(slug, 0)) for slug, each in BUILDINGS.items())
    return Fortification(
        name, tuple(Work(each.kind, defense, voice.say(each.name)) for each, defense in built if defense)
    )


def quarters_for(size: str) -> dict[str, int]:
    """Return the buildings of a settlement that can just house an army of this size: none, if it is too large."""
    fitting = [slug for slug in BUILDINGS if has_room({slug: 1}, [(size, False)])]
    return {min(fitting, key=lambda slug: SIZES[BUILDINGS[slug].houses].heads): 1} if fitting else {}


def has_room(buildings: Mapping[str, int], armies: Iterable[tuple[str, bool]]) -> bool:
    """Whether each army, given by its size and whether it is religious, can have a building of its own."""
    free = [each for slug, each in BUILDINGS.items() if each.houses for _ in range(buildings.get(slug, 0))]
    free.sort(key=lambda each: SIZES[each.houses].heads)
    # Lay troops have fewer places to go, so they choose first; each army takes the smallest that will do.
    for size, religious in sorted(armies, key=lambda army: army[1]):
        fitting = [
            each for each in free if SIZES[each.houses].heads >= SIZES[size].heads and (religious or not each.religious)
        ]
        if not fitting:
            return False
        free.remove(fitting[0])
    return True
