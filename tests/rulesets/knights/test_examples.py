"""The worked examples of the rules."""

import pytest

from rulesets.knights.state import Army, Losses, Officer
from tests.rulesets.knights.field import MISSES, Field, choosing


def test_example_1_a_charge_at_28_against_10():
    field = Field(fighters=(1000, 2000))
    field.battle.armies = (Army(1000, Officer(battle=18), (Officer(battle=17),) * 3), field.battle.armies[1])
    field.act(dice={"own": {"battle": [13]}})
    assert (field.scores[0], field.battle.tactics["own"]) == (13, 5)
    field.act(dice={"own": {"battle": [18]}}, attack=[7], foe=[9], damage=[4, 4, 4, 4, 3, 3])
    wound = next(event for event in field.events if event.kind == "wounded")
    assert (field.scores, wound.facts["wound"].value, field.a.has_lance) == ([22, 28, 10], 12, False)


def test_example_2_a_major_wound():
    field = choosing(a={"con": 13, "horse": 0}).act(attack=[19], foe=[5], skill=[15, 14], **{"foe-damage": [6] * 4})
    assert (field.a.hp, field.a.fallen, field.a.status, field.a.chirurgery) == (13, True, "unconscious", True)


def test_example_3_a_retreat_and_the_followers():
    field = Field("event", a={"battle": 15}).act(event=[2, 2, 2]).act(battle=[12])
    assert (field.scores, field.deeds) == ([10], ["fight", "withdraw"])
    field.act(**MISSES).act(fate=[14])
    assert (field.band.losses, field.band.followers, field.band.cut_off) == (Losses(2, 5, 3), 10, "retreated")
    assert field.act(event=[3, 3, 4]).act().scores == [10]


def test_example_4_a_rally():
    field = choosing("success", a={"battle": 14, "glory": 4200}).act("rally", number=[3, 4, 2, 3], battle=[11])
    assert (field.scores, field.band.followers) == ([11], 31)


@pytest.mark.parametrize(("post", "glory"), [(None, 405), ("army", 765), ("battalion", 525)])
def test_example_5_glory(post, glory):
    field, knight = Field("outcome", fighters=(4000, 5000)), Officer(knight="A")
    own = Army(4000, knight if post == "army" else Officer(), (knight if post == "battalion" else Officer(),) * 3)
    field.battle.armies, field.battle.round, field.battle.enemy_order[0] = (own, Army(5000)), 4, "routed"
    field.a.results = ["critical", "success", "partial", "failure"]
    assert field.act(dice={"own": {"outcome": [10]}}).a.glory == glory
