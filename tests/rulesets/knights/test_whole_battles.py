"""Files, and random battles from start to end."""

import json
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
from rulesets.core.visibility import GM, Viewer
from rulesets.knights.ruleset import KNIGHTS
from rulesets.knights.sheets import STOCK_FOES
from rulesets.knights.state import Battle
from rulesets.registry import play_file
from tests.rulesets.knights.field import Field


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"length": 13}, "Rounds must be from 0 to 12"),
        ({"fighters": (50, 50)}, "it is a skirmish, whose rounds must be from 1 to 5"),
        ({"ranks": "dragon"}, "dragon"),
        ({"a": {"armor": "mithril"}}, "A: .*mithril"),
        ({"a": {"unit": 2}}, "unit-2"),
        ({"tables": {"event.3.modifer": 1}}, "event.3.modifer"),
        ({"units": [{"leader": {"knight": "B"}}]}, "must ride in it"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause(fields, reason):
    with pytest.raises(Refusal, match=reason):
        Field(**fields)


def test_the_example_finishes():
    battle = play_file((Path(__file__).parents[3] / "examples" / "knights.json").read_bytes()).state
    assert (battle.stage, battle.winner) == ("over", "earl")


def random_battle(random):
    def knight(name):
        sheet = {"horse": random.choice([0, 6, 6]), "battle": random.randint(5, 25), "unit": random.randint(1, 2)}
        return sheet | {"name": name, "passions": {"Love": 12}, "armor": random.choice(["leather", "plate", 30])}

    small = random.random() < 0.2
    return Field(
        fighters=(60, 60) if small else (random.randint(300, 9000), random.randint(300, 9000)),
        ranks=random.choice(list(STOCK_FOES)),
        length=random.randint(1, 5) if small else random.randint(0, 12),
        a=knight("A") | {"unit": 1},
        others=[knight(name) for name in "BCD"[: random.randint(0, 3)]],
        units=[{"leader": {"knight": "A"}, "followers": 20}, {"followers": 9, "battalion": random.randint(1, 2)}],
        tables={"rule.units-flee.on": random.randint(0, 1)},
    ).battle


@settings(derandomize=True, database=None, deadline=None, max_examples=60)
@given(st.integers(0, 10**9))
def test_any_choices_lead_to_the_end_and_can_be_stored_shown_and_written(seed):
    random, steps, turns = Random(seed), [], {}
    battle = start = random_battle(random)
    while pending := KNIGHTS.pending(battle):
        assert len(steps) < 300
        answers = {
            decision.force: {each.field: random.choice(each.choices).value for each in decision.questions}
            for decision in pending.decisions
        }
        command, rolled = KNIGHTS.command(battle, answers), turns.setdefault(pending.turn, [])
        dice = Dice(random=random).after(rolled)
        after, events = KNIGHTS.apply(battle, command, dice)
        rolled += dice.used
        steps.append(Played(pending.turn, pending.title, command, after, events, dice.used))
        battle = after
        assert msgspec.json.decode(msgspec.json.encode(battle), type=Battle) == battle
        assert len(narrate(events, KNIGHTS.wordings, KNIGHTS.glossary(battle, GM), GM)) == len(events)
        assert "B" not in KNIGHTS.vitals(battle, Viewer(forces=frozenset("A")))
        assert KNIGHTS.view(battle, GM).bands
    assert KNIGHTS.outcome(battle)
    assert play_file(json.dumps(KNIGHTS.write(start, steps)).encode()).state == battle
