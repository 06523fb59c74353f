import json
from collections import Counter
from pathlib import Path
from random import Random

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulesets.core.dice import Dice
from rulesets.core.events import narrate
from rulesets.core.interface import Played
from rulesets.core.text import Refusal
from rulesets.core.visibility import GM, ORDERS, SecretTag, Viewer
from rulesets.divisions.ruleset import DIVISIONS
from rulesets.divisions.state import Battle
from rulesets.divisions.tables import EXPERIENCE, KINDS
from rulesets.registry import play_file
from tests.rulesets.divisions.field import DEPLOY, STAND, battle, dice, division, fight, move

VETERANS = [division("Foot", experience="veteran"), division("Horse", 1500, kind="cavalry")]
MILITIA = [division(name, experience="militia") for name in "XYZ"]
EXAMPLE = {"sectors": 1, "generals": [{"name": "General", "bonus": 1}]}
ALL_IN = move(**dict.fromkeys(["Foot", "Horse", *"XYZ"], "center-front"))
THREE = [[division(name) for name in names] for names in ("ABC", "XYZ")]


def figures(state, name):
    return [getattr(each, name) for each in state.divisions]


def test_example_3_the_pools_and_what_a_margin_of_12_costs():
    before = battle(VETERANS, MILITIA, ALL_IN, STAND, **EXAMPLE)
    assert (dice(before), dice(before, "Red")) == (13, 10)
    after = battle(VETERANS, MILITIA, ALL_IN, STAND, fight(center=(45, 33)), **EXAMPLE)
    assert figures(after, "morale") == [10, 9, 2, 2, 2]
    assert [after.status(each) for each in after.divisions] == ["steady"] * 2 + ["shaken"] * 3


def test_example_4_losses_and_pursuit():
    pursuit = {"do": "pursue", "dice": {"Blue": {"pursuit": [2 + 4 + 6]}}}
    ended = battle(VETERANS, MILITIA, ALL_IN, STAND, fight(center=(45, 33)), pursuit, **EXAMPLE)
    assert (ended.winner, ended.stage) == ("Blue", "over")
    assert (figures(ended, "lost"), figures(ended, "captured")) == ([120, 30, 480, 480, 480], [0, 0, 200, 200, 200])


def test_example_5_rain_lets_the_militia_stand():
    wet = battle(VETERANS, MILITIA, ALL_IN, STAND, fight(center=(45, 33)), rain=True, **EXAMPLE)
    assert (figures(wet, "morale")[2:], figures(wet, "fatigue"), wet.round) == ([3, 3, 3], [4] * 5, 2)


def test_trained_troops_usually_beat_twice_their_number_of_militia():
    start = battle(THREE[0], [division(name, experience="militia") for name in "UVWXYZ"])
    random = Random(1809)
    ends = [list(DIVISIONS.play_out(start, lambda turn: Dice(random=random)))[-1].state for _battle in range(300)]
    assert 0.88 < Counter(end.winner for end in ends)["Blue"] / len(ends) < 0.99


@pytest.mark.parametrize(
    ("blue", "fields", "expected"),
    [
        ([division("A", 8999)], {}, 10),
        ([division("A", 9000)], {}, 11),
        ([division("A", 12000)], {}, 12),
        ([division("A", 18000)], {}, 13),
        ([division("A", 9000, fatigue=10)], {}, 10),
        ([division("A", fatigue=20)], {}, 9),
        ([division("A", fatigue=30)], {}, 7),
        ([division("A", fatigue=40, experience="militia")], {}, 1),
        ([division("A", morale=2)], {}, 9),
        ([division("A", 3000, experience="veteran"), division("B", 3000)], {}, 11),
        ([division("A", 3000, experience="conscript"), division("B", 3000)], {}, 9),
        ([division("A"), division("B", 500, kind="cavalry")], {}, 11),
        ([division("A"), division("B", 500, kind="cavalry", morale=2)], {}, 10),
        ([division("A"), *(division(name, 12, kind="artillery") for name in "BCD")], {}, 12),
        ([division("A")], {"defender": "Blue", "ground": {"center": "wood"}}, 11),
        ([division("A")], {"defender": "Blue", "ground": {"center": "river"}}, 12),
        ([division("A")], {"defender": "Red", "ground": {"center": "river"}}, 10),
        ([division(name, 2000) for name in "ABC"], {"strategy": 2}, 9),
        ([division(name, 1500) for name in "ABCD"], {"strategy": 2}, 8),
        ([division("A")], {"tables": {"pool.base.dice": 7}}, 7),
    ],
)
def test_a_pool(blue, fields, expected):
    fronts = {each["name"]: "center-front" for each in blue if each.get("kind") != "artillery"}
    assert dice(battle(blue, [division("X")], move(**fronts), **fields)) == expected


@pytest.mark.parametrize(("margin", "left"), [(0, 9), (1, 8), (4, 8), (5, 7), (9, 7), (10, 6), (14, 6), (15, 5)])
def test_what_a_margin_costs(margin, left):
    fought = battle([division("A")], [division("X")], DEPLOY, STAND, fight(center=(30 + margin, 30)))
    assert figures(fought, "morale") == [9, left]


