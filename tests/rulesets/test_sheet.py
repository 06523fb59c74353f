import pytest

from rulesets.core.text import Refusal
from rulesets.kingdom.army import ratings, sheet
from rulesets.kingdom.army.army import Commander
from rulesets.kingdom.options import BOOK, HOUSE_RULES
from rulesets.kingdom.ruleset import KINGDOM
from tests.rulesets.table import fight, having, melee


def figures(*rounds, **fields):
    reported = KINGDOM.report(fight(fields, None, *rounds).battle)["armies"]["A"]
    return tuple(reported[name] for name in ("acr", "hp_max", "dv", "om", "consumption", "xp"))


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"size": "huge", "cr": "1/3"}, ("3", 16, 13, 3, 1, 800)),
        ({"size": "colossal", "cr": "1"}, ("9", 49, 19, 9, 4, 6400)),
        ({"size": "small", "cr": "1", "hit_die": 6}, ("1/3", 1, 10, 0, 1, 135)),
        ({"cr": "1", "mount_cr": "4", "resources": ["mounts"]}, ("4", 22, 16, 6, 3, 1200)),
        (
            {"size": "huge", "cr": "2", "resources": ["magic-armor", "siege-engines:2", "healing-potions"]},
            ("6", 33, 18, 8, 3 + 8 + 6, 2400),
        ),
        ({"size": "fine", "cr": "10", "resources": ["magic-weapons"]}, ("2", 11, 12, 4, 2, 600)),
        (having("undead", "spellcasting:2", "rage", "inspire-courage"), ("6", 33, 20, 8, 3, 2400)),
        ({"cr": None, "hit_die": None, "acr": "1/2", "hp_max": 7}, ("1/2", 7, 10, 0, 1, 200)),
    ],
)
def test_figures_follow_from_size_cr_and_gear(fields, expected):
    assert figures(**fields) == expected


def test_a_typed_total_wins_and_a_later_purchase_still_adds_to_it():
    typed = {"dv": 20, "resources": ["improved-armor"]}
    purchase = {"do": "adjust", "army": "A", "resources": ["improved-armor", "mounts"]}
    assert figures(**typed)[2] == 20
    assert figures(melee(gm=[purchase]), **typed)[2] == 22


def test_below_one_eighth_is_no_army():
    assert figures(size="fine", cr="4")[0] == "1/8"
    with pytest.raises(Refusal, match="below 1/8"):
        figures(size="fine", cr="3")


@pytest.mark.parametrize("typed", ["½", "0.5", "0,5", "1 / 2"])
def test_a_half_is_read_however_it_is_typed(typed):
    assert ratings.normalize(typed) == "1/2"


@pytest.mark.parametrize(
    ("role", "options", "cap", "bonus"), [(None, BOOK, 2, 1), ("ruler", HOUSE_RULES, 3, 1), ("ruler", BOOK, 2, 2)]
)
def test_a_kingdom_leader_follows_the_house_rules(role, options, cap, bonus):
    commander = Commander("Aude", level=12, ranks=5, role=role)
    assert (commander.boon_cap(options), commander.training_bonus(options)) == (cap, bonus)


@pytest.mark.parametrize(
    ("before", "after"), [((11, 22, 44), 22), ((1, 100, 10), 1), ((0, 10, 20), 0), ((22, 22, 5), 5)]
)
def test_wounds_keep_their_percentage(before, after):
    assert sheet.same_wounds(*before) == after
