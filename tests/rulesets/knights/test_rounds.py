"""Tactics, the charge, and the steps of a melee round."""

import pytest

from rulesets.core.text import Refusal
from rulesets.knights import bands
from rulesets.knights.state import Losses, Officer
from tests.rulesets.knights.field import MISSES, Field, choosing


@pytest.mark.parametrize(("face", "modifier"), [(18, 5), (17, 0), (19, -5), (20, -10)])
def test_a_commanders_roll_goes_to_the_charge_and_to_a_skirmishs_first_round(face, modifier):
    dice = {"own": {"battle": [face]}}
    assert Field().act(dice=dice).act().scores[0] == 18 + modifier
    assert Field("charge").act(dice=dice).scores[1] == 23 + modifier
    skirmish = Field(fighters=(100, 100), length=2, a={"horse": 0}).act(dice=dice)
    assert [skirmish.act(**MISSES).scores[0] for _round in range(2)] == [15 + modifier, 15]


@pytest.mark.parametrize(
    ("fighters", "homeland", "scores"),
    [
        ((1999, 1000), "", [18, 18]),
        ((2000, 1000), "", [23, 13]),
        ((1000, 5000), "", [8, 28]),
        ((1000, 1000), "own", [28, 8]),
        ((2000, 1000), "enemy", [13, 23]),
    ],
)
def test_tactics(fighters, homeland, scores):
    assert Field(fighters=fighters, homeland=homeland).act().scores == scores


@pytest.mark.parametrize(
    ("ranks", "scores"),
    [("spearman", [23, 10]), ("great-spearman", [13, 17]), ("ordinary-knight", [13, 14]), ("archer", [15, 14, 23, 9])],
)
def test_the_charge_against_each_kind_of_foe(ranks, scores):
    assert Field("charge", ranks=ranks).act().scores[1 + (ranks == "ordinary-knight") :] == scores


@pytest.mark.parametrize(("odd", "last", "breaks"), [(0, 1, True), (0, 2, False), (1, 1, False), (1, 2, True)])
def test_a_lance_breaks_on_even_damage_or_by_a_setting_on_odd(odd, last, breaks):
    field = Field("charge", tables={"rule.odd-lance.on": odd}).act(attack=[5], foe=[19], damage=[1] * 5 + [last])
    assert field.a.has_lance != breaks


def test_a_knight_who_stays_out_of_the_charge_is_at_the_rear():
    field = Field("charge").act("stay-back").act()
    assert (field.a.results, field.deeds[:2]) == (["rear"], ["return", "rest"])


@pytest.mark.parametrize(
    ("faces", "row", "modifier"),
    [
        ("111", "3", -15),
        ("112", "4", -10),
        ("113", "5", -10),
        ("222", "2-2-2", -5),
        ("123", "6", -5),
        ("124", "7", -5),
        ("125", "8", -5),
        ("333", "9-12", 0),
        ("444", "9-12", 0),
        ("445", "13", 5),
        ("446", "14", 5),
        ("456", "15", 5),
        ("555", "5-5-5", 5),
        ("466", "16", 10),
        ("566", "17", 10),
        ("666", "18", 15),
    ],
)
def test_events(faces, row, modifier):
    field = Field("event").act(event=map(int, faces))
    assert (field.band.event, bands.event_modifier(field.battle, field.band).amount) == (row, modifier)


def test_an_events_modifier_goes_to_the_battle_weapon_and_fate_rolls():
    field = Field("event", a={"horse": 0}).act(event=[4, 4, 5])
    assert [field.act().scores[0] for _step in range(3)] == [15, 20, 15]


@pytest.mark.parametrize("face", [1, 2, 5, 6])
def test_a_lone_knight_rolls_a_battalions_event_again_and_battle_at_minus_10(face):
    field = Field("event")
    field.band.lone = True
    assert (field.act(event=[face] * 3 + [3, 3, 4]).band.event, field.act().scores) == ("9-12", [0])


@pytest.mark.parametrize(("bonus", "faces", "row"), [(5, [2, 2, 2], "9-12"), (15, [3, 3, 3], "18")])
def test_a_modified_event_has_no_triples_and_stops_at_18(bonus, faces, row):
    field = Field("event")
    field.band.next_event = bonus
    assert field.act(event=faces).band.event == row


RIDERS_ON_FOOT = {"ranks": "ordinary-knight", "a": {"horse": 0}}
FREE = ["engage", "stay-out", "withdraw"]


