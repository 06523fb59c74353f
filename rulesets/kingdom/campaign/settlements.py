"""The buildings that matter to armies: what they add to a defense, and what army they can house."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from rulesets.core.text import Bilingual, Translator
from rulesets.kingdom.battle.state import Fortification, Work
from rulesets.kingdom.tables import SIZES

ACADEMY = "military-academy"


class Building(NamedTuple):
    name: Bilingual
    defense: int = 0
    kind: str = "stone"
    houses: str = ""
    """The size of the largest army that the building can keep in reserve."""
    religious: bool = False
    """Whether the building houses religious troops only."""


BUILDINGS = {
    "city-wall": Building(Bilingual("City wall", "Mur d’enceinte"), 1, "walls"),
    "moat": Building(Bilingual("Moat", "Douves"), 1, "moat"),
    "watchtower": Building(Bilingual("Watchtower", "Tour de guet"), 2, houses="small"),
    "barracks": Building(Bilingual("Barracks", "Caserne"), 2, houses="medium"),
    "fort": Building(Bilingual("Fort", "Fort"), 4),
    "castle": Building(Bilingual("Castle", "Château"), 8, houses="large"),
    "garrison": Building(Bilingual("Garrison", "Garnison"), houses="huge"),
    "temple": Building(Bilingual("Temple", "Temple"), houses="small", religious=True),
    "cathedral": Building(Bilingual("Cathedral", "Cathédrale"), houses="medium", religious=True),
    "academy": Building(Bilingual("Academy", "Académie")),
    "alchemist": Building(Bilingual("Alchemist", "Alchimiste")),
    "casters-tower": Building(Bilingual("Caster’s tower", "Tour de lanceur de sorts")),
    "foreign-quarter": Building(Bilingual("Foreign quarter", "Quartier des étrangers")),
    "herbalist": Building(Bilingual("Herbalist", "Herboriste")),
    "magic-shop": Building(Bilingual("Magic shop", "Boutique de magie")),
    "magical-academy": Building(Bilingual("Magical academy", "Académie de magie")),
    ACADEMY: Building(Bilingual("Military academy", "Académie militaire")),
    "smithy": Building(Bilingual("Smithy", "Forge")),
    "stable": Building(Bilingual("Stable", "Écurie")),
    "stockyard": Building(Bilingual("Stockyard", "Parc à bestiaux")),
    "university": Building(Bilingual("University", "Université")),
}
"""The buildings by slug. Defenses are listed from the outside in, the order in which engines wear them down."""


def fortification(name: str, buildings: Mapping[str, int], translator: Translator) -> Fortification:
    """Make the fortification that a settlement's buildings give."""
    built = ((each, each.defense * buildings.get(slug, 0)) for slug, each in BUILDINGS.items())
    return Fortification(
        name, tuple(Work(each.kind, defense, translator.translate(each.name)) for each, defense in built if defense)
    )


def quarters_for(size: str) -> dict[str, int]:
    """Return the buildings of a settlement that can just house an army of this size: none, if it is too large."""
    fitting = [slug for slug in BUILDINGS if has_room({slug: 1}, [(size, False)])]
    return {min(fitting, key=lambda slug: SIZES[BUILDINGS[slug].houses].heads): 1} if fitting else {}


def has_room(buildings: Mapping[str, int], armies: Iterable[tuple[str, bool]]) -> bool:
    """Say whether each army, given by its size and whether it is religious, can have a building of its own."""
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
