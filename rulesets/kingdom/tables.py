"""The fixed tables: sizes, strategies, leaders' roles, and the words that describe troops and ground."""

from fractions import Fraction
from typing import NamedTuple

from rulesets.core.text import Words


class Penalties(NamedTuple):
    economy: int = 0
    loyalty: int = 0
    stability: int = 0


class Size(NamedTuple):
    name: Words
    heads: int
    acr_steps: int
    multiplier: Fraction
    defeat: Penalties


SIZES = {
    "fine": Size(Words("Fine", "Infime"), 1, -8, Fraction(1, 8), Penalties(0, 0, 0)),
    "diminutive": Size(Words("Diminutive", "Minuscule"), 10, -6, Fraction(1, 6), Penalties(0, -1, 0)),
    "tiny": Size(Words("Tiny", "Très petite"), 25, -4, Fraction(1, 4), Penalties(-1, -1, 0)),
    "small": Size(Words("Small", "Petite"), 50, -2, Fraction(1, 2), Penalties(-1, -1, -1)),
    "medium": Size(Words("Medium", "Moyenne"), 100, 0, Fraction(1), Penalties(-2, -2, -2)),
    "large": Size(Words("Large", "Grande"), 200, 2, Fraction(2), Penalties(-3, -2, -2)),
    "huge": Size(Words("Huge", "Très grande"), 500, 4, Fraction(4), Penalties(-4, -2, -2)),
    "gargantuan": Size(Words("Gargantuan", "Gigantesque"), 1000, 6, Fraction(10), Penalties(-4, -2, -3)),
    "colossal": Size(Words("Colossal", "Colossale"), 2000, 8, Fraction(20), Penalties(-4, -3, -3)),
}

HIT_DICE = (4, 6, 8, 10, 12)
LOWEST_MORALE, HIGHEST_MORALE = -4, 4


class Strategy(NamedTuple):
    name: Words
    notch: int
    dv: int
    om: int
    damage: int


STRATEGIES = {
    "defensive": Strategy(Words("Defensive", "Défensive"), -2, 4, -4, -6),
    "cautious": Strategy(Words("Cautious", "Prudente"), -1, 2, -2, -3),
    "standard": Strategy(Words("Standard", "Standard"), 0, 0, 0, 0),
    "aggressive": Strategy(Words("Aggressive", "Agressive"), 1, -2, 2, 3),
    "reckless": Strategy(Words("Reckless", "Téméraire"), 2, -4, 4, 6),
}


class Role(NamedTuple):
    name: Words
    boons: tuple[str, ...]


ROLES = {
    "ruler": Role(Words("Ruler", "Dirigeant"), ("bloodied-but-unbroken", "loyalty")),
    "consort": Role(Words("Consort", "Consort"), ("loyalty",)),
    "councilor": Role(Words("Councilor", "Conseiller"), ("loyalty",)),
    "general": Role(Words("General", "Général"), ("bonus-tactic", "flexible-tactics", "merciless", "sharpshooter")),
    "grand-diplomat": Role(Words("Grand Diplomat", "Grand diplomate"), ("defensive-tactics", "merciless")),
    "heir": Role(Words("Heir", "Héritier"), ("loyalty",)),
    "high-priest": Role(Words("High Priest", "Grand prêtre"), ("hold-the-line", "live-off-the-land", "triage")),
    "magister": Role(Words("Magister", "Grand érudit"), ("flexible-tactics", "loyalty")),
    "marshal": Role(Words("Marshal", "Maréchal"), ("hit-and-run", "live-off-the-land", "sharpshooter", "triage")),
    "royal-enforcer": Role(
        Words("Royal Enforcer", "Agent de l’ordre royal"), ("bonus-tactic", "merciless", "sharpshooter")
    ),
    "spymaster": Role(Words("Spymaster", "Chef des services secrets"), ("hit-and-run", "merciless", "sharpshooter")),
    "treasurer": Role(Words("Treasurer", "Trésorier"), ("loyalty",)),
    "viceroy": Role(Words("Viceroy", "Vice-roi"), ("loyalty",)),
    "warden": Role(Words("Warden", "Grand protecteur"), ("defensive-tactics", "hold-the-line", "loyalty")),
}

ALIGNMENTS = {
    "LG": Words("Lawful good", "Loyal bon"),
    "NG": Words("Neutral good", "Neutre bon"),
    "CG": Words("Chaotic good", "Chaotique bon"),
    "LN": Words("Lawful neutral", "Loyal neutre"),
    "N": Words("Neutral", "Neutre"),
    "CN": Words("Chaotic neutral", "Chaotique neutre"),
    "LE": Words("Lawful evil", "Loyal mauvais"),
    "NE": Words("Neutral evil", "Neutre mauvais"),
    "CE": Words("Chaotic evil", "Chaotique mauvais"),
}

CREATURE_TYPES = {
    "humanoid": Words("Humanoid", "Humanoïde"),
    "aberration": Words("Aberration", "Aberration"),
    "animal": Words("Animal", "Animal"),
    "construct": Words("Construct", "Créature artificielle"),
    "dragon": Words("Dragon", "Dragon"),
    "fey": Words("Fey", "Fée"),
    "magical-beast": Words("Magical beast", "Créature magique"),
    "monstrous-humanoid": Words("Monstrous humanoid", "Humanoïde monstrueux"),
    "ooze": Words("Ooze", "Vase"),
    "outsider": Words("Outsider", "Extérieur"),
    "plant": Words("Plant", "Plante"),
    "undead": Words("Undead", "Mort-vivant"),
    "vermin": Words("Vermin", "Vermine"),
}

TERRAINS = {
    "plains": Words("Plains", "Plaine"),
    "forest": Words("Forest", "Forêt"),
    "hills": Words("Hills", "Collines"),
    "mountains": Words("Mountains", "Montagne"),
    "swamp": Words("Swamp", "Marais"),
    "desert": Words("Desert", "Désert"),
    "jungle": Words("Jungle", "Jungle"),
    "tundra": Words("Tundra", "Toundra"),
    "underground": Words("Underground", "Souterrain"),
    "urban": Words("Town", "Ville"),
    "water": Words("Open water", "Pleine eau"),
}

WORKS = {
    "walls": Words("City walls", "Murs d’enceinte"),
    "moat": Words("Moat", "Douves"),
    "stone": Words("Stone or earth works", "Ouvrage de pierre ou de terre"),
    "timber": Words("Timber works", "Ouvrage de bois"),
    "force": Words("Wall of force", "Mur de force"),
}
"""What a fortification's parts can be. Some abilities get past one kind and not another."""
