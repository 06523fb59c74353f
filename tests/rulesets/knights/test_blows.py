"""Rolls, wounds and passions."""

import pytest

from rulesets.knights import choices
from rulesets.knights.commands import Act, Order
from rulesets.knights.rolls import graded
from rulesets.knights.sheets import KnightSheet
from tests.rulesets.knights.field import MISSES, Field, choosing


@pytest.mark.parametrize(
    ("skill", "face", "check"),
    [
        (12, 11, ("success", 11)),
        (12, 12, ("critical", 20)),
        (12, 13, ("failure", 0)),
        (19, 20, ("fumble", 0)),
        (20, 20, ("critical", 20)),
        (25, 14, ("success", 19)),
        (25, 15, ("critical", 20)),
        (0, 1, ("failure", 0)),
        (-3, 16, ("failure", 0)),
        (-3, 17, ("fumble", 0)),
    ],
)
def test_a_skill_roll(skill, face, check):
    assert graded(skill, face) == check


def test_figures_from_attributes_round_halves_up():
    sheet = KnightSheet("A", siz=14, strength=13, con=12)
    assert (sheet.hp_max, sheet.damage_dice, sheet.swoons_under) == (26, 5, 7)


@pytest.mark.parametrize(
    ("armor", "points"),
    [("none", 0), ("leather", 4), ("mail", 10), ("reinforced-mail", 12), ("partial-plate", 14), ("plate", 16)],
)
@pytest.mark.parametrize(("face", "shield"), [(19, 0), (1, 6)])
def test_armor_and_a_partial_success(armor, points, face, shield):
    field = choosing(a={"armor": armor, "horse": 0, "siz": 30, "con": 30})
    assert field.act(attack=[face], foe=[5], **{"foe-damage": [6] * 4}).a.hp == 60 - 24 + points + shield


def test_a_tie_lets_a_sword_break_another_weapon_and_a_fumble_drops_it():
    assert "weapon-broken" in choosing().act(attack=[5], foe=[5]).kinds
    assert choosing(a={"horse": 0}).act(attack=[20], foe=[19]).a.weapon == "dropped"
    assert choosing(a={"horse": 0, "sword": False}).act(attack=[20], foe=[19]).a.weapon == "broken"


def test_a_critical_doubles_the_dice_and_twice_siz_unhorses_without_a_roll():
    field = Field("charge", a={"armor": 26}, ranks="ordinary-knight")
    field.act(attack=[19], foe=[14], damage=[5], **{"foe-damage": [3] * 4 + [2] * 8})
    assert (field.a.hp, field.a.mounted) == (28 - 2 - 5, False)
    assert field.act().band.lone


@pytest.mark.parametrize(
    ("hp", "faces", "skill", "status", "daunted", "chirurgery"),
    [
        (28, [3, 3, 3, 4], [], "fighting", False, False),
        (9, [3, 3, 3, 4], [], "unconscious", False, True),
        (28, [6] * 4, [1, 14, 14], "fighting", False, True),
        (28, [6] * 4, [1, 14, 16], "fighting", True, True),
        (14, [6] * 4, [1], "dying", False, True),
    ],
)
def test_wounds(hp, faces, skill, status, daunted, chirurgery):
    knight = choosing(a={"horse": 0, "hp": hp}).act(attack=[19], foe=[5], skill=skill, **{"foe-damage": faces}).a
    assert (knight.status, knight.daunted, knight.chirurgery) == (status, daunted, chirurgery)


@pytest.mark.parametrize(
    ("face", "hp", "chirurgery"), [(10, 25, False), (9, 22, False), (11, 20, False), (20, 18, True)]
)
def test_first_aid(face, hp, chirurgery):
    field = choosing("success", others=[{"name": "B", "hp": 20}])
    field.battle.knight("B").untreated = 1
    field.act(command=Act({"A": Order("aid:B"), "B": Order("stay-out")}), skill=[face], number=[2] * (face != 11))
    assert (field.battle.knight("B").hp, field.battle.knight("B").chirurgery) == (hp, chirurgery)


@pytest.mark.parametrize(("face", "status"), [(9, "unconscious"), (11, "dead")])
def test_a_dying_knight_lives_only_if_healed(face, status):
    field = Field("outcome", others=[{"name": "B"}])
    dying = field.battle.knight("B")
    dying.hp, dying.status, dying.untreated = 0, "dying", 1
    assert field.act(skill=[face]).battle.knight("B").status == status


@pytest.mark.parametrize(("face", "score", "weapon"), [(15, 16, [30]), (14, 15, [25]), (16, 14, [10]), (20, 14, [])])
def test_a_passion(face, score, weapon):
    field = choosing(a={"horse": 0, "passions": {"Love": 15}})
    field.act(command=Act({"A": Order(passion="Love")}), passion=[face])
    assert (field.a.sheet.passions["Love"], field.scores[1:2], field.a.status == "mad") == (score, weapon, not weapon)
    assert choices.passions(field.battle, field.a) == []


def test_the_order_to_charge_reaches_only_the_lance():
    on_foot = Field("charge", a={"horse": 0, "weapon": 12}).act(dice={"own": {"battle": [18]}}, **MISSES)
    assert on_foot.scores[1] == 12
    shot_at = Field("charge", ranks="archer", a={"weapon": 12, "lance": 3})
    assert shot_at.act(dice={"own": {"battle": [18]}}, attack=[19, 19], foe=[19, 19]).scores[1::2] == [12, 3 + 15]


def test_a_fumble_against_arrows_drops_the_sword():
    assert "weapon-dropped" in choosing(ranks="archer").act(attack=[20, 19], foe=[19, 19]).kinds


def test_great_spears_hold_off_a_charge_but_not_a_rider_in_the_melee():
    assert choosing(ranks="great-spearman", a={"weapon": 12}).act(**MISSES).scores == [17, 12]
