"""The exact solver, the simulation, and what holds them together."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulesets.core import trials
from rulesets.core.dice import Dice, Die, Roll, SimulationDice
from rulesets.core.odds import half_width
from rulesets.core.text import Refusal
from rulesets.core.trials import Trial
from rulesets.kingdom.army import sheet
from rulesets.kingdom.battle.aftermath import propose_aftermath
from rulesets.kingdom.odds.advice import advise
from rulesets.kingdom.ruleset import KINGDOM
from rulesets.kingdom.tables import STRATEGIES
from tests.rulesets.table import army, fight, having, led, melee, using
from tests.rulesets.test_properties import muster, some

approx = pytest.approx
ONE_AT_A_TIME = replace(KINGDOM, run_batch=lambda state, answers, count, seed: None)
STEADFAST = having("aura-of-courage")


def exact(*args, **fields):
    return KINGDOM.solve(fight(*args, **fields).battle, {})


def printed(hp_max, om, dv, **fields):
    return {"cr": None, "acr": "2", "hp_max": hp_max, "om": om, "dv": dv, **STEADFAST, **fields}


@pytest.mark.parametrize(
    ("a", "b", "chances"),
    [
        ((11, 2, 12), (16, 3, 13), (0.15490475, 0.780292015, 0.064803235)),
        ((38, 7, 17), (44, 8, 18), (0.118830048, 0.851977253, 0.029192699)),
        ((110, 20, 30), (99, 18, 28), (0.998357334, 0.001250455, 0.00039221)),
    ],
)
def test_known_duels(a, b, chances):
    odds = exact(printed(*a), printed(*b))
    assert (odds.battles, odds.margin()) == (0, 0)
    assert (odds.win["north"], odds.win["south"], odds.nobody) == approx(chances, abs=2e-9)


def test_a_duel_that_can_be_worked_by_hand():
    # A kills on a 20, and loses a round on a 1. B always misses, but for the 1 damage of its own 20.
    odds = exact(printed(9999, 0, 99), printed(1, 0, 99))
    assert odds.rounds[1:4] == approx([1 / 20, 18 / 20 / 20, (18 / 20 * 18 / 20 + 1 / 20) / 20])
    assert odds.win["north"] == approx(1)


def agree(solved, simulated):
    """Within 4.5 standard errors, since the test makes thousands of comparisons."""
    pairs = [(solved.nobody, simulated.nobody), *((solved.win[side], simulated.win[side]) for side in solved.win)]
    for key, fate in solved.fates.items():
        other = simulated.fates[key].statuses
        pairs += [(fate.statuses.get(status, 0), other.get(status, 0)) for status in {*fate.statuses, *other}]
    pairs += [(sum(solved.rounds[:by]), sum(simulated.rounds[:by])) for by in (2, 3, 6, 12)]
    return all(abs(true - seen) <= 2.3 * half_width(min(1, true), simulated.battles) for true, seen in pairs)


def hold_together(state, answers=None, battles=1200):
    solved = KINGDOM.solve(state, answers or {})
    simulated = trials.simulate(KINGDOM, Trial(state, answers or {}), most=battles)
    assert simulated.battles == battles
    assert agree(solved, simulated), (solved, simulated)
    assert sum(solved.rounds) + solved.stalemate == approx(1)
    for force in state.forces:
        leeway = 2.25 * sheet.hp_max(force.army) / battles**0.5
        exact, seen = solved.fates[force.key], simulated.fates[force.key]
        assert (exact.points, exact.points_lost) == approx((seen.points, seen.points_lost), abs=leeway)
        assert exact.commander_lost == approx(seen.commander_lost, abs=2.25 / battles**0.5)


def random_duel(random):
    def one():
        tactics = some("tactic", random, 1)
        return {
            "cr": random.choice("2345"),
            "hit_die": random.choice([4, 8]),
            "morale": random.randint(-3, 3),
            "ranged": random.random() < 0.4,
            "trapped": random.random() < 0.15,
            "strategy": random.choice(list(STRATEGIES)[1:]),
            "tactics": tactics,
            "tactic": tactics[0] if tactics else "standard",
            "resources": some("resource", random, 2),
            "abilities": some("ability", random, 4),
            **led(*some("boon", random, 1)),
        }

    options = {"parting_shots": random.choice(["all", "adjacent"])}
    opening = [melee(A=random.randint(1, 12), B=random.randint(1, 12))] * (random.random() < 0.3)
    return fight(one(), one(), *opening, conditions=some("field", random, 1), options=options).battle


@settings(derandomize=True, database=None, deadline=None, max_examples=25)
@given(st.integers(0, 10**9))
def test_the_exact_and_the_simulated_answers_agree(seed):
    random = Random(seed)
    while True:
        try:
            state = random_duel(random)
        except Refusal:
            continue
        if (solved := KINGDOM.solve(state, {})) and 1 < len(solved.rounds) < 400:
            return hold_together(state, battles=600)


SMALL = {"cr": "3", "hit_die": 6}
PIKES = {
    "kind": "ability",
    "slug": "pikes",
    "name": {"en": "Pikes"},
    "about": {"en": "Long."},
    "effects": [{"figure": "damage", "amount": 0, "die": 4}, {"figure": "dv", "amount": 3, "when": ["first-melee"]}],
}


@pytest.mark.parametrize(
    ("a", "b", "fields"),
    [
        ({"ranged": True, "strategy": "reckless"}, {"morale": -3}, {"options": {"parting_shots": "all"}}),
        (having("regeneration:4"), {"trapped": True}, {}),
        (having("pikes"), using("false-retreat"), {"catalogue": [PIKES]}),
        (having("powerful-charge"), using("dirty-fighters"), {"conditions": ["sandstorm"]}),
        (having("breath-weapon"), {"conditions": ["fortifications:2"]}, {"conditions": ["fog"]}),
        (having("poison"), having("undead"), {}),
        (led("hold-the-line"), having("flight"), {}),
    ],
)
def test_duels_that_are_solved_exactly(a, b, fields):
    a, b = SMALL | a, SMALL | b
    if "flight" in b.get("abilities", ()):
        a |= having("flight")
    hold_together(fight(a, b, **fields).battle, battles=2500)


@pytest.mark.parametrize(
    "a",
    [
        having("poison"),
        having("flight"),
        having("fear"),
        having("ferocity"),
        using("taunt"),
        using("withdraw"),
        using("dirty-fighters", ranged=True),
        led("bloodied-but-unbroken"),
    ],
)
def test_a_duel_whose_modifiers_hang_on_the_dice_is_left_to_simulation(a):
    assert exact(a) is None


def test_a_battle_that_has_come_down_to_two_armies_is_exact():
    third = army("C", "south", hp=1)
    assert exact(others=[third]) is None
    odds = exact({"target": "C"}, None, melee(A=19, C=2), others=[third])
    assert (odds.fates["C"].statuses, odds.win["north"]) == ({"defeated": 1}, approx(odds.win["south"]))


@pytest.mark.parametrize(
    ("victor", "commander", "options", "chance"),
    [
        ({}, led(), {}, 0.7),
        ({}, {}, {}, 0),
        (having("mindless"), led(), {}, 1),
        (having("mindless"), led(), {"mindless_victors": "kill-captured"}, 0.7),
        ({}, led(player_character=True), {"commander_fate": "npcs"}, 0),
        ({"hp": 1}, led(), {}, 0.2),
    ],
)
def test_the_chance_of_losing_a_commander_is_the_aftermaths(victor, commander, options, chance):
    state = fight(victor, {"hp": 1} | commander, melee(A=19, B=11), options=options).battle
    die = Die("B", "fate", sides=100)
    fates = [propose_aftermath(state, {}, Dice([Roll(die, face, True)]))[0].results[1].fate for face in range(1, 101)]
    assert sum(fate in ("killed", "captured") for fate in fates) / 100 == chance
    assert KINGDOM.solve(state, {}).fates["B"].commander_lost == chance


def test_a_finished_battle_is_certain():
    odds = trials.compute_odds(KINGDOM, fight(None, {"hp": 1}, melee(A=19)).battle)
    assert (odds.win, odds.nobody, odds.battles) == ({"north": 1, "south": 0}, 0, 0)


@given(st.integers(0, 10**9))
@settings(derandomize=True, database=None, deadline=None, max_examples=25)
def test_an_unwatched_battle_is_the_same_battle(seed):
    class Loaded(Random):
        def randint(self, lowest, highest):
            return int(self.random() * highest) + 1

    start, random = muster(seed), Loaded(seed)
    *_, last = KINGDOM.play_out(start, lambda _turn: Dice(random=random))
    ending = KINGDOM.run_out(start, {}, SimulationDice(random=Random(seed)))
    assert (ending.winner, ending.rounds) == (last.state.winner, last.state.round - 1)
    assert ending.forces == {each.key: (each.status, each.hp) for each in last.state.forces[: len(start.forces)]}


TROLL = printed(60, 0, 25, abilities=["regeneration:20"])


def test_a_duel_that_cannot_end_is_a_stalemate():
    odds = exact(TROLL, TROLL)
    assert (odds.stalemate, odds.nobody, odds.rounds_by(0.5)) == (approx(1), approx(1), None)


def test_simulated_stalemates_are_bounded(monkeypatch):
    monkeypatch.setattr(trials, "MOST_STALEMATES", 3)
    odds = trials.compute_odds(ONE_AT_A_TIME, fight(TROLL, TROLL, others=[army("C", "south", **TROLL)]).battle)
    assert (odds.battles, odds.stalemate, odds.nobody) == (3, 1, 1)
    assert odds.margin() > 0.5


def test_a_simulation_is_refined_to_its_margin_and_repeats():
    state = fight(SMALL | having("poison"), SMALL).battle
    odds = trials.compute_odds(KINGDOM, state, target=0.04)
    assert 0.035 < odds.margin() <= 0.04
    assert (
        odds
        == trials.compute_odds(KINGDOM, state, target=0.04)
        != trials.compute_odds(KINGDOM, state, target=0.04, seed=1)
    )


def test_the_margin_covers_the_truth_nineteen_times_in_twenty():
    random, covered = Random(1), Counter()
    for chance in (0.003, 0.1, 0.5):
        for _ in range(400):
            seen = sum(random.random() < chance for _ in range(200)) / 200
            covered[chance] += abs(seen - chance) <= half_width(seen, 200)
    assert min(covered.values()) >= 0.93 * 400


# Advice


def advice_for(battle):
    advice = advise(battle, battle.forces[0], {})
    found = trials.refine(KINGDOM, advice.trials, [], target=0.1)
    wins = {(each.field, each.choice.value): found[each.trial].win["north"] for each in advice.options}
    return advice, found, wins


def test_advice_counts_the_morale_check_that_a_change_needs():
    knows = {"tactics": ["relentless-brutality"], "morale": -2}
    _advice, _found, wins = advice_for(fight(knows, None, melee()).battle)
    kept = exact(knows, None, melee()).win["north"]
    brutal = exact(knows | {"tactic": "relentless-brutality"}, None, melee()).win["north"]
    reckless = exact(knows | {"strategy": "reckless"}, None, melee()).win["north"]
    aggressive = exact(knows | {"strategy": "aggressive"}, None, melee()).win["north"]
    assert wins["tactic", "standard"] == wins["strategy", "standard"] == approx(kept)
    assert wins["tactic", "relentless-brutality"] == approx(0.2 * brutal + 0.8 * kept)
    assert wins["strategy", "reckless"] == approx(kept) != approx(reckless)
    assert wins["strategy", "aggressive"] == approx(aggressive)


def test_a_change_with_its_check_is_simulated_to_the_same_answer():
    state = fight(SMALL | {"tactics": ["full-defense"], "morale": 4}, SMALL, melee()).battle
    hold_together(state, {"A": {"tactic": "full-defense"}}, battles=2500)


def test_orders_that_are_given_count_in_the_first_round():
    state = fight(SMALL | having("rage"), SMALL | {"resources": ["healing-potions"], "hp": 3}, melee()).battle
    hold_together(state, {"A": {"use-rage": "yes", "strategy": "reckless"}, "B": {"action": "potions"}}, battles=2500)


def test_before_the_melee_a_strategy_is_weighed_but_cannot_be_ordered():
    advice, found, wins = advice_for(fight({"ranged": True}).battle)
    assert wins["strategy", "reckless"] == approx(exact({"ranged": True, "strategy": "reckless"}).win["north"])
    assert advice.best(found, advice.options).choice.value == "reckless"
    assert advice.best(found, [each for each in advice.options if each.can_order]) is None
