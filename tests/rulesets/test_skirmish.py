"""The defender stands in the middle of the board, which these tests call (0, 0), and faces east with Dodge 70."""

import json
from random import Random

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulesets.core import hexes
from rulesets.core.dice import Dice
from rulesets.core.events import narrate
from rulesets.core.hexes import ORIGIN, Hex
from rulesets.core.text import ENGLISH, Refusal
from rulesets.core.visibility import GM, SecretTag, Viewer
from rulesets.registry import play_file
from rulesets.skirmish import sight
from rulesets.skirmish.commands import Attack, Move
from rulesets.skirmish.ruleset import SKIRMISH
from rulesets.skirmish.state import Battle

MIDDLE = hexes.at(6, 6)
SWORD, POLEARM = {"name": "Sword", "damage": "1d8+1", "reach": 1}, {"name": "Pike", "damage": "1d6", "reach": 2}
BOW = {"name": "Bow", "damage": "1d6", "range": 5}


def at(q, r):
    return MIDDLE.plus(Hex(q, r)).label


def character(name, side, place, facing=0, **more):
    plain = {"hp_max": 20, "movement": 4, "attack": 60, "weapons": [SWORD]}
    return {"name": name, "side": side, "at": at(*place), "facing": facing, **plain, **more}


def play(place, *steps, attacker=None, defender=None, others=(), **fields):
    """A stands at `place`, looks at D, and goes first."""
    facing = hexes.facing_toward(Hex(*place), ORIGIN)
    cast = [
        character("A", "a", place, **{"facing": facing, "initiative": 50, **(attacker or {})}),
        character("D", "d", (0, 0), **{"dodge": 70, "initiative": 25, **(defender or {})}),
        *others,
    ]
    file = {"format": 1, "ruleset": "skirmish", "seed": 1, "characters": cast, "steps": [{"do": "begin"}, *steps]}
    return play_file(json.dumps(file | fields).encode()).state


def attack(roll=1, defense=100, damage=4, **more):
    dice = {"A": {"attack": [roll], "damage": [damage]}, "D": {"defense": [defense]}}
    return {"do": "attack", "target": "D", "dice": dice, **more}


def move(q, r, **more):
    return {"do": "move", "to": at(q, r), **more}


def exchange(place, **fields):
    battle = play(place, attacker={"weapons": [BOW]}, **fields)
    aimed = sight.aim(battle, *battle.characters, None)
    return aimed.arc, aimed.defense.value


@pytest.mark.parametrize(("defense", "hp"), [(70, 20), (71, 15)])
def test_from_the_field_of_vision_the_whole_score_counts(defense, hp):
    assert play((1, -1), attack(defense=defense)).by_key("D").hp == hp


@pytest.mark.parametrize(
    ("place", "options", "left"),
    [
        ((1, -2), {}, ("left", 20)),
        ((1, -2), {"blind_spot": "narrow"}, ("left", 20)),
        ((1, -2), {"periphery": "halve"}, ("left", 35)),
        ((1, -2), {"periphery_penalty": 90}, ("left", 0)),
        ((-1, 2), {}, ("right", 20)),
        ((0, -1), {}, ("blind", 0)),
        ((0, -1), {"blind_spot": "narrow"}, ("left", 20)),
        ((-1, 0), {}, ("blind", 0)),
        ((-1, 0), {"blind_spot": "narrow"}, ("blind", 0)),
    ],
)
def test_the_arc_and_the_defense_that_is_left(place, options, left):
    assert exchange(place, options=options) == left


def test_a_turn_brings_the_attacker_into_vision_and_the_better_defense_is_used():
    assert exchange((1, -2), defender={"facing": 5, "block": 80}) == ("vision", 80)


@pytest.mark.parametrize(("roll", "armor", "hp"), [(60, 0, 15), (61, 0, 20), (60, 2, 17), (60, 9, 20)])
def test_a_hit_is_at_or_under_attack_and_armor_comes_off(roll, armor, hp):
    assert play((-1, 0), attack(roll, defense=1), defender={"armor": armor}).by_key("D").hp == hp


