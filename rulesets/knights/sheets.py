"""What a knight or a foe is, before any battle."""

from fractions import Fraction
from math import floor
from typing import Literal

from msgspec import Struct

from rulesets.core import limits
from rulesets.core.scripts import require_distinct
from rulesets.core.text import Refusal, Text, phrase, require_between, require_one_of
from rulesets.knights.tables import ARMORS

MOST_PASSIONS = 8
MOST_GLORY = 10**7
MOST_POUNDS = 10**6
ATTRIBUTES: dict[str, Text] = {
    "siz": phrase("SIZ"),
    "dex": phrase("DEX"),
    "strength": phrase("STR"),
    "con": phrase("CON"),
}
SKILLS: dict[str, Text] = {
    "weapon": phrase("Weapon skill"),
    "lance": phrase("Lance"),
    "horsemanship": phrase("Horsemanship"),
    "battle": phrase("Battle skill"),
    "first_aid": phrase("First Aid"),
    "hunting": phrase("Hunting"),
    "valorous": phrase("Valorous"),
}
KINDS: dict[str, Text] = {
    "knight": phrase("a knight"),
    "warrior": phrase("a warrior"),
    "great-spear": phrase("a great-spearman"),
    "missile": phrase("a missile trooper"),
}


def half_up(number: Fraction) -> int:
    """Round to the nearest whole number, with halves going up."""
    return floor(number + Fraction(1, 2))


class KnightSheet(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    name: str
    siz: int = 14
    dex: int = 11
    strength: int = 14
    con: int = 14
    weapon: int = 15
    lance: int = 13
    horsemanship: int = 12
    battle: int = 10
    first_aid: int = 10
    hunting: int = 8
    valorous: int = 15
    sword: bool = True
    armor: str | int = "mail"
    """A kind of armor, or a number of points."""
    shield: bool = True
    horse: int = 6
    """The horse's damage, in d6. With 0, the fighter is on foot."""
    damage: int = 0
    """The damage in d6, in place of what SIZ and STR give."""
    glory: int = 1000
    """A knight's own Glory, or, for a foe, the Glory that beating him earns."""
    ransom: int = 18
    passions: dict[str, int] = {}
    kind: Literal["knight", "warrior", "great-spear", "missile"] = "knight"

    @property
    def hp_max(self) -> int:
        return self.siz + self.con

    @property
    def damage_dice(self) -> int:
        return self.damage or max(1, half_up(Fraction(self.siz + self.strength, 6)))

    @property
    def swoons_under(self) -> int:
        """Return the hp below which the fighter falls unconscious."""
        return half_up(Fraction(self.hp_max, 4))


def check_sheet(sheet: KnightSheet) -> None:
    for field, name in ATTRIBUTES.items():
        require_between(getattr(sheet, field), 1, 99, name, field)
    for field, name in SKILLS.items():
        require_between(getattr(sheet, field), 0, 99, name, field)
    if isinstance(sheet.armor, str):
        require_one_of(sheet.armor, ARMORS, phrase("kind of armor"), "armor")
    else:
        require_between(sheet.armor, 0, 99, phrase("Armor"), "armor")
    require_between(sheet.horse, 0, 20, phrase("Horse’s damage (d6)"), "horse")
    require_between(sheet.damage, 0, 20, phrase("Damage (d6)"), "damage")
    require_between(sheet.glory, 0, MOST_GLORY, phrase("Glory"), "glory")
    require_between(sheet.ransom, 0, MOST_POUNDS, phrase("Ransom (pounds)"), "ransom")
    limits.require_at_most(len(sheet.passions), MOST_PASSIONS, phrase("passions"))
    require_distinct(sheet.passions)
    for name, score in sheet.passions.items():
        require_between(score, 0, 99, name)


def check_hp(sheet: KnightSheet, hp: int) -> None:
    """Check the hp that a knight has between battles. Within one, they can be below 0."""
    require_between(hp, 0, sheet.hp_max, phrase("hp"), "hp")


def check_hp_of_the_dead(hp: int) -> None:
    if hp:
        raise Refusal(phrase("A dead knight has 0 hp. Change his status to bring him back."), "hp")


def check_glory_earned(sheet: KnightSheet, earned: int) -> None:
    require_between(earned, 0, MOST_GLORY - sheet.glory, phrase("Glory earned"), "glory")


def _foot(
    kind: Literal["warrior", "great-spear", "missile"],
    build: tuple[int, int, int, int],
    weapon: int,
    damage: int,
    armor: int,
    glory: int,
    *,
    shield: bool = False,
) -> KnightSheet:
    return KnightSheet(
        "", *build, weapon, 0, sword=False, armor=armor, shield=shield, horse=0, damage=damage, glory=glory, kind=kind
    )


def _rider(
    build: tuple[int, int, int, int], weapon: int, lance: int, damage: int, armor: int, horse: int, glory: int
) -> KnightSheet:
    return KnightSheet(
        "", *build, weapon, lance, horsemanship=lance, armor=armor, horse=horse, damage=damage, glory=glory
    )


STOCK_FOES: dict[str, tuple[Text, KnightSheet]] = {
    "archer": (phrase("Archer"), _foot("missile", (10, 12, 9, 10), 14, 3, 1, 5)),
    "spearman": (phrase("Spearman"), _foot("warrior", (12, 10, 11, 12), 15, 4, 4, 10, shield=True)),
    "great-spearman": (phrase("Great-spearman"), _foot("great-spear", (14, 10, 14, 12), 17, 5, 4, 10)),
    "axeman": (phrase("Axeman"), _foot("warrior", (17, 9, 18, 14), 16, 7, 6, 25)),
    "berserker": (phrase("Berserker"), _foot("warrior", (18, 12, 18, 18), 30, 6, 10, 100, shield=True)),
    "poor-knight": (phrase("Poor knight"), _rider((10, 10, 10, 11), 11, 10, 3, 6, 4, 25)),
    "ordinary-knight": (phrase("Ordinary knight"), _rider((14, 11, 14, 14), 16, 14, 5, 10, 6, 50)),
    "notable-knight": (phrase("Notable knight"), _rider((17, 12, 16, 15), 18, 16, 6, 10, 6, 100)),
    "famous-knight": (phrase("Famous knight"), _rider((17, 14, 18, 16), 21, 19, 6, 12, 6, 250)),
    "extraordinary-knight": (phrase("Extraordinary knight"), _rider((18, 16, 18, 18), 25, 22, 6, 14, 7, 500)),
}
"""The stock foes, each with its name. Their sheets have no name, so that it can be shown in either language."""
