"""The batch simulator against the engine.

Both get the same dice, so every battle must end the same way, to the hit point. That shows a difference which a
comparison of odds would need millions of battles to find.
"""

import re
from collections import Counter
from random import Random
from zlib import crc32

import numpy as np
import pytest
from msgspec.structs import replace

from rulesets.core import trials
from rulesets.core.dice import Dice, Die, Roll
from rulesets.core.odds import Ending, tally
from rulesets.core.text import Refusal
from rulesets.core.trials import Trial
from rulesets.kingdom.army import sheet
from rulesets.kingdom.battle import decisions, rounds
from rulesets.kingdom.battle.commands import SetPhase
from rulesets.kingdom.catalogue.catalogue import Catalogue
from rulesets.kingdom.catalogue.entries import Behavior, Entry
from rulesets.kingdom.catalogue.stock import STOCK
from rulesets.kingdom.odds.batch import memo, reserves, traits
from rulesets.kingdom.odds.batch import rounds as batch
from rulesets.kingdom.odds.batch.cache import Cache
from rulesets.kingdom.odds.batch.dice import SharedDice
from rulesets.kingdom.odds.batch.endings import NOBODY, STATUSES
from rulesets.kingdom.options import BOOK
from rulesets.kingdom.ruleset import KINGDOM
from tests.rulesets.table import army, document, fight, having, led, melee, using
from tests.rulesets.test_odds import SMALL, TROLL, agree
from tests.rulesets.test_properties import muster


class Luck:
    """The dice of numbered battles: each army has a run of them for each purpose."""

    def __init__(self):
        self.rolled = Counter()

    def face(self, battle, force, purpose, sides):
        # A brood rolls with its parent's dice, since the two simulators may number it differently.
        force = re.match(r"Army \d|\w", force)[0]
        name = (battle, force, purpose)
        if purpose in ("extra", "breath"):
            # The batch rolls these whether or not the attack hits, so they cannot be counted.
            return crc32(f"{battle} {force} {sides}".encode()) % sides + 1
        self.rolled[name] += 1
        return hash((crc32(f"{force} {purpose}".encode()), battle, self.rolled[name])) // 32 % sides + 1


class LuckyDice(Dice):
    def __init__(self, battle):
        self.battle, self.luck = battle, Luck()

    def roll(self, throws):
        return [
            Roll(Die(force, purpose, 0, sides), self.luck.face(self.battle, force, purpose, sides), False)
            for force, purpose, sides, _dice in throws
        ]


class LuckyBatchDice:
    def __init__(self, keys):
        self.keys, self.luck = keys, Luck()

    def roll(self, purpose, places, battles, sides):
        asked = zip(battles.tolist(), places.tolist(), np.broadcast_to(sides, len(places)).tolist(), strict=True)
        return np.array([self.luck.face(battle, self.keys[place], purpose, most) for battle, place, most in asked])