def controlled(*weapons, **fields):
    battle = play((5, 0), defender={"weapons": weapons}, **fields)
    return {place.minus(MIDDLE) for place in sight.zone_of_control(battle, battle.by_key("D"))}


def test_zones_of_control():
    assert controlled(POLEARM) == {(1, -1), (1, 0), (0, 1), (2, -2), (2, -1), (2, 0), (1, 1), (0, 2)}
    assert [len(controlled(each)) for each in (SWORD, POLEARM | {"reach": 3}, BOW)] == [3, 15, 0]
    assert len(controlled(POLEARM, options={"hex_meters": 2})) == 3
    assert controlled(POLEARM) - controlled(POLEARM, board={"blocked": [at(1, 0)]}) == {(1, 0), (2, 0)}


PIKEMAN = {"defender": {"weapons": [POLEARM]}}
STRIKES = {"do": "opportunity", "dice": {"D": {"attack": [1], "damage": [6]}}}


def test_leaving_a_zone_of_control_offers_an_attack_once_a_round():
    offered = play((2, 0), move(3, 0), **PIKEMAN)
    assert (
        offered.stage,
        offered.by_key("A").at.label,
        [each.force for each in SKIRMISH.pending(offered).decisions],
    ) == ("opportunity", at(2, 0), ["D"])
    again = play((2, 0), move(3, 0), STRIKES, move(2, 0), move(3, 0), **PIKEMAN)
    assert (again.stage, again.by_key("A").hp, again.movement) == ("turn", 14, 1)
    next_round = [{"do": "end-turn"}] * 2
    assert play((2, 0), move(1, 0), STRIKES, *next_round, move(2, 0), **PIKEMAN).stage == "opportunity"


def test_entering_or_turning_offers_nothing_and_an_offer_can_be_passed():
    assert play((3, 0), move(2, 0), {"do": "reorient", "facing": 1}, **PIKEMAN).movement == 2
    passed = play((1, 0), move(4, 0, facing=2), {"do": "opportunity", "strike": False}, **PIKEMAN)
    assert (passed.stage, passed.by_key("A").at.label, passed.by_key("A").facing) == ("turn", at(4, 0), 2)


def test_one_who_is_struck_down_goes_no_farther_and_loses_the_turn():
    battle = play((2, 0), move(4, 0), STRIKES, attacker={"hp": 6}, others=[character("B", "a", (5, 1))], **PIKEMAN)
    assert (battle.by_key("A").at.label, battle.by_key("A").hp, battle.active.key) == (at(2, 0), 0, "D")


def test_of_two_ways_as_short_it_takes_the_one_that_offers_nothing():
    for start, end in (((2, -2), (2, 1)), ((2, 1), (2, -2)), ((1, -2), (2, -1)), ((2, -1), (1, -2))):
        assert play(start, move(*end)).stage == "turn"


WALL = {"board": {"blocked": [at(2, 0)]}}


@pytest.mark.parametrize(
    ("steps", "fields", "reason"),
    [
        ([move(8, 0)], {}, "too far for this turn. Its cost in movement points is 5, with 4 left"),
        ([move(2, 0)], WALL, "is blocked: nobody can stand there"),
        ([move(0, 0)], {}, "is taken: a hex holds one character"),
        ([move(40, 0)], {}, "is not on the board"),
        ([move(4, 0, facing=6)], {}, "Facing must be from 0 to 5"),
        (
            [move(5, 0)],
            {"board": {"blocked": [MIDDLE.plus(each).label for each in Hex(5, 0).neighbors()]}},
            "no way to",
        ),
        ([move(7, 0), {"do": "reorient", "facing": 2}], {}, "Turning takes movement points"),
        ([attack()], {}, "within reach or range. It is 3 hexes away, and the limit is 1"),
        ([attack()], {"attacker": {"weapons": [BOW], "facing": 0}}, "attacker’s field of vision"),
        ([attack()], {"attacker": {"weapons": [BOW]}, **WALL}, "stops sight"),
        ([attack(), attack()], {"attacker": {"weapons": [BOW]}}, "Step 3: A has no attack left"),
        ([attack(target="A")], {}, "Only an enemy who is still standing"),
        ([attack(101)], {"attacker": {"weapons": [BOW]}}, "A d100 shows 1 to 100"),
        ([], {"attacker": {"weapons": [SWORD | {"damage": "much"}]}}, "A: Sword: “much” is not damage dice"),
        ([], {"others": [character("B", "A ", (4, 0))]}, "The sides “a” and “A ” are too alike"),
        ([], {"board": {"width": 51}}, "Width must be from 3 to 50"),
    ],
)
def test_what_the_rules_forbid_is_refused_with_the_rule(steps, fields, reason):
    with pytest.raises(Refusal, match=reason):
        play((3, 0), *steps, **fields)


