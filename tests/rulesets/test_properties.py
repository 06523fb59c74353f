"""Random armies under random legal orders."""

import json
from random import Random

import msgspec
from hypothesis import given, settings
from hypothesis import strategies as st

from rulesets.core.dice import Dice, DiceNeeded
from rulesets.core.events import narrate
from rulesets.core.text import ENGLISH, Refusal
from rulesets.core.visibility import GM
from rulesets.kingdom.army import sheet
from rulesets.kingdom.battle.state import Battle
from rulesets.kingdom.catalogue.stock import STOCK
from rulesets.kingdom.ruleset import KINGDOM

quick = settings(derandomize=True, database=None, deadline=None, max_examples=40)
STEPS = 8


def some(kind, random, most):
    entries = random.sample(list(STOCK.of_kind(kind).values()), random.randint(0, most))
    values = [list(STOCK.values(entry)) or ["3"] if entry.takes else [""] for entry in entries]
    return [f"{entry.slug}:{random.choice(each)}".rstrip(":") for entry, each in zip(entries, values, strict=True)]


def muster(seed):
    random = Random(seed)
    armies = [
        {
            "name": f"Army {number}",
            "side": "ab"[number] if number < 2 else random.choice("abc"),
            "size": random.choice(["small", "medium", "large"]),
            "cr": random.choice(["1/2", "3", "5", "6"]),
            "hit_die": random.choice([6, 12]),
            "alignment": random.choice(["LG", "CE"]),
            "tactics": some("tactic", random, 4),
            "resources": some("resource", random, 3),
            "abilities": some("ability", random, 14),
            "conditions": some("position", random, 2),
            "commander": {"name": "Captain", "boons": some("boon", random, 3)},
        }
        for number in range(random.randint(2, 5))
    ]
    file = {"format": 1, "ruleset": "kingdom", "armies": armies, "conditions": some("field", random, 2)}
    return KINGDOM.read(json.loads(json.dumps(file))).start


def play(seed):
    """Yields each step with the state before it."""
    random, state = Random(seed), muster(seed)
    for _ in range(STEPS):
        pending = KINGDOM.pending(state)
        if not pending:
            return
        answers = {
            decision.force: {
                each.field: random.choice(each.choices).value for each in decision.questions if random.random() < 0.4
            }
            for decision in pending.decisions
        }
        try:
            KINGDOM.rehearse(state, command := KINGDOM.command(state, answers))
        except Refusal:
            # Two choices that are each legal can exclude each other, as rage and withdraw do.
            command = KINGDOM.command(state, {})
        played = KINGDOM.step(state, command, Dice(random=random))
        yield state, played
        state = played.state


seeds = st.integers(0, 10**9)


@quick
@given(seeds)
def test_hp_stays_in_range_and_a_finished_battle_has_one_side_left(seed):
    for _before, played in play(seed):
        for force in played.state.forces:
            assert 0 <= force.hp <= sheet.hp_max(force.army)
            assert force.hp or force.status == "defeated" or force.doom
        if played.state.stage != "nerve":
            assert (played.state.stage == "over") == (len({force.side for force in played.state.fighting}) < 2)


@quick
@given(seeds)
def test_the_same_dice_give_the_same_step_from_a_stored_state(seed):
    for before, played in play(seed):
        stored = msgspec.json.decode(msgspec.json.encode(before), type=Battle)
        again = KINGDOM.step(stored, played.command, Dice(played.rolls, asks=lambda die: True))
        assert (again.state, again.events) == (played.state, played.events)
        assert stored == before


@quick
@given(seeds)
def test_stopping_to_ask_for_every_die_changes_no_result(seed):
    for before, played in play(seed):
        known = []
        while True:
            try:
                again = KINGDOM.step(before, played.command, Dice(known, asks=lambda die: True))
                break
            except DiceNeeded as stop:
                known += [roll for roll in played.rolls if roll.die in stop.dice]
        assert again.state == played.state


@quick
@given(seeds)
def test_everything_that_happens_can_be_shown(seed):
    for _before, played in play(seed):
        for line in narrate(played.events, KINGDOM.wordings, KINGDOM.glossary(played.state, GM), GM):
            assert "?" not in ENGLISH.translate((line.headline, *line.details))
        for card in (card for host in KINGDOM.view(played.state, GM).sides for card in host.cards):
            parts = [part for total in (card.om, card.dv, card.morale, card.damage) for part in total.parts]
            assert all(ENGLISH.translate((part.term.name, part.idle, part.note)) for part in parts)