@pytest.mark.parametrize(
    ("freedom", "fields", "deeds"),
    [
        ("critical", {}, [*FREE, "seek", "rally", "loot"]),
        ("success", {}, [*FREE, "rally", "loot"]),
        ("failure", {}, ["fight"]),
        ("fumble", {"alone": True}, ["fight", "flee", "surrender"]),
        ("failure", {"tables": {"rule.units-flee.on": 1}}, ["fight", "flee", "surrender"]),
        ("failure", RIDERS_ON_FOOT | {"alone": True}, ["fight", "surrender"]),
        ("critical", RIDERS_ON_FOOT, ["engage", "withdraw"]),
        ("rout", {}, ["escape", "run", "stand"]),
        ("pursuit", {}, ["pursuit", "hold"]),
        ("pursuit", RIDERS_ON_FOOT, ["hold"]),
    ],
)
def test_a_knight_is_offered_what_the_state_allows(freedom, fields, deeds):
    assert [each for each in choosing(freedom, **fields).deeds if ":" not in each] == deeds


def test_on_foot_against_riders_a_success_frees_only_from_an_event_of_9():
    field = choosing("success", **RIDERS_ON_FOOT)
    assert field.deeds[0] == "engage"
    field.band.event_roll = 8
    assert field.deeds == ["fight"]


def test_an_engaged_knight_cannot_escape_a_rout():
    field = choosing("rout")
    field.a.engaged = True
    assert field.deeds == ["run", "stand"]
    with pytest.raises(Refusal, match="escape"):
        field.act("escape")


@pytest.mark.parametrize(("freedom", "score"), [("critical", 23), ("success", 20), ("failure", 20), ("fumble", 15)])
def test_a_critical_battle_roll_gives_a_charge_and_a_fumble_minus_5(freedom, score):
    assert choosing(freedom).act().scores[0] == score


def test_those_rallied_by_a_success_come_next_round_and_a_lone_knight_leads_the_round_after():
    field = choosing("success", alone=True)
    field.act("rally", number=[1, 1, 2, 2], battle=[2])
    assert (field.battle.round, field.band.followers, field.band.lone) == (3, 7, True)
    assert not field.act(event=[3, 3, 4]).act().act().band.lone


def test_a_fumbled_rally_loses_the_unit():
    assert choosing("success").act("rally", battle=[20], number=[1, 1, 3, 4]).band.leader == Officer(battle=15)


@pytest.mark.parametrize(("face", "score"), [(1, 17), (5, 17), (6, 20), (10, 20), (11, 23), (15, 23)])
def test_a_special_event_with_a_plain_foe(face, score):
    assert choosing("critical").act("seek", special=[face]).scores[0] == score


@pytest.mark.parametrize(
    ("face", "foes", "feats", "bonus"), [(16, 1, 250, 5), (18, 1, 250, 5), (19, 2, 100, 10), (20, 3, 200, 15)]
)
def test_a_long_fight_counts_as_one_poor_round_and_its_foes(face, foes, feats, bonus):
    field = choosing("critical", a={"weapon": 40, "damage": 20}).act("seek", special=[face])
    for _foe in range(foes):
        assert (field.battle.stage, field.deeds) == ("duel", ["fight-on", "break-off"])
        field.act(damage=[6] * 40)
    assert (field.a.feats, field.band.next_event, field.act().a.results) == (feats, bonus, ["long-fight"])


def test_a_long_fight_can_be_broken_off():
    field = choosing("critical").act("seek", special=[20]).act("break-off")
    assert (field.battle.stage, field.a.feats, field.band.next_event) == ("fate", 0, 0)


@pytest.mark.parametrize(
    ("face", "engaged", "hp", "weapon"),
    [(11, False, 60, ""), (9, False, 60, ""), (2, False, 52, ""), (15, True, 46, ""), (20, True, 46, "dropped")],
)
def test_fleeing(face, engaged, hp, weapon):
    field = choosing(alone=True, a={"horse": 0, "siz": 30, "con": 30})
    knight = field.act("flee", attack=[face], foe=[5], **{"foe-damage": [6] * 4 * (hp < 60)}).a
    assert (knight.engaged, knight.hp, knight.weapon) == (engaged, hp, weapon)
    assert field.act(event=[3, 3, 4]).act().scores == [5 if face == 11 else 0]


@pytest.mark.parametrize(("deed", "score"), [("escape", 22), ("run", 7)])
def test_leaving_a_rout_on_horseback(deed, score):
    field = choosing("rout").act(deed, attack=[5], foe=[19])
    assert (field.scores[0], field.a.status) == (score, "gone")


@pytest.mark.parametrize(("ranks", "status"), [("poor-knight", "ransomed"), ("axeman", "prisoner")])
def test_surrender(ranks, status):
    assert choosing(alone=True, ranks=ranks).act("surrender").a.status == status


@pytest.mark.parametrize(
    ("face", "losses"), [(10, (0, 0, 0, 20)), (9, (2, 8, 0, 0)), (11, (10, 25, 15, 0)), (20, (50, 0, 25, 0))]
)
def test_the_followers_fate(face, losses):
    field = Field("fate")
    field.band.followers = 100
    assert field.act(fate=[face]).band.losses == Losses(*losses)
