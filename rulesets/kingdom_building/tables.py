"""The fixed tables: roles, edicts, terrain, limits and XP."""

from typing import Literal, NamedTuple

from rulesets.core.text import Bilingual

Score = Literal["economy", "loyalty", "stability"]
SCORES: tuple[Score, ...] = ("economy", "loyalty", "stability")
TOWN_MODIFIERS = ("corruption", "crime", "law", "lore", "productivity", "society")
ABILITIES = ("str", "dex", "con", "int", "wis", "cha")
ANARCHY = 20
MOST_UNREST = 9999
LOSES_A_HEX = 11
PEOPLE_A_LOT = 250

ALIGNMENT_BONUS = {
    "lawful": "economy",
    "evil": "economy",
    "chaotic": "loyalty",
    "good": "loyalty",
    "neutral": "stability",
}
ALIGNMENTS = {
    "lawful-good": "LG",
    "neutral-good": "NG",
    "chaotic-good": "CG",
    "lawful-neutral": "LN",
    "neutral": "N",
    "chaotic-neutral": "CN",
    "lawful-evil": "LE",
    "neutral-evil": "NE",
    "chaotic-evil": "CE",
}
"""Each alignment's code in the tables of mass combat, which have its name."""


class Role(NamedTuple):
    abilities: tuple[str, ...]
    score: str
    """The score that the leader adds to, or "" if they choose."""
    vacancy: dict[str, int] = {}
    unrest: int = 0
    """The Unrest that a vacancy brings at each Upkeep."""
    is_halved: bool = False
    seats: int = 1


ROLES = {
    "ruler": Role(("cha",), "", unrest=4, seats=2),
    "consort": Role(("cha",), "loyalty", is_halved=True),
    "councilor": Role(("cha", "wis"), "loyalty", {"loyalty": -2}, 1),
    "general": Role(("cha", "str"), "stability", {"loyalty": -4}),
    "grand-diplomat": Role(("cha", "int"), "stability", {"stability": -2}),
    "heir": Role(("cha",), "loyalty", is_halved=True),
    "high-priest": Role(("cha", "wis"), "stability", {"loyalty": -2, "stability": -2}, 1),
    "magister": Role(("cha", "int"), "economy", {"economy": -4}),
    "marshal": Role(("dex", "wis"), "economy", {"economy": -4}),
    "royal-enforcer": Role(("dex", "str"), "loyalty"),
    "spymaster": Role(("dex", "int"), "", {"economy": -4}, 1),
    "treasurer": Role(("int", "wis"), "economy", {"economy": -4}),
    "viceroy": Role(("int", "wis"), "economy", is_halved=True, seats=99),
    "warden": Role(("con", "str"), "loyalty", {"loyalty": -2, "stability": -2}),
}
ROLLERS = {
    "economy": "treasurer",
    "stability": "warden",
    "loyalty": "ruler",
    "enforcer": "royal-enforcer",
    "event": "heir",
}
"""The role that rolls each kind of check, until the GM says otherwise."""


class Edict(NamedTuple):
    name: Bilingual
    gives: dict[str, int]


def _steps(names: dict[str, tuple[str, str]], **columns: tuple[int, ...]) -> dict[str, Edict]:
    return {
        slug: Edict(Bilingual(*name), {stat: column[step] for stat, column in columns.items()})
        for step, (slug, name) in enumerate(names.items())
    }


EDICTS = {
    "holidays": _steps(
        {"0": ("None", "Aucune")} | {str(days): (f"{days} a year", f"{days} par an") for days in (1, 6, 12, 24)},
        loyalty=(-1, 1, 2, 3, 4),
        consumption=(0, 1, 2, 4, 8),
    ),
    "promotion": _steps(
        {
            "none": ("None", "Aucune"),
            "token": ("Token", "Symbolique"),
            "standard": ("Standard", "Standard"),
            "aggressive": ("Aggressive", "Agressive"),
            "expansionist": ("Expansionist", "Expansionniste"),
        },
        stability=(-1, 1, 2, 3, 4),
        consumption=(0, 1, 2, 4, 8),
    ),
    "taxation": _steps(
        {
            "none": ("None", "Aucun"),
            "light": ("Light", "Légers"),
            "normal": ("Normal", "Normaux"),
            "heavy": ("Heavy", "Lourds"),
            "overwhelming": ("Overwhelming", "Écrasants"),
        },
        economy=(0, 1, 2, 3, 4),
        loyalty=(1, -1, -2, -4, -8),
    ),
}


class Terrain(NamedTuple):
    name: Bilingual
    months: int = 0
    """The months that it takes to prepare a site."""
    site: int = 0
    """The cost of a site or of a new district. Nothing can be founded where it is 0."""


TERRAINS = {
    "plains": Terrain(Bilingual("Plains", "Plaine"), 0, 1),
    "hills": Terrain(Bilingual("Hills", "Collines"), 1, 2),
    "desert": Terrain(Bilingual("Desert", "Désert"), 1, 4),
    "forest": Terrain(Bilingual("Forest", "Forêt"), 2, 4),
    "marsh": Terrain(Bilingual("Marsh", "Marais"), 3, 8),
    "cavern": Terrain(Bilingual("Cavern", "Caverne"), 3, 8),
    "jungle": Terrain(Bilingual("Jungle", "Jungle"), 4, 12),
    "mountains": Terrain(Bilingual("Mountains", "Montagne"), 4, 12),
    "water": Terrain(Bilingual("Water", "Eau")),
}
MAP_TERRAINS = {"swamp": "marsh", "underground": "cavern", "tundra": "desert", "urban": "plains"}
"""What a terrain of the campaign's map counts as, where the names differ."""

FEATURES = {
    "resource": Bilingual("Resource", "Ressource"),
    "landmark": Bilingual("Landmark", "Site remarquable"),
    "lair": Bilingual("Lair", "Repaire"),
    "ruin": Bilingual("Ruin", "Ruine"),
    "building": Bilingual("Standing building", "Bâtiment existant"),
    "bridge": Bilingual("Bridge", "Pont"),
    "free-city": Bilingual("Free city", "Cité libre"),
}

LIMITED = ("settlements", "buildings", "improvements", "claims")
UNLIMITED = 999
_LIMITS = (
    (10, (1, 1, 2, 1)),
    (25, (1, 2, 3, 2)),
    (50, (1, 5, 5, 3)),
    (100, (2, 10, 7, 4)),
    (200, (3, 20, 9, 8)),
)


def limits(size: int) -> dict[str, int]:
    """Return how many of each thing a kingdom of this Size may do in one Edict phase."""
    row = next((row for largest, row in _LIMITS if size <= largest), (4, UNLIMITED, 12, 12))
    return dict(zip(LIMITED, row, strict=True))


def base_value_cap(population: int) -> int:
    caps = ((20, 50), (2000, 1000), (5000, 2000), (10_000, 4000), (25_000, 8000))
    return next((cap for most, cap in caps if population <= most), 16_000)


RENOWN_SIZES = (11, 26, 51, 101, 201)
SIZE_XP = {1: 2400, 11: 2400, 26: 4800, 51: 9600, 101: 12_800, 151: 25_600, 201: 76_800}
LOTS_XP = {4: 1600, 16: 4800, 36: 12_800}
CAPITAL_XP = 1200
ADVENTURERS = {2: 4, 5: 8, 10: 16}
"""The price in BP of each bonus that hired adventurers can give."""
GRADES = ("minor", "medium", "major")