@pytest.mark.parametrize(("fatigue", "morale"), [(19, 8), (20, 7)])
def test_troops_who_are_fresh_enough_hearten_a_front(fatigue, morale):
    blue = [division("A", morale=7), division("B", fatigue=fatigue)]
    relieved = battle(blue, [division("X")], move(B="center-reserve"), move(B="center-front"))
    assert relieved.division("A").morale == morale


def test_a_latecomer_joins_a_reserve_in_its_round():
    blue, tie = [division("A"), division("B", arrives=2)], fight(center=(30, 30))
    assert battle(blue, [division("X")], DEPLOY, STAND).division("B").place == "coming"
    assert battle(blue, [division("X")], DEPLOY, STAND, tie, STAND).division("B").place == "center-reserve"


def test_night_is_a_draw_and_a_rout_costs_more():
    assert battle(*THREE, DEPLOY, STAND, fight(left=(30, 30), center=(30, 30), right=(30, 30)), length=1).winner is None
    routed = battle([division("A")], [division("X", morale=3)], DEPLOY, STAND, fight(center=(50, 20)))
    assert (routed.winner, routed.division("X").lost) == ("Blue", 6000 * (3 * 2 + 5) // 100)


def test_a_side_that_retreats_can_be_pursued_up_to_a_quarter_of_its_men():
    blue, steps = [division("A", 5000, kind="cavalry")], (DEPLOY, {"do": "move", "retreat": ["Red"]})
    ended = battle(blue, [division("X", 2000)], *steps, {"do": "pursue", "dice": {"Blue": {"pursuit": [40]}}})
    assert ended.division("X").captured == 500


@pytest.mark.parametrize(
    ("blue", "steps", "reason"),
    [
        (THREE[0], [move(A="left-front", B="left-front", C="right-front")], "Center: the front needs at least one"),
        (
            [division(name) for name in "ABCDEFG"],
            [move(**dict.fromkeys("ABCDE", "left-front"), F="center-front", G="right-front")],
            "4 divisions at most",
        ),
        ([*THREE[0], division("D", 8, kind="artillery")], [move(D="left-front")], "Artillery stays in reserve"),
        ([*THREE[0], division("D")], [move(D="left-reserve"), move(D="right-reserve")], "one step a round"),
        (THREE[0], [DEPLOY, STAND, fight(center=(61, 30))], "The total of 10d6 must be from 10 to 60"),
        ([division("A", 8, kind="artillery")], [], "needs a division of infantry or cavalry"),
    ],
)
def test_what_is_illegal_is_refused_with_its_rule(blue, steps, reason):
    with pytest.raises(Refusal, match=reason):
        battle(blue, THREE[1], *steps)


def test_the_enemy_sees_no_deployment_and_afterwards_only_the_fronts():
    red = Viewer(
        forces=frozenset({"Red", *"XYZ"}), revealed=frozenset({*map(SecretTag, "ABCD"), SecretTag("Red", ORDERS)})
    )

    def seen(state):
        wings = [wing for sector in DIVISIONS.view(state, red).sectors for wing in sector.wings]
        return {token.name for wing in wings for token in (*wing.front, *wing.reserve)} & set("ABCD")

    blue = [*THREE[0], division("D")]
    assert (seen(battle(blue, THREE[1])), seen(battle(blue, THREE[1], move(D="left-reserve")))) == (set(), set("ABC"))


def test_the_example_finishes():
    ended = play_file((Path(__file__).parents[3] / "examples" / "divisions.json").read_bytes(), to_end=True).state
    assert (ended.stage, ended.winner) == ("over", "France")


@settings(derandomize=True, database=None, deadline=None, max_examples=50)
@given(st.integers(0, 10**9))
def test_any_legal_choices_lead_to_the_end_and_can_be_stored_shown_and_written(seed):
    random, steps, turns = Random(seed), [], {}

    def army(names):
        def one(name):
            kind = random.choice(list(KINDS))
            figures = {"experience": random.choice(list(EXPERIENCE)), "fatigue": random.randint(0, 35)}
            return division(name, random.randint(1, 900), kind=kind, arrives=random.choice([0, 0, 2]), **figures)

        return [division(names[0]), *map(one, names[1 : random.randint(1, 8)])]

    state = start = battle(army("ABCDEFGH"), army("STUVWXYZ"), rain=random.random() < 0.3)
    while pending := DIVISIONS.pending(state):
        assert len(steps) < 20
        answers = {
            each.force: {question.field: random.choice(question.choices).value for question in each.questions}
            for each in pending.decisions
            if random.random() < 0.3
        }
        command = DIVISIONS.command(state, answers if DIVISIONS.allows(state, answers) else {})
        bag = Dice(random=random).after(turns.setdefault(pending.turn, []))
        state, events = DIVISIONS.apply(state, command, bag)
        turns[pending.turn] += bag.used
        steps.append(Played(pending.turn, pending.title, command, state, events, bag.used))
        assert msgspec.json.decode(msgspec.json.encode(state), type=Battle) == state
        assert len(narrate(events, DIVISIONS.wordings, DIVISIONS.glossary(state, GM), GM)) == len(events)
        assert DIVISIONS.view(state, GM).sectors
    assert all(each.lost + each.captured <= each.men and each.morale >= 0 for each in state.divisions)
    assert play_file(json.dumps(DIVISIONS.write(start, steps)).encode()).state == state
