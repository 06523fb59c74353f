"""Rout, pursuit, the outcome and Glory."""

import pytest

from rulesets.core.text import Refusal
from rulesets.knights import choices, ending
from rulesets.knights.ruleset import KNIGHTS
from rulesets.knights.sheets import STOCK_FOES
from rulesets.knights.state import Losses
from tests.rulesets.knights.field import Field


@pytest.mark.parametrize(
    ("face", "numbers", "weapon", "followers", "feats"),
    [(10, [], [], 20, 100), (9, [2, 3, 3], [15] * 3, 26, 0), (11, [2], [10] * 2, 0, 0), (20, [6], [5] * 6, 0, 0)],
)
def test_standing_in_a_rout(face, numbers, weapon, followers, feats):
    field = Field("event", a={"horse": 0}).act(event=[1, 1, 1]).act("stand", battle=[face], number=numbers)
    assert (field.scores[1::2], field.band.followers, field.a.feats) == (weapon, followers, feats)
    assert field.battle.own_order[0] == ("steady" if feats else "routed")
    assert field.act().act(event=[3, 3, 4]).act().scores == [10 - 10 * (not feats) - 10 * (not followers)]


@pytest.mark.parametrize(
    ("ranks", "face", "dice", "rounds", "kills", "pounds", "hp"),
    [
        ("spearman", 8, {"number": [3, 4]}, 2, [], 9, 60),
        ("spearman", 7, {"number": [6]}, 1, [6], 0, 60),
        ("spearman", 2, {"number": [3]}, 1, [3], 0, 60),
        ("spearman", 9, {"foe-damage": [6] * 3}, 1, [1], 0, 52),
        ("spearman", 20, {"foe-damage": [6] * 6}, 0, [], 0, 44),
        ("poor-knight", 20, {"foe-damage": [6] * 6}, 0, [], 0, 34),
    ],
)
def test_a_pursuit(ranks, face, dice, rounds, kills, pounds, hp):
    field = Field("event", ranks=ranks, a={"siz": 30, "con": 30}).act(event=[6, 6, 6]).act("pursuit")
    assert field.band.lone
    field.act().act("chase", attack=[face], foe=[5], **dice)
    cut_down = [event.facts["number"].value for event in field.events if event.kind == "cuts-down"]
    assert (len(field.a.results) - 1, cut_down, field.a.pounds, field.a.hp) == (rounds, kills, pounds, hp)
    assert field.battle.stage == "outcome"


@pytest.mark.parametrize(
    ("own", "enemy", "face", "verdict", "fate"),
    [
        ("steady", "steady", 2, "defeat", 13),
        ("steady", "steady", 3, "undecided", 18),
        ("steady", "steady", 18, "undecided", 18),
        ("steady", "steady", 19, "victory", 23),
        ("routed", "steady", 12, "defeat", 13),
        ("routed", "steady", 13, "undecided", 18),
        ("retreated", "steady", 7, "defeat", 13),
        ("retreated", "steady", 8, "undecided", 18),
        ("steady", "retreated", 13, "undecided", 18),
        ("steady", "retreated", 14, "victory", 23),
        ("steady", "routed", 8, "undecided", 18),
        ("steady", "routed", 9, "victory", 23),
    ],
)
def test_the_outcome_and_the_armys_fate(own, enemy, face, verdict, fate):
    field = Field("outcome")
    field.battle.own_order[0], field.battle.enemy_order[0] = own, enemy
    field.act(dice={"own": {"outcome": [face]}})
    assert (field.battle.verdict, field.scores, field.battle.losses) == (verdict, [fate], Losses(20, 80))


@pytest.mark.parametrize(
    ("fighters", "result", "verdict", "glory"),
    [
        ((1000, 1000), "success", "undecided", 15),
        ((2500, 2500), "partial", "undecided", 30),
        ((5000, 5000), "success", "undecided", 45),
        ((5001, 5000), "critical", "undecided", 120),
        ((6000, 6000), "failure", "victory", 60),
        ((6000, 6000), "fumble", "defeat", 15),
        ((6000, 6000), "disengaged", "undecided", 6),
        ((6000, 6000), "rear", "victory", 0),
        ((6000, 12000), "success", "undecided", 60),
        ((6000, 12001), "success", "undecided", 90),
        ((6000, 30000), "success", "undecided", 120),
        ((12001, 6000), "success", "undecided", 45),
        ((30000, 6000), "success", "undecided", 30),
    ],
)
def test_glory(fighters, result, verdict, glory):
    field = Field(fighters=fighters)
    field.battle.verdict, field.a.results = verdict, [result]
    assert ending.glory(field.battle, field.a).total == glory


@pytest.mark.parametrize(
    ("face", "winner", "told"), [(5, "us", "win"), (19, "them", "failure"), (20, "them", "fumble")]
)
def test_a_skirmish_is_decided_by_the_followers_whatever_the_knights_did(face, winner, told):
    field = Field(fighters=(100, 100), length=1).act().act(attack=[5], foe=[19], damage=[6] * 6)
    assert (field.a.feats, KNIGHTS.outcome(field.battle)) == (10, None)
    field.act(dice={"own": {"fate": [face]}})
    assert (field.battle.winner, f"followers-{told}" in field.kinds, field.a.glory) == (winner, True, 10)


def test_the_stock_foes():
    assert [(s.weapon, s.lance, s.damage, s.armor, s.shield, s.horse, s.glory) for _name, s in STOCK_FOES.values()] == [
        (14, 0, 3, 1, False, 0, 5),
        (15, 0, 4, 4, True, 0, 10),
        (17, 0, 5, 4, False, 0, 10),
        (16, 0, 7, 6, False, 0, 25),
        (30, 0, 6, 10, True, 0, 100),
        (11, 10, 3, 6, True, 4, 25),
        (16, 14, 5, 10, True, 6, 50),
        (18, 16, 6, 10, True, 6, 100),
        (21, 19, 6, 12, True, 6, 250),
        (25, 22, 6, 14, True, 7, 500),
    ]


def test_healers_share_the_wounded_between_them():
    field = Field("outcome", a={"first_aid": 5}, others=[{"name": "B", "first_aid": 15}, {"name": "C"}])
    field.battle.knight("C").untreated = 1
    assert field.deeds == ["rest", "aid:C"]
    assert choices.deeds(field.battle, field.battle.knight("B")) == ["aid:C", "rest"]


@pytest.mark.parametrize(
    ("changed", "reason"),
    [
        ({"fate.success.killed": 93}, "more than 100%"),
        ({"special.plain.to": 4}, "less than the row above"),
        ({"outcome.defeat.modifier": 19}, "higher roll than a defeat"),
    ],
)
def test_tables_that_contradict_themselves_are_refused(changed, reason):
    with pytest.raises(Refusal, match=reason):
        Field(tables=changed)
