"""Every number of the rules for knights."""

from collections.abc import Mapping

from rulesets.core.tables import Table, TableColumn, Tables
from rulesets.core.text import Refusal, Text, phrase

GRADES: dict[str, Text] = {
    "critical": phrase("critical"),
    "success": phrase("success"),
    "failure": phrase("failure"),
    "fumble": phrase("fumble"),
}
RESULTS: dict[str, Text] = GRADES | {
    "partial": phrase("partial success"),
    "long-fight": phrase("a long fight"),
    "disengaged": phrase("disengaged"),
    "rear": phrase("at the rear"),
}
MODIFIER = {"modifier": TableColumn(phrase("Modifier"))}
DICE = {"dice": TableColumn(phrase("Number of d6"), 0, 20), "plus": TableColumn(phrase("Plus"), 0, 99)}
PERCENT = {"percent": TableColumn(phrase("Percent"), 0, 1000)}


def _graded(*rows: tuple[int, ...]) -> dict[str, tuple[Text, tuple[float, ...]]]:
    return {grade: (name, row) for (grade, name), row in zip(GRADES.items(), rows, strict=True)}


TABLES = Tables(
    {
        "armor": Table(
            phrase("Armor"),
            {"points": TableColumn(phrase("Points"), 0)},
            {
                "none": (phrase("no armor"), (0,)),
                "leather": (phrase("leather"), (4,)),
                "mail": (phrase("mail"), (10,)),
                "reinforced-mail": (phrase("reinforced mail"), (12,)),
                "partial-plate": (phrase("partial plate"), (14,)),
                "plate": (phrase("plate"), (16,)),
                "shield": (phrase("shield"), (6,)),
            },
        ),
        "bonus": Table(
            phrase("Modifiers"),
            MODIFIER,
            {
                "height": (phrase("from the saddle, or over the fallen"), (5,)),
                "low": (phrase("on foot against a rider, or fallen"), (-5,)),
                "lance": (phrase("a lance against none"), (5,)),
                "disarmed": (phrase("weapon lost"), (-5,)),
                "surprised": (phrase("fumbled Battle roll"), (-5,)),
                "inspired": (phrase("inspired"), (10,)),
                "disheartened": (phrase("disheartened"), (-5,)),
                "alone": (phrase("alone"), (-10,)),
                "retreat": (phrase("stayed after a retreat"), (-5,)),
                "rout": (phrase("stayed after a rout"), (-10,)),
                "outrides": (phrase("a rider fleeing foot"), (10,)),
                "got-away": (phrase("a clean escape"), (5,)),
                "running": (phrase("running"), (-15,)),
                "helped": (phrase("helped by a knight"), (5,)),
                "twice": (phrase("numbers, at 2 to 1"), (5,)),
                "fivefold": (phrase("numbers, at 5 to 1"), (10,)),
                "homeland": (phrase("homeland"), (10,)),
                "decisive": (phrase("a decisive outcome"), (5,)),
            },
        ),
        "command": Table(phrase("A commander’s Battle roll"), MODIFIER, _graded((5,), (0,), (-5,), (-10,))),
        "event": Table(
            phrase("Melee events"),
            MODIFIER,
            {
                "3": (phrase("Own battalion routs"), (-15,)),
                "4": (phrase("Own unit retreats"), (-10,)),
                "5": (phrase("Enemy knights break through"), (-10,)),
                "2-2-2": (phrase("Own battalion retreats"), (-5,)),
                "6": (phrase("Own battalion outnumbered"), (-5,)),
                "7": (phrase("Own battalion surrounded"), (-5,)),
                "8": (phrase("Enemy gains ground"), (-5,)),
                "9-12": (phrase("Undecided"), (0,)),
                "13": (phrase("Enemy in disorder"), (5,)),
                "14": (phrase("Enemy battalion outnumbered"), (5,)),
                "15": (phrase("Enemy loses ground"), (5,)),
                "5-5-5": (phrase("Enemy battalion retreats"), (5,)),
                "16": (phrase("A surge forward"), (10,)),
                "17": (phrase("Enemy unit retreats"), (10,)),
                "18": (phrase("Enemy battalion routs"), (15,)),
            },
            is_rolled=True,
        ),
        "special": Table(
            phrase("Special events"),
            {
                "to": TableColumn(phrase("d20, up to"), 0, 20),
                "weapon": TableColumn(phrase("Weapon")),
                "next": TableColumn(phrase("Next event, if won")),
            },
            {
                "awkward": (phrase("a foe, at a disadvantage"), (5, -3, 0)),
                "plain": (phrase("a foe"), (10, 0, 0)),
                "easy": (phrase("a foe, at an advantage"), (15, 3, 0)),
                "hero": (phrase("a hero or noble"), (18, 0, 5)),
                "banner": (phrase("the banner"), (19, 0, 10)),
                "commander": (phrase("the battalion’s commander"), (20, 0, 15)),
            },
        ),
        "fate": Table(
            phrase("The followers’ fate"),
            {
                "killed": TableColumn(phrase("Killed (%)"), 0, 100),
                "wounded": TableColumn(phrase("Wounded (%)"), 0, 100),
                "captured": TableColumn(phrase("Captured (%)"), 0, 100),
                "captives": TableColumn(phrase("Captives taken (%)"), 0, 100),
            },
            _graded((0, 0, 0, 20), (2, 8, 0, 0), (10, 25, 15, 0), (50, 0, 25, 0)),
        ),
        "stand": Table(
            phrase("Standing in a rout"),
            {
                "foes": TableColumn(phrase("Foes, on a die of"), 0, 6),
                "weapon": TableColumn(phrase("Weapon")),
                "glory": TableColumn(phrase("Glory"), 0, 9999),
            },
            _graded((0, 0, 100), (3, 0, 0), (3, -5, 0), (6, -10, 0)),
        ),
        "chase": Table(
            phrase("A pursuit’s second round"),
            {
                "kills": TableColumn(phrase("Kills, on a die of"), 0, 20),
                "rounds": TableColumn(phrase("Rounds of Glory"), 0, 9),
            },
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
            phrase("Other dice"),
            DICE,
            {
                "commander": (phrase("a random commander’s Battle"), (1, 15)),
                "leader": (phrase("a random leader’s Battle"), (2, 8)),
                "fall": (phrase("a fall from a horse"), (1, 0)),
                "confusion": (phrase("confusion"), (2, 0)),
                "rally-critical": (phrase("knights rallied by a critical"), (2, 6)),
                "rally-success": (phrase("knights rallied by a success"), (2, 3)),
                "stand": (phrase("men who rally in a rout"), (2, 1)),
                "camp": (phrase("pounds in the enemy camp"), (2, 2)),
                "loot": (phrase("pounds looted"), (1, 0)),
                "hurt": (phrase("a wound in a pursuit"), (3, 0)),
                "ambush-knights": (phrase("an ambush by knights"), (6, 0)),
                "ambush-foot": (phrase("each of two blows in an ambush by foot"), (3, 0)),
            },
        ),
        "outcome": Table(
            phrase("The outcome’s d20"),
            MODIFIER,
            {
                "own-routed": (phrase("Own battalion routs"), (-10,)),
                "own-retreated": (phrase("Own battalion retreats"), (-5,)),
                "enemy-retreated": (phrase("Enemy battalion retreats"), (5,)),
                "enemy-routed": (phrase("Enemy battalion routs"), (10,)),
                "defeat": (phrase("a decisive defeat, up to"), (2,)),
                "victory": (phrase("a decisive victory, from"), (19,)),
            },
        ),
        "size": Table(
            phrase("The size of the fight"),
            {
                "to": TableColumn(phrase("Fighters, up to"), 0, 10**7),
                "glory": TableColumn(phrase("Glory a round"), 0, 9999),
            },
            {
                "skirmish": (phrase("a skirmish"), (200, 0)),
                "small": (phrase("a small battle"), (2000, 15)),
                "medium": (phrase("a middling battle"), (5000, 30)),
                "large": (phrase("a large battle"), (10_000, 45)),
                "huge": (phrase("a huge battle"), (10**7, 60)),
            },
        ),
        "result": Table(
            phrase("Glory, by a round’s result"),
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
            phrase("Glory, by the outcome and the odds"),
            PERCENT,
            {
                "victory": (phrase("a decisive victory"), (200,)),
                "undecided": (phrase("an undecided battle"), (100,)),
                "defeat": (phrase("a decisive defeat"), (50,)),
                "one-to-five": (phrase("outnumbered by 5 to 1"), (200,)),
                "one-to-two": (phrase("outnumbered by more than 2 to 1"), (150,)),
                "even": (phrase("even numbers"), (100,)),
                "two-to-one": (phrase("outnumbering by more than 2 to 1"), (75,)),
                "five-to-one": (phrase("outnumbering by 5 to 1"), (50,)),
            },
        ),
        "rule": Table(
            phrase("House rules"),
            {"on": TableColumn(phrase("Holds"), 0, 1)},
            {
                "odd-lance": (phrase("A lance breaks on odd damage, not on even"), (0,)),
                "units-flee": (phrase("A knight in a unit may flee or surrender"), (0,)),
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
            raise Refusal(phrase("The killed, wounded and captured add up to more than 100%."), f"fate.{grade}.killed")
    if numbers["outcome.defeat.modifier"] >= numbers["outcome.victory.modifier"]:
        raise Refusal(phrase("A victory must need a higher roll than a defeat."), "outcome.victory.modifier")
