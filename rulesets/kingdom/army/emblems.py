"""The emblem on an army's banner. It follows from what an onlooker could see, so it gives no hidden talent away."""

import re

from rulesets.core.text import Bilingual
from rulesets.kingdom.army.army import Army

EMBLEMS = {
    "foot": Bilingual("Foot", "Fantassins"),
    "spears": Bilingual("Spears", "Piquiers"),
    "axes": Bilingual("Axes", "Haches"),
    "bows": Bilingual("Bows", "Archers"),
    "horse": Bilingual("Horse", "Cavaliers"),
    "militia": Bilingual("Militia", "Milice"),
    "scouts": Bilingual("Scouts", "Éclaireurs"),
    "casters": Bilingual("Spellcasters", "Lanceurs de sorts"),
    "engines": Bilingual("Siege engines", "Engins de siège"),
    "giants": Bilingual("Giants", "Géants"),
    "undead": Bilingual("Undead", "Morts-vivants"),
    "fliers": Bilingual("Fliers", "Créatures volantes"),
    "dragons": Bilingual("Dragons", "Dragons"),
    "beasts": Bilingual("Beasts", "Bêtes"),
    "monsters": Bilingual("Monsters", "Monstres"),
    "vermin": Bilingual("Vermin", "Vermine"),
    "fiends": Bilingual("Fiends", "Fiélons"),
    "plants": Bilingual("Plants", "Plantes"),
    "constructs": Bilingual("Constructs", "Créatures artificielles"),
    "swimmers": Bilingual("Swimmers", "Créatures aquatiques"),
}
_BY_TYPE = {
    "undead": "undead",
    "dragon": "dragons",
    "construct": "constructs",
    "plant": "plants",
    "vermin": "vermin",
    "animal": "beasts",
    "magical-beast": "beasts",
    "aberration": "monsters",
    "monstrous-humanoid": "monsters",
    "ooze": "monsters",
}
_BY_WORD = {
    "giants": "giant|géant|ogre|troll|ettin|cyclop",
    "fiends": "demon|démon|devil|diable|fiend|daemon",
    "horse": "cavalry|cavalerie|rider|horse",
    "casters": "wizard|sorcer|ensorceleur|mage|magicien|witch|cleric|prêtre|druid|adept",
    "bows": "archer|bowm|crossbow|arbalét|ranger|rôdeu",
    "spears": "pike|piquier|spear|lancier|halberd|hallebard",
    "axes": "barbar|berserk|orcs?\\b|orques?\\b|dwar|nains?\\b",
    "militia": "militia|milic|peasant|paysan|commoner|lev(y|ies|ée)",
    "scouts": "scout|éclaireu|rogue|roublard|bandit|brigand|stalker",
}
"""How words in an army's name or troops begin, in either language."""


def emblem_of(army: Army) -> str:
    """Return the emblem that the GM chose for an army, or else the one that suits its troops best."""
    has = {reference.partition(":")[0] for reference in (*army.resources, *army.abilities)}
    described = f"{army.name} {army.creature}".casefold()
    by_type = _BY_TYPE.get(army.creature_type, "")
    candidates = (
        army.emblem,
        by_type if by_type in ("undead", "dragons") else "",
        "fliers" if "flight" in has else "",
        "horse" if has & {"mounts", "mount"} else "",
        by_type,
        *(emblem for emblem, words in _BY_WORD.items() if re.search(rf"\b({words})", described)),
        "engines" if "siege-engines" in has else "",
        "swimmers" if "aquatic" in has else "",
        "bows" if "ranged-weapons" in has else "",
    )
    return next((emblem for emblem in candidates if emblem in EMBLEMS), "foot")