def on_the_engine(state, plans, each):
    return [KINGDOM.run_out(state, plans[number // each], LuckyDice(number)) for number in range(len(plans) * each)]


def in_a_batch(state, plans, each):
    cache = Cache(state)
    ends = batch.run_out(cache, state, list(map(decisions.orders_in, plans)), each, LuckyBatchDice(cache.keys))
    keys = [force.key for force in state.forces]
    lost = np.array([[force.hp_in_hand] for force in state.forces]) - ends.hp_in_hand
    return [
        Ending(
            None if winner == NOBODY else ends.sides[winner],
            {key: (STATUSES[ends.status[place, row]], ends.hp[place, row]) for place, key in enumerate(keys)},
            ends.rounds[row],
            ends.stalemate[row],
            dict(zip(keys, lost[:, row], strict=True)),
            dict(zip(keys, ends.commander_risk[:, row] / 100, strict=True)),
        )
        for row, winner in enumerate(ends.winner)
    ]


def hold_together(state, plans=({},), each=20):
    """Return the endings, once both simulators have given the same."""
    endings = on_the_engine(state, plans, each)
    for ours, theirs in zip(in_a_batch(state, plans, each), endings, strict=True):
        assert ours == theirs
    return endings


@pytest.fixture(autouse=True)
def _short_battles(request, monkeypatch):
    """A stalemate is then as cheap as any other battle, and common enough to be compared."""
    if "odds" not in request.node.name:
        for module in (rounds, batch):
            monkeypatch.setattr(module, "LONGEST_BATTLE", 15)


# Every entry

WALLS = {"conditions": ["fortifications:4"]}
MOAT = {"name": "Keep", "parts": [{"kind": "moat", "defense": 4}]}
ENGINES = {"resources": ["siege-engines:2"]}
SHOOTS = {"ranged": True}
FLEES = using("withdraw", withdraw_to="range", ranged=True)
DARK = {"conditions": ["darkness"]}
BRIGHT = {"conditions": ["bright-light"]}
SETTINGS = {
    # By slug: what the holder, its enemy and the field need, for the entry to change anything.
    "cavalry-experts": ({"resources": ["mounts"]}, {}, {}),
    "siegebreaker": ({}, ENGINES, {}),
    "trap-sense": (using("siegebreaker"), {"resources": ["siege-engines:1"], "dv": 19}, {}),
    **dict.fromkeys(["sniper-support", "rain", "wind"], (SHOOTS, {}, {})),
    **dict.fromkeys(["spellbreaker", "spell-resistance", "evasion"], ({}, having("spellcasting:4"), {})),
    "flexible-tactics": ({"tactics": ["full-defense"]}, {}, {}),
    "sharpshooter": (SHOOTS, WALLS, {}),
    **dict.fromkeys(["siege-engines", "climb", "burrow", "earth-glide", "teleportation"], ({}, WALLS, {})),
    "amphibious": ({}, {"fortification": "Keep"}, {"fortifications": [MOAT]}),
    "bright-light": (having("light-blindness"), {}, {}),
    **dict.fromkeys(["light-blindness", "light-sensitivity"], ({}, {}, BRIGHT)),
    **dict.fromkeys(["blindsense", "blindsight", "darkvision", "scent", "tremorsense", "wild-shape"], ({}, {}, DARK)),
    "low-light-vision": ({}, {}, {"conditions": ["dim-light"]}),
    "ambush": ({}, using("full-defense"), {}),
    "in-water": ({}, having("aquatic"), {}),
    "vortex": ({}, {"conditions": ["in-water"]}, {}),
    **dict.fromkeys(["construct", "plant", "poison-resistance", "immunity"], ({}, having("poison"), {})),
    "favored-terrain": ({}, {"conditions": ["battlefield-advantage"]}, {}),
    "ki-pool": ({}, having("significant-defense"), {}),
    "order": (having("challenge"), {}, {}),
    "rock-catching": ({}, SHOOTS, {}),
    "sneak-attack": (using("expert-flankers"), {}, {}),
    **dict.fromkeys(["track", "merciless", "grab"], ({}, FLEES, {})),
    "unnatural-aura": ({}, {"resources": ["mounts"]}, {}),
}
VALUES = {"immunity": "poison", "favored-enemy": "humanoid", "mobility": "plains", "heroics": "-4"}
NO_PART_IN_THE_ENDING = {
    *("standard", "bonus-tactic", "tactician", "live-off-the-land", "armor-training", "brew-potion", "cannibalize"),
    *("damage-reduction", "resistance", "disease", "divine-health", "mercy"),
}


def battle_with(entry):
    """Set two armies against two, where both of the first side have the entry."""
    ours, theirs, field = ({**each} for each in SETTINGS.get(entry.slug, ({}, {}, {})))
    value = VALUES.get(entry.slug) or {"number": "4", "tactic": "taunt"}.get(entry.takes)
    reference = f"{entry.slug}:{value}" if value else entry.slug
    ours = led() | ours
    if entry.kind == "tactic":
        ours |= using(reference)
    elif entry.kind == "boon":
        ours |= led(reference)
    else:
        holder = field if entry.kind == "field" else ours
        name = {"resource": "resources", "ability": "abilities"}.get(entry.kind, "conditions")
        holder[name] = [*holder.get(name, ()), reference]
    ours = {"cr": "5", "hit_die": 6, "hp": 14} | ours
    theirs = {"cr": "5", "hit_die": 6, "alignment": "CE", "creature_type": "humanoid"} | led() | theirs
    others = [army("C", "north", **ours, target="D"), army("D", "south", **theirs, target="C")]
    return KINGDOM.read(document(ours, theirs, others=others, **field)).start


def plans_for(state):
    """List standing orders, then each use of a power and each change of tactic, by the first side."""
    plans = [{}]
    for question in KINGDOM.pending(state).decisions[0].questions:
        if question.field.startswith("use-") or question.field in ("action", "tactic"):
            values = [each.value for each in question.choices if each.value not in (question.standing, "hold")]
            plans += [{key: {question.field: value} for key in "AC"} for value in values]
    return [plan for plan in plans if KINGDOM.allows(state, plan)]


def without_effect(state, entry):
    """Return the battle with the entry stripped of all that it does, but with its orders still legal."""
    power = entry.power and replace(entry.power, brings="", grants=False, forgoes_attack=False)
    hollow = Entry(entry.kind, entry.slug, entry.name, entry.about, power=power, takes=entry.takes)
    hollow = replace(hollow, default=entry.default, choices=entry.choices)
    watchers = [
        replace(other, effects=tuple(each for each in other.effects if f"has:{entry.slug}" not in str(each.when)))
        for other in STOCK.entries
        if f"has:{entry.slug}" in str(other.effects) or (entry.slug, other.slug) == ("in-water", "aquatic")
    ]
    if entry.slug == "in-water":
        watchers = [replace(other, effects=()) for other in watchers]
    return replace(state, catalogue=Catalogue(STOCK.merged([*watchers, hollow]).entries))


@pytest.mark.parametrize("entry", STOCK.entries, ids=lambda entry: entry.key)
def test_every_entry_plays_as_on_the_engine(entry):
    start = battle_with(entry)
    deployed, _events = KINGDOM.apply(start, KINGDOM.command(start, {}), LuckyDice(0))
    plans = plans_for(deployed)
    cases = [(start, [{}], 24), (deployed, plans, 8)]
    endings = [hold_together(*case) for case in cases]
    # The comparison has power only if a simulator that ignored the entry would fail it.
    if entry.slug not in NO_PART_IN_THE_ENDING:
        ignoring = (on_the_engine(without_effect(state, entry), plans, each) for state, plans, each in cases)
        assert any(ours != theirs for ours, theirs in zip(ignoring, endings, strict=True))


# Entries together


def random_answers(state, random):
    answers = {
        decision.force: {
            each.field: random.choice(each.choices).value for each in decision.questions if random.random() < 0.3
        }
        for decision in KINGDOM.pending(state).decisions
    }
    return answers if KINGDOM.allows(state, answers) else {}


@pytest.mark.parametrize("seed", range(60))
def test_random_armies_under_random_orders_from_any_point_of_a_battle(seed):
    random, state = Random(seed), muster(seed)
    state = replace(state, options=BOOK) if seed % 2 else state
    for _step in range(seed % 6):
        after, _events = KINGDOM.apply(
            state, KINGDOM.command(state, random_answers(state, random)), Dice(random=random)
        )
        state = state if after.stage == "over" else after
    plans = [random_answers(state, random) for _plan in range(3)]
    try:
        hold_together(state, plans, each=8)
    except Refusal:
        # A power was aimed at an army that bled to death first. Both must refuse that.
        with pytest.raises(Refusal):
            in_a_batch(state, plans, 8)


def homebrew(slug, kind="ability", **fields):
    return {"kind": kind, "slug": slug, "name": {"en": slug}, "about": {"en": slug}, **fields}


HOMEBREW = [
    homebrew(
        "martyr",
        effects=[
            {"figure": "healing", "amount": 3, "on": "ally", "when": ["bloodied"]},
            {"figure": "healing", "amount": 2},
            {"figure": "om", "amount": 5, "on": "ally", "when": ["not afraid"]},
        ],
        power={"uses": None, "picks": "ally", "standing": "self"},
    ),
    homebrew(
        "hounds",
        effects=[
            {"figure": "dv", "amount": -4, "on": "target", "when": ["not bloodied"]},
            {"figure": "damage", "amount": 0, "die": 6, "when": ["enemy-mounted"]},
            {"figure": "damage", "amount": 0, "die": 10},
        ],
    ),
    homebrew(
        "last-ride", hooks=[{"behavior": each, "when": ["bloodied"]} for each in ("mounted", "flies", "frightens")]
    ),
    homebrew("storm-call", power={"brings": "gloom"}),
    homebrew(
        "gloom", "field", effects=[{"figure": "om", "amount": 4, "when": ["bloodied"]}], bars=["strategy:reckless"]
    ),
]


def test_homebrew_that_reads_hp_and_reaches_third_armies():
    others = [army("C", "north", **having("hounds", "fear")), army("D", "south", **having("last-ride", "storm-call"))]
    ours, theirs = having("martyr", strategy="reckless"), having("last-ride", "hounds")
    state = fight(ours, theirs, others=others, catalogue=HOMEBREW).battle
    hold_together(state, [{}, {"A": {"use-martyr": "C"}}, {"D": {"use-storm-call": "yes"}}], each=60)


def test_shared_walls_rulings_and_what_the_gm_has_said_of_parting_shots():
    forts = [{"name": "Keep", "parts": [{"kind": "moat", "defense": 1}, {"kind": "walls", "defense": 9}]}]
    inside = SMALL | {"fortification": "Keep", "trapped": True} | led(player_character=True)
    others = [army("C", "north", **SMALL, **ENGINES, **led()), army("D", "south", **inside | having("mindless"))]
    gm = [
        {"do": "add-modifier", "modifier": {"name": "Sun", "figure": "om", "amount": 5, "army": "A", "lasts": "round"}},
        {"do": "adjust", "army": "C", "struck_by": ["A", "B"]},
    ]
    state = fight(SMALL | ENGINES, inside, others=others, fortifications=forts, gm=gm).battle
    hold_together(state, each=80)
    hold_together(KINGDOM.apply(state, SetPhase("ranged"), Dice())[0])


def test_broods_of_several_armies_join_in_the_order_that_they_are_raised():
    vampires = having("create-spawn", cr="7", hp=20)
    others = [army("C", "north", **vampires, target="E"), *(army(name, "south", hp=9) for name in "DEFG")]
    state = fight(vampires, {"hp": 9}, others=others).battle
    hold_together(state, [{key: {"use-create-spawn": "spawn"} for key in "AC"}], each=100)


def test_cases_that_share_a_slot_keep_their_own_answers(monkeypatch):
    monkeypatch.setattr(memo, "SLOT_BITS", 2)
    asked, numbers = [], np.arange(500) % 50
    answers = memo.Memo().recall("square", [numbers], lambda index: asked.append(index) or numbers[index] ** 2)
    assert (answers.tolist(), len(asked)) == ((numbers**2).tolist(), 50)


# The odds


@pytest.mark.parametrize("a", [having("breath-weapon", "channel-negative-energy"), {"trapped": True, "hp": 8}])
def test_the_odds_from_its_own_dice_are_the_exact_ones(a):
    state = fight(SMALL | led() | a, SMALL | led() | {"resources": ["magic-armor"]}).battle
    solved, simulated = KINGDOM.solve(state, {}), KINGDOM.run_batch(state, {}, 200_000, 1)
    assert agree(solved, simulated)
    for force in state.forces:
        exact, seen = solved.fates[force.key], simulated.fates[force.key]
        assert seen.commander_lost == pytest.approx(exact.commander_lost, abs=0.004)
        assert seen.points_lost == pytest.approx(exact.points_lost, abs=sheet.hp_max(force.army) / 200)


def test_the_odds_are_counted_as_the_engine_counts_them():
    state = fight(SMALL | led(), SMALL | led() | {"trapped": True}, others=[army("C", "east", **SMALL)]).battle
    cache = Cache(state)
    ours = batch.run_out(cache, state, [{}], 64, LuckyBatchDice(cache.keys)).tally(state)
    theirs = tally(on_the_engine(state, [{}], 64), cache.sides)
    assert (ours.win, ours.nobody, ours.rounds) == (theirs.win, theirs.nobody, theirs.rounds)
    for key, fate in ours.fates.items():
        assert replace(fate, commander_lost=pytest.approx(fate.commander_lost)) == theirs.fates[key]


def test_shared_dice_give_like_plans_the_same_luck():
    state = fight(SMALL, SMALL, melee()).battle
    ends = batch.run_out(Cache(state), state, [{}, {}], 50, SharedDice(1, 2, 50))
    assert ends.rounds[:50].tolist() == ends.rounds[50:].tolist()
    assert len(set(ends.rounds.tolist())) > 3


def test_the_odds_come_from_the_engine_when_the_reserves_run_out(monkeypatch):
    monkeypatch.setattr(reserves, "MOST_RESERVES", 0)
    state = fight(having("create-spawn"), others=[army("C", "south", **SMALL)]).battle
    asked = [Trial(state, {"A": {"use-create-spawn": choice}}, within=0.15) for choice in ("heal", "spawn")]
    assert [odds.simulator for odds in trials.refine(KINGDOM, asked, [])] == ["batch", "engine"]


def test_the_odds_of_a_behavior_that_the_batch_does_not_know_come_from_the_engine(monkeypatch):
    assert set(Behavior) == traits.COVERED
    monkeypatch.setattr(traits, "COVERED", traits.COVERED - {Behavior.TAUNTS})
    assert trials.compute_odds(KINGDOM, fight(using("taunt")).battle, target=0.15).simulator == "engine"


def test_a_crowded_battle_is_left_to_the_engine():
    others = [army(f"Levy {number}", "south") for number in range(batch.MOST_ARMIES - 1)]
    assert KINGDOM.run_batch(fight(others=others).battle, {}, 10, 1) is None


def test_odds_with_a_loose_margin_take_one_small_batch():
    state = fight(having("poison")).battle
    [odds] = trials.refine(KINGDOM, [Trial(state, within=0.05)], [], enough=lambda: True)
    assert (odds.margin(of_fates=False) <= 0.05, odds.battles < 450) == (True, True)


def test_stalemates_end_the_work():
    odds = trials.compute_odds(KINGDOM, fight(TROLL, TROLL, others=[army("C", "south", **TROLL)]).battle, target=0.0001)
    assert (odds.stalemate, odds.nobody, odds.battles) == (1, 1, trials.FIRST_BATCH_FORCES // 3)
