"""The fixed tables: sizes, strategies, leaders' roles, and the words that describe troops and ground."""

from fractions import Fraction
from typing import NamedTuple

from rulesets.core.text import Bilingual


class Penalties(NamedTuple):
    economy: int = 0
    loyalty: int = 0
    stability: int = 0


class Size(NamedTuple):
    name: Bilingual
    heads: int
    acr_steps: int
    multiplier: Fraction
    defeat: Penalties


SIZES = {
    "fine": Size(Bilingual("Fine", "Infime"), 1, -8, Fraction(1, 8), Penalties(0, 0, 0)),
    "diminutive": Size(Bilingual("Diminutive", "Minuscule"), 10, -6, Fraction(1, 6), Penalties(0, -1, 0)),
    "tiny": Size(Bilingual("Tiny", "Très petite"), 25, -4, Fraction(1, 4), Penalties(-1, -1, 0)),
    "small": Size(Bilingual("Small", "Petite"), 50, -2, Fraction(1, 2), Penalties(-1, -1, -1)),
    "medium": Size(Bilingual("Medium", "Moyenne"), 100, 0, Fraction(1), Penalties(-2, -2, -2)),
    "large": Size(Bilingual("Large", "Grande"), 200, 2, Fraction(2), Penalties(-3, -2, -2)),
    "huge": Size(Bilingual("Huge", "Très grande"), 500, 4, Fraction(4), Penalties(-4, -2, -2)),
    "gargantuan": Size(Bilingual("Gargantuan", "Gigantesque"), 1000, 6, Fraction(10), Penalties(-4, -2, -3)),
    "colossal": Size(Bilingual("Colossal", "Colossale"), 2000, 8, Fraction(20), Penalties(-4, -3, -3)),
}

HIT_DICE = (4, 6, 8, 10, 12)
LOWEST_MORALE, HIGHEST_MORALE = -4, 4


class Strategy(NamedTuple):
    name: Bilingual
    notch: int
    dv: int
    om: int
    damage: int


STRATEGIES = {
    "defensive": Strategy(Bilingual("Defensive", "Défensive"), -2, 4, -4, -6),
    "cautious": Strategy(Bilingual("Cautious", "Prudente"), -1, 2, -2, -3),
    "standard": Strategy(Bilingual("Standard", "Standard"), 0, 0, 0, 0),
    "aggressive": Strategy(Bilingual("Aggressive", "Agressive"), 1, -2, 2, 3),
    "reckless": Strategy(Bilingual("Reckless", "Téméraire"), 2, -4, 4, 6),
}


class Role(NamedTuple):
    name: Bilingual
    boons: tuple[str, ...]


ROLES = {
    "ruler": Role(Bilingual("Ruler", "Dirigeant"), ("bloodied-but-unbroken", "loyalty")),
    "consort": Role(Bilingual("Consort", "Consort"), ("loyalty",)),
    "councilor": Role(Bilingual("Councilor", "Conseiller"), ("loyalty",)),
    "general": Role(Bilingual("General", "Général"), ("bonus-tactic", "flexible-tactics", "merciless", "sharpshooter")),
    "grand-diplomat": Role(Bilingual("Grand Diplomat", "Grand diplomate"), ("defensive-tactics", "merciless")),
    "heir": Role(Bilingual("Heir", "Héritier"), ("loyalty",)),
    "high-priest": Role(Bilingual("High Priest", "Grand prêtre"), ("hold-the-line", "live-off-the-land", "triage")),
    "magister": Role(Bilingual("Magister", "Grand érudit"), ("flexible-tactics", "loyalty")),
    "marshal": Role(Bilingual("Marshal", "Maréchal"), ("hit-and-run", "live-off-the-land", "sharpshooter", "triage")),
    "royal-enforcer": Role(
        Bilingual("Royal Enforcer", "Agent de l’ordre royal"), ("bonus-tactic", "merciless", "sharpshooter")
    ),
    "spymaster": Role(
        Bilingual("Spymaster", "Chef des services secrets"), ("hit-and-run", "merciless", "sharpshooter")
    ),
    "treasurer": Role(Bilingual("Treasurer", "Trésorier"), ("loyalty",)),
    "viceroy": Role(Bilingual("Viceroy", "Vice-roi"), ("loyalty",)),
    "warden": Role(Bilingual("Warden", "Grand protecteur"), ("defensive-tactics", "hold-the-line", "loyalty")),
}

ALIGNMENTS = {
    "LG": Bilingual("Lawful good", "Loyal bon"),
    "NG": Bilingual("Neutral good", "Neutre bon"),
    "CG": Bilingual("Chaotic good", "Chaotique bon"),
    "LN": Bilingual("Lawful neutral", "Loyal neutre"),
    "N": Bilingual("Neutral", "Neutre"),
    "CN": Bilingual("Chaotic neutral", "Chaotique neutre"),
    "LE": Bilingual("Lawful evil", "Loyal mauvais"),
    "NE": Bilingual("Neutral evil", "Neutre mauvais"),
    "CE": Bilingual("Chaotic evil", "Chaotique mauvais"),
}

CREATURE_TYPES = {
    "humanoid": Bilingual("Humanoid", "Humanoïde"),
    "aberration": Bilingual("Aberration", "Aberration"),
    "animal": Bilingual("Animal", "Animal"),
    "construct": Bilingual("Construct", "Créature artificielle"),
    "dragon": Bilingual("Dragon", "Dragon"),
    "fey": Bilingual("Fey", "Fée"),
    "magical-beast": Bilingual("Magical beast", "Créature magique"),
    "monstrous-humanoid": Bilingual("Monstrous humanoid", "Humanoïde monstrueux"),
    "ooze": Bilingual("Ooze", "Vase"),
    "outsider": Bilingual("Outsider", "Extérieur"),
    "plant": Bilingual("Plant", "Plante"),
    "undead": Bilingual("Undead", "Mort-vivant"),
    "vermin": Bilingual("Vermin", "Vermine"),
}

TERRAINS = {
    "plains": Bilingual("Plains", "Plaine"),
    "forest": Bilingual("Forest", "Forêt"),
    "hills": Bilingual("Hills", "Collines"),
    "mountains": Bilingual("Mountains", "Montagne"),
    "swamp": Bilingual("Swamp", "Marais"),
    "desert": Bilingual("Desert", "Désert"),
    "jungle": Bilingual("Jungle", "Jungle"),
    "tundra": Bilingual("Tundra", "Toundra"),
    "underground": Bilingual("Underground", "Souterrain"),
    "urban": Bilingual("Town", "Ville"),
    "water": Bilingual("Open water", "Pleine eau"),
}

WORKS = {
    "walls": Bilingual("City walls", "Murs d’enceinte"),
    "moat": Bilingual("Moat", "Douves"),
    "stone": Bilingual("Stone or earth works", "Ouvrage de pierre ou de terre"),
    "timber": Bilingual("Timber works", "Ouvrage de bois"),
    "force": Bilingual("Wall of force", "Mur de force"),
}
"""What a fortification's parts can be. Some abilities get past one kind and not another."""
