"""The buildings that matter to armies, and the fortification that a settlement's defenders share."""

from collections.abc import Mapping
from typing import NamedTuple

from rulesets.kingdom.state import Fortification, Work
from rulesets.words import Voice, Words


class Defense(NamedTuple):
    name: Words
    defense: int
    kind: str = "stone"


DEFENSES = {
    "city-wall": Defense(Words("City wall", "Mur d’enceinte"), 1, "walls"),
    "moat": Defense(Words("Moat", "Douves"), 1, "moat"),
    "watchtower": Defense(Words("Watchtower", "Tour de guet"), 2),
    "barracks": Defense(Words("Barracks", "Caserne"), 2),
    "fort": Defense(Words("Fort", "Fort"), 4),
    "castle": Defense(Words("Castle", "Château"), 8),
}
"""From the outside in, which is the order in which engines wear them down."""


def fortification(name: str, buildings: Mapping[str, int], voice: Voice) -> Fortification:
    built = ((each, buildings.get(slug, 0)) for slug, each in DEFENSES.items())
    return Fortification(
        name, tuple(Work(each.kind, each.defense * count, voice.say(each.name)) for each, count in built if count)
    )
