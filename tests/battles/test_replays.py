"""Whatever the GM overrides, and wherever a battle is ended, its file plays to the same place."""

import json
from random import Random

import pytest

from rulesets.core.dice import Dice
from rulesets.core.play import End
from rulesets.core.text import Refusal
from rulesets.core.visibility import GM
from rulesets.divisions import commands as divisions
from rulesets.knights import commands as knights
from rulesets.registry import play_file
from rulesets.skirmish import commands as skirmish
from rulesets.zones import commands as zones
from tests.theater.test_divisions import to_the_battle


def overrides(ruleset, state, random):
    match ruleset:
        case "zones":
            unit = random.choice(state.units).key
            return [zones.Adjust(unit, random.randint(0, 6), random.randint(0, 6)), zones.Adjust(unit, routed=True)]
        case "skirmish":
            character, place = random.choice(state.characters), random.choice(list(state.grid.hexes())).label
            hp = random.randint(0, character.sheet.hp_max)
            return [skirmish.Adjust(character.key, hp, place, 2), skirmish.Block((place,)), skirmish.Block()]
        case "knights":
            knight, status = random.choice(state.knights).key, random.choice(["fighting", "prisoner", "unconscious"])
            changes = [{"hp": random.randint(-5, 25)}, {"status": status}, {"mounted": False}]
            return [*(knights.Adjust(knight, **each) for each in changes), knights.SetRounds(random.randint(0, 4))]
        case "divisions":
            division = random.choice(state.divisions).key
            changes = [{"morale": random.randint(0, 6)}, {"men": 500, "fatigue": 35.5}, {"arrives": 1}]
            return [*(divisions.Adjust(division, **each) for each in changes), divisions.SetDay(rain=True, rounds=2)]
    return []


def some_answers(pending, random):
    return {
        decision.force: {each.field: random.choice(each.choices).value for each in decision.questions if each.choices}
        for decision in pending.decisions
        if random.random() < 0.3
    }


def play(rules, start, seed):
    """Take `seed` random steps, among them overrides, then end the battle and play what is left."""
    random, steps, rolled = Random(seed), [], {}

    def take(make):
        state = steps[-1].state if steps else start
        if rules.outcome(state) is None:
            earlier = rolled.setdefault(rules.turn(state)[0], [])
            try:
                step = rules.step(state, make(state), Dice(random=random).after(earlier))
            except Refusal:
                return
            steps.append(step)
            earlier += step.rolls

    def anything(state):
        if (rulings := overrides(rules.name, state, random)) and random.random() < 0.3:
            return random.choice(rulings)
        return rules.command(state, some_answers(rules.pending(state), random))

    for _step in range(seed // 3):
        take(anything)
    take(lambda state: End([None, *(side.key for side in state.sides)][seed % 3]))
    for _step in range(3):
        take(lambda state: rules.command(state, {}))
    return steps


def standing(rules, state):
    outcome = rules.outcome(state)
    winner = next((side.name for side in state.sides if outcome and side.key == outcome.winner), None)
    return bool(outcome), winner, {each.name: (each.words, each.points) for each in rules.vitals(state, GM).values()}


def assert_replays(table):
    table.start()
    rules, start = table.battle.rules, table.state
    for seed in range(45):
        steps = play(rules, start, seed)
        replayed = play_file(json.dumps(rules.write(start, steps)).encode()).state
        assert standing(rules, replayed) == standing(rules, steps[-1].state), seed


@pytest.mark.parametrize("name", ["Greyfell", "Toll Gate", "Lindmere"])
def test_overrides_and_endings_replay(war, name):
    assert_replays(war.battle(name))


def test_they_do_for_divisions_too(umpire):
    assert_replays(to_the_battle(umpire))
