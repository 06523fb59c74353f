"""Every number of the rules for knights."""

from collections.abc import Mapping

from rulesets.core.tables import Table, TableColumn, Tables
from rulesets.core.text import Refusal, Text
from rulesets.core.text import phrase as _

GRADES: dict[str, Text] = {
    "critical": _("critical"),
    "success": _("success"),
    "failure": _("failure"),
    "fumble": _("fumble"),
}
RESULTS: dict[str, Text] = GRADES | {
    "partial": _("partial success"),
    "long-fight": _("a long fight"),
    "disengaged": _("disengaged"),
    "rear": _("at the rear"),
}
MODIFIER, DICE = (
    {"modifier": TableColumn(_("Modifier"))},
    {"dice": TableColumn(_("Number of d6"), 0, 20), "plus": TableColumn(_("Plus"), 0, 99)},
)
PERCENT = {"percent": TableColumn(_("Percent"), 0, 1000)}


def _graded(*rows: tuple[int, ...]) -> dict[str, tuple[Text, tuple[float, ...]]]:
    return {grade: (name, row) for (grade, name), row in zip(GRADES.items(), rows, strict=True)}


TABLES = Tables(
    {
        "armor": Table(
            _("Armor"),
            {"points": TableColumn(_("Points"), 0)},
            {
                "none": (_("no armor"), (0,)),
                "leather": (_("leather"), (4,)),
                "mail": (_("mail"), (10,)),
                "reinforced-mail": (_("reinforced mail"), (12,)),
                "partial-plate": (_("partial plate"), (14,)),
                "plate": (_("plate"), (16,)),
                "shield": (_("shield"), (6,)),
            },
        ),
        "bonus": Table(
            _("Modifiers"),
            MODIFIER,
            {
                "height": (_("from the saddle, or over the fallen"), (5,)),
                "low": (_("on foot against a rider, or fallen"), (-5,)),
                "lance": (_("a lance against none"), (5,)),
                "disarmed": (_("weapon lost"), (-5,)),
                "surprised": (_("fumbled Battle roll"), (-5,)),
                "inspired": (_("inspired"), (10,)),
                "disheartened": (_("disheartened"), (-5,)),
                "alone": (_("alone"), (-10,)),
                "retreat": (_("stayed after a retreat"), (-5,)),
                "rout": (_("stayed after a rout"), (-10,)),
                "outrides": (_("a rider fleeing foot"), (10,)),
                "got-away": (_("a clean escape"), (5,)),
                "running": (_("running"), (-15,)),
                "helped": (_("helped by a knight"), (5,)),
                "twice": (_("numbers, at 2 to 1"), (5,)),
                "fivefold": (_("numbers, at 5 to 1"), (10,)),
                "homeland": (_("homeland"), (10,)),
                "decisive": (_("a decisive outcome"), (5,)),
            },
        ),
        "command": Table(_("A commander’s Battle roll"), MODIFIER, _graded((5,), (0,), (-5,), (-10,))),
        "event": Table(
            _("Melee events"),
            MODIFIER,
            {
                "3": (_("Own battalion routs"), (-15,)),
                "4": (_("Own unit retreats"), (-10,)),
                "5": (_("Enemy knights break through"), (-10,)),
                "2-2-2": (_("Own battalion retreats"), (-5,)),
                "6": (_("Own battalion outnumbered"), (-5,)),
                "7": (_("Own battalion surrounded"), (-5,)),
                "8": (_("Enemy gains ground"), (-5,)),
                "9-12": (_("Undecided"), (0,)),
                "13": (_("Enemy in disorder"), (5,)),
                "14": (_("Enemy battalion outnumbered"), (5,)),
                "15": (_("Enemy loses ground"), (5,)),
                "5-5-5": (_("Enemy battalion retreats"), (5,)),
                "16": (_("A surge forward"), (10,)),
                "17": (_("Enemy unit retreats"), (10,)),
                "18": (_("Enemy battalion routs"), (15,)),
            },
            is_rolled=True,
        ),
        "special": Table(
            _("Special events"),
            {
                "to": TableColumn(_("d20, up to"), 0, 20),
                "weapon": TableColumn(_("Weapon")),
                "next": TableColumn(_("Next event, if won")),
            },
            {
                "awkward": (_("a foe, at a disadvantage"), (5, -3, 0)),
                "plain": (_("a foe"), (10, 0, 0)),
                "easy": (_("a foe, at an advantage"), (15, 3, 0)),
                "hero": (_("a hero or noble"), (18, 0, 5)),
                "banner": (_("the banner"), (19, 0, 10)),
                "commander": (_("the battalion’s commander"), (20, 0, 15)),
            },
        ),
        "fate": Table(
            _("The followers’ fate"),
            {
                "killed": TableColumn(_("Killed (%)"), 0, 100),
                "wounded": TableColumn(_("Wounded (%)"), 0, 100),
                "captured": TableColumn(_("Captured (%)"), 0, 100),
                "captives": TableColumn(_("Captives taken (%)"), 0, 100),
            },
            _graded((0, 0, 0, 20), (2, 8, 0, 0), (10, 25, 15, 0), (50, 0, 25, 0)),
        ),
        "stand": Table(
            _("Standing in a rout"),
            {
                "foes": TableColumn(_("Foes, on a die of"), 0, 6),
                "weapon": TableColumn(_("Weapon")),
                "glory": TableColumn(_("Glory"), 0, 9999),
            },
            _graded((0, 0, 100), (3, 0, 0), (3, -5, 0), (6, -10, 0)),
        ),
        "chase": Table(
            _("A pursuit’s second round"),
            {"kills": TableColumn(_("Kills, on a die of"), 0, 20), "rounds": TableColumn(_("Rounds of Glory"), 0, 9)},
            {
                grade: (RESULTS[grade], row)
                for grade, row in {
                    "critical": (0, 2),
                    "success": (6, 1),
                    "partial": (3, 1),
                    "failure": (1, 1),
                    "fumble": (0, 0),
                }.items()
            },
        ),
        "dice": Table(
            _("Other dice"),
            DICE,
            {
                "commander": (_("a random commander’s Battle"), (1, 15)),
                "leader": (_("a random leader’s Battle"), (2, 8)),
                "fall": (_("a fall from a horse"), (1, 0)),
                "confusion": (_("confusion"), (2, 0)),
                "rally-critical": (_("knights rallied by a critical"), (2, 6)),
                "rally-success": (_("knights rallied by a success"), (2, 3)),
                "stand": (_("men who rally in a rout"), (2, 1)),
                "camp": (_("pounds in the enemy camp"), (2, 2)),
                "loot": (_("pounds looted"), (1, 0)),
                "hurt": (_("a wound in a pursuit"), (3, 0)),
                "ambush-knights": (_("an ambush by knights"), (6, 0)),
                "ambush-foot": (_("each of two blows in an ambush by foot"), (3, 0)),
            },
        ),
        "outcome": Table(
            _("The outcome’s d20"),
            MODIFIER,
            {
                "own-routed": (_("Own battalion routs"), (-10,)),
                "own-retreated": (_("Own battalion retreats"), (-5,)),
                "enemy-retreated": (_("Enemy battalion retreats"), (5,)),
                "enemy-routed": (_("Enemy battalion routs"), (10,)),
                "defeat": (_("a decisive defeat, up to"), (2,)),
                "victory": (_("a decisive victory, from"), (19,)),
            },
        ),
        "size": Table(
            _("The size of the fight"),
            {"to": TableColumn(_("Fighters, up to"), 0, 10**7), "glory": TableColumn(_("Glory a round"), 0, 9999)},
            {
                "skirmish": (_("a skirmish"), (200, 0)),
                "small": (_("a small battle"), (2000, 15)),
                "medium": (_("a middling battle"), (5000, 30)),
                "large": (_("a large battle"), (10_000, 45)),
                "huge": (_("a huge battle"), (10**7, 60)),
            },
        ),
        "result": Table(
            _("Glory, by a round’s result"),
            PERCENT,
            {
                result: (RESULTS[result], (percent,))
                for result, percent in {
                    "critical": 200,
                    "success": 100,
                    "partial": 100,
                    "failure": 50,
                    "fumble": 50,
                    "long-fight": 50,
                    "disengaged": 10,
                    "rear": 0,
                }.items()
            },
        ),
        "factor": Table(
            _("Glory, by the outcome and the odds"),
            PERCENT,
            {
                "victory": (_("a decisive victory"), (200,)),
                "undecided": (_("an undecided battle"), (100,)),
                "defeat": (_("a decisive defeat"), (50,)),
                "one-to-five": (_("outnumbered by 5 to 1"), (200,)),
                "one-to-two": (_("outnumbered by more than 2 to 1"), (150,)),
                "even": (_("even numbers"), (100,)),
                "two-to-one": (_("outnumbering by more than 2 to 1"), (75,)),
                "five-to-one": (_("outnumbering by 5 to 1"), (50,)),
            },
        ),
        "rule": Table(
            _("House rules"),
            {"on": TableColumn(_("Holds"), 0, 1)},
            {
                "odd-lance": (_("A lance breaks on odd damage, not on even"), (0,)),
                "units-flee": (_("A knight in a unit may flee or surrender"), (0,)),
            },
        ),
    }
)
DEFAULTS = {name: int(number) for name, number in TABLES.defaults().items()}
ARMORS = {kind: words for kind, words in TABLES.names("armor").items() if kind != "shield"}


def check_tables(changed: Mapping[str, int]) -> None:
    TABLES.check(changed)
    for table in ("special", "size"):
        TABLES.require_rising(changed, table, "to")
    numbers = DEFAULTS | dict(changed)
    for grade in GRADES:
        if sum(numbers[f"fate.{grade}.{result}"] for result in ("killed", "wounded", "captured")) > 100:
            raise Refusal(_("The killed, wounded and captured add up to more than 100%."), f"fate.{grade}.killed")
    if numbers["outcome.defeat.modifier"] >= numbers["outcome.victory.modifier"]:
        raise Refusal(_("A victory must need a higher roll than a defeat."), "outcome.victory.modifier")
