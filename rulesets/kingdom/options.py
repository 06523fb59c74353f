"""House rules. The defaults are Banneret's own; `BOOK` is the published game."""

from typing import Literal, NamedTuple

from msgspec import Struct

from rulesets.core.text import Text, phrase


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    strategy_damage: bool = True
    parting_shots: Literal["adjacent", "all"] = "adjacent"
    failed_withdrawal: Literal["leaves", "stays"] = "leaves"
    leader_boons: Literal["generous", "book"] = "generous"
    leader_morale: Literal["ranks", "book"] = "ranks"
    arrears: Literal["once", "each-period"] = "once"
    mindless_victors: Literal["kill", "kill-captured"] = "kill"
    commander_fate: Literal["everyone", "npcs"] = "everyone"
    transfers: Literal["any", "same-size-or-smaller"] = "any"


HOUSE_RULES = Options()
BOOK = Options(
    parting_shots="all",
    failed_withdrawal="stays",
    leader_boons="book",
    leader_morale="book",
    mindless_victors="kill-captured",
    commander_fate="npcs",
    transfers="same-size-or-smaller",
)


class Option(NamedTuple):
    label: Text
    choices: dict[str | bool, Text]
    in_battle: bool = True


OPTIONS = {
    "strategy_damage": Option(
        phrase("Strategy"), {True: phrase("changes OM, DV and damage"), False: phrase("changes OM and DV only")}
    ),
    "parting_shots": Option(
        phrase("Parting shots"),
        {
            "adjacent": phrase("come from enemies in melee with the routed army"),
            "all": phrase("come from every enemy, in any round"),
        },
    ),
    "failed_withdrawal": Option(
        phrase("An army that fails to withdraw"),
        {
            "leaves": phrase("is attacked, then leaves"),
            "stays": phrase("is attacked, and stays if it lost every check"),
        },
    ),
    "leader_boons": Option(
        phrase("A kingdom leader’s boons"),
        {
            "generous": phrase("1 + the higher of ranks / 5 and level / 6"),
            "book": phrase("the highest of 1, ranks / 5 and level / 6"),
        },
    ),
    "leader_morale": Option(
        phrase("A kingdom leader’s Morale bonus"),
        {"ranks": phrase("ranks / 5, like any commander"), "book": phrase("the highest of 1, ranks / 5 and level / 6")},
    ),
    "arrears": Option(
        phrase("Arrears"),
        {
            "once": phrase("cost 2 Morale until they are paid"),
            "each-period": phrase("cost 2 Morale for each missed payment"),
        },
        in_battle=False,
    ),
    "mindless_victors": Option(
        phrase("Mindless victors"),
        {
            "kill": phrase("always kill the beaten commander"),
            "kill-captured": phrase("kill a commander whom they capture"),
        },
    ),
    "commander_fate": Option(
        phrase("A beaten commander’s fate"),
        {"everyone": phrase("is rolled for everyone"), "npcs": phrase("is chosen by the GM for a player character")},
    ),
    "transfers": Option(
        phrase("Resources can be transferred"),
        {
            "any": phrase("to any army that can use them"),
            "same-size-or-smaller": phrase("to an army of the same size or smaller"),
        },
        in_battle=False,
    ),
}


def option_words(name: str, value: object) -> Text:
    choice = next(words for each, words in OPTIONS[name].choices.items() if str(each) == str(value))
    return phrase("{rule}: {choice}", rule=OPTIONS[name].label, choice=choice)


def house_differences() -> list[tuple[Text, Text, Text]]:
    """List each rule that the house rules change: its name, what the book says, and what they say."""
    return [
        (option.label, option.choices[getattr(BOOK, name)], option.choices[getattr(HOUSE_RULES, name)])
        for name, option in OPTIONS.items()
        if getattr(BOOK, name) != getattr(HOUSE_RULES, name)
    ]