def said(plan):
    return " ".join(map(ENGLISH.translate, (plan.button, *plan.lines, *plan.warnings)))


def test_a_plan_tells_only_what_its_reader_may_know():
    battle = play((1, -2), attacker={"weapons": [BOW]}, **PIKEMAN)
    glimpse, blind = Viewer(forces=frozenset("A"), revealed=frozenset([SecretTag("D")])), Viewer(forces=frozenset("A"))
    shot, walk = SKIRMISH.rehearse(battle, Attack("D")), SKIRMISH.rehearse(battle, Move(at(1, 0)))
    assert "left periphery. Defense left: 20 (+70 Dodge, −50 left periphery)" in said(SKIRMISH.view(shot, GM).plan)
    assert said(SKIRMISH.view(shot, glimpse).plan).endswith(
        "left periphery. An attack from there is harder to dodge or block."
    )
    assert "Cost: 2 of 4" in said(SKIRMISH.view(walk, glimpse).plan)
    assert ["offers D an" in said(SKIRMISH.view(walk, viewer).plan) for viewer in (glimpse, blind)] == [True, False]


def test_a_fight_that_nobody_can_win_is_a_stalemate():
    *_, last = SKIRMISH.play_out(play((1, 0), attacker={"armor": 99}, defender={"armor": 99}), lambda _turn: Dice())
    assert (last.state.round, last.state.winner, last.events[0].kind) == (101, None, "stalemate")


@settings(derandomize=True, database=None, deadline=None, max_examples=20)
@given(st.integers(0, 10**9))
def test_any_fight_runs_to_its_end_and_can_be_stored_shown_and_written(seed):
    random = Random(seed)
    cast = [
        character(
            str(number), "abc"[number % 3], (0, 0), weapons=random.sample([SWORD, POLEARM, BOW], random.randint(1, 2))
        )
        | {"at": "", "dodge": random.randint(0, 60), "hp_max": 6, "movement": random.randint(1, 6)}
        for number in range(random.randint(2, 6))
    ]
    board = {
        "width": 9,
        "height": 7,
        "blocked": [each.label for each in random.sample(list(hexes.HexGrid(9, 7).hexes()), 6)],
    }
    options = {"blind_spot": random.choice(["mirror", "narrow"]), "attacks": random.randint(1, 2)}
    start = SKIRMISH.read(
        {"format": 1, "ruleset": "skirmish", "characters": cast, "board": board, "options": options}
    ).start
    steps = list(SKIRMISH.play_out(start, lambda _turn: Dice(random=random)))
    for step in steps[:40]:
        battle = step.state
        assert len({each.at for each in battle.standing} - battle.blocked) == len(battle.standing)
        assert (battle.movement >= 0, msgspec.json.decode(msgspec.json.encode(battle), type=Battle)) == (True, battle)
        assert len(narrate(step.events, SKIRMISH.wordings, SKIRMISH.glossary(battle, GM), GM)) == len(step.events)
        assert SKIRMISH.view(battle, GM).tokens
    assert play_file(json.dumps(SKIRMISH.write(start, steps)).encode()).state == steps[-1].state
