"""House rules. The defaults are the table's own; `BOOK` is the published game."""

from typing import Literal, NamedTuple

from msgspec import Struct

from rulesets.core.text import Text
from rulesets.core.text import phrase as _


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
        _("Strategy"), {True: _("changes OM, DV and damage"), False: _("changes OM and DV only")}
    ),
    "parting_shots": Option(
        _("Parting shots"),
        {
            "adjacent": _("come from enemies in melee with the routed army"),
            "all": _("come from every enemy, in any round"),
        },
    ),
    "failed_withdrawal": Option(
        _("An army that fails to withdraw"),
        {"leaves": _("is attacked, then leaves"), "stays": _("is attacked, and stays if it lost every check")},
    ),
    "leader_boons": Option(
        _("A kingdom leader’s boons"),
        {
            "generous": _("1 + the higher of ranks / 5 and level / 6"),
            "book": _("the highest of 1, ranks / 5 and level / 6"),
        },
    ),
    "leader_morale": Option(
        _("A kingdom leader’s Morale bonus"),
        {"ranks": _("ranks / 5, like any commander"), "book": _("the highest of 1, ranks / 5 and level / 6")},
    ),
    "arrears": Option(
        _("Arrears"),
        {"once": _("cost 2 Morale until they are paid"), "each-period": _("cost 2 Morale for each missed payment")},
        in_battle=False,
    ),
    "mindless_victors": Option(
        _("Mindless victors"),
        {"kill": _("always kill the beaten commander"), "kill-captured": _("kill a commander whom they capture")},
    ),
    "commander_fate": Option(
        _("A beaten commander’s fate"),
        {"everyone": _("is rolled for everyone"), "npcs": _("is chosen by the GM for a player character")},
    ),
    "transfers": Option(
        _("Resources can be transferred"),
        {
            "any": _("to any army that can use them"),
            "same-size-or-smaller": _("to an army of the same size or smaller"),
        },
        in_battle=False,
    ),
}


def option_words(name: str, value: object) -> Text:
    choice = next(words for each, words in OPTIONS[name].choices.items() if str(each) == str(value))
    return _("{rule}: {choice}", rule=OPTIONS[name].label, choice=choice)
