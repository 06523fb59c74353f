import json
from itertools import permutations
from random import Random

import pytest

from rulesets.core.dice import Dice
from rulesets.core.text import Refusal
from rulesets.core.visibility import GM, ODDS, SecretTag, Viewer
from rulesets.kingdom.army.army import Army
from rulesets.registry import play_file
from rulesets.zones import deployment, odds
from rulesets.zones.commands import Deploy
from rulesets.zones.ruleset import ZONES
from rulesets.zones.state import PLACES
from tests.site import ROOT


def side(name, *lines, **more):
    """Each line is a list of (Force, Morale). Units are named by side, zone and rank: El1, Pc2."""
    zones = {
        zone: [
            {"name": f"{name[0]}{zone[0]}{rank}", "force": force, "morale": morale}
            for rank, (force, morale) in enumerate(line, 1)
        ]
        for zone, line in zip(("left", "center", "right"), lines, strict=True)
    }
    return {"name": name, **zones, **more}


EVEN = [[(3, 3)]] * 3


def document(enemy=EVEN, party=EVEN, *rounds, **more):
    sides = [side("Enemy", *enemy), side("Party", *party, **more)]
    return {"format": 1, "ruleset": "zones", "seed": 1, "sides": sides, "rounds": rounds}


def dice(**rolls):
    """A battle roll, or with it the morale tests. Everyone else rolls a 3."""
    listed = {f"{side}{zone}1": {"battle": [3]} for side in "EP" for zone in "lcr"}
    for name, roll in rolls.items():
        battle, *tests = roll if isinstance(roll, tuple) else (roll,)
        listed[name] = {"battle": [battle], "test": tests}
    return listed


def play(*args, **more):
    return play_file(json.dumps(document(*args, **more)).encode()).state


def states(battle):
    return {unit.name: (unit.status, unit.force, unit.morale) for unit in battle.units}


@pytest.mark.parametrize(("test", "after"), [(3, ("fighting", 3, 2)), (4, ("routed", 3, 3))])
def test_the_lower_score_takes_a_morale_test_and_a_tie_does_nothing(test, after):
    left = states(play(EVEN, EVEN, {"dice": dice(El1=(2, test))}))
    assert left.pop("El1") == after
    assert set(left.values()) == {("fighting", 3, 3)}


def test_a_reserve_first_fights_the_next_time():
    enemy = [[(3, 1), (5, 2)], *EVEN[1:]]
    battle = play(enemy, EVEN, {"dice": dice(El1=(1, 6))})
    assert ([unit.name for unit in battle.line(battle.sides[0], "left")], battle.round) == (["El2"], 2)
    assert states(play(enemy, EVEN, {"dice": dice(El1=(1, 6))}, {"dice": dice(El2=3, Pl1=(3, 1))}))["Pl1"][2] == 2


def test_it_stops_the_moment_two_zones_are_held():
    battle = play(EVEN, EVEN, {"dice": dice(El1=(1, 6), Ec1=(1, 6), Pr1=(1, 6))})
    assert (battle.winner, states(battle)["Er1"], states(battle)["Pr1"]) == (
        "Party",
        ("fled", 3, 3),
        ("fighting", 3, 3),
    )


def test_control_is_checked_after_deployment_and_an_empty_zone_is_nobodys():
    assert play([[(1, 1)], [], []], EVEN).winner == "Party"
    drawn = play([[(1, 1)], [], []], [[], [(1, 1)], []])
    assert (drawn.stage, drawn.winner, {each[0] for each in states(drawn).values()}) == ("over", None, {"fighting"})


def test_zone_by_zone_is_the_same_battle():
    rolled = dice(El1=(1, 2), Pc1=(1, 6), Er1=(2, 1))
    at_once = play(EVEN, EVEN, {"dice": rolled})
    assert (
        play(EVEN, EVEN, *[{"zones": 1, "dice": rolled}] * 3)
        == at_once
        != play(EVEN, EVEN, {"zones": 2, "dice": rolled})
    )


YSA = {"casters": [{"name": "Ysa", "spells": ["dread", "panic", {"name": "Curse", "force": -9, "morale": 2}]}]}


def casts(spell, target, caster="Ysa", **more):
    return {"spells": [{"caster": caster, "spell": spell, "target": target}], "dice": dice(), **more}


def test_spells_stop_at_zero_are_spent_and_can_end_the_battle():
    battle = play(EVEN, EVEN, casts("Curse", "Pr1", dice=dice(Pr1=6)), **YSA)
    assert (states(battle)["Pr1"], [spell.name for spell in battle.casters[0].spells]) == (
        ("fighting", 0, 5),
        ["dread", "panic"],
    )
    panic = casts("panic", "Ec1", dice={"Ec1": {"test": [4]}})
    assert play([[], *EVEN[1:]], EVEN, panic, **YSA).winner == "Party"


def test_the_enemys_spells_go_first():
    both = document(EVEN, EVEN, casts("panic", "Pl1", dice=dice(Pl1=(3, 3))), **YSA)
    both["sides"][0]["casters"] = [{"name": "Hag", "spells": ["dread"]}]
    both["rounds"][0]["spells"].append({"caster": "Hag", "morale": -1, "target": "Pl1"})
    assert states(play_file(json.dumps(both).encode()).state)["Pl1"] == ("routed", 3, 2)


@pytest.mark.parametrize(
    ("party", "rounds", "reason"),
    [
        ([[(1, 1)] * 3, [], []], [], "Party: Left flank: a zone takes one front unit and one reserve"),
        ([[(-1, 1)], [], []], [], "Pl1: Force must be from 0 to 50, not −1"),
        (EVEN, [casts("dread", "El1")] * 2, "Round 2: Ysa does not have that spell, or has spent it"),
        (
            EVEN,
            [{"spells": casts("dread", "El1")["spells"] + casts("panic", "El1")["spells"]}],
            "only one spell a round",
        ),
        (EVEN, [{"zones": 1, "dice": dice()}, casts("dread", "El1")], "before a round, not between its zones"),
        (EVEN, [casts("dread", "Nobody")], "“Nobody” is not a valid target"),
        (EVEN, [casts("fireball", "El1", caster="Stranger")], "A spell must change Force or Morale"),
        (EVEN, [{"dice": dice(El1=7)}], "El1, battle: A d6 shows 1 to 6, not 7"),
    ],
)
def test_what_the_rules_forbid_is_refused_with_the_rule(party, rounds, reason):
    with pytest.raises(Refusal, match=reason):
        play(EVEN, party, *rounds, **YSA)


@pytest.mark.parametrize(
    ("places", "reason"),
    [
        ({"El1": "center-front"}, "Center, front: El1 and Ec1 cannot both stand there"),
        ({"El1": "left-reserve"}, "Left flank: a reserve needs a front unit"),
        ({"Pl1": "barracks"}, "not a valid unit of the side that is deploying"),
    ],
)
def test_an_illegal_deployment_is_refused(places, reason):
    with pytest.raises(Refusal, match=reason):
        ZONES.apply(ZONES.read(document()).start, Deploy(places), Dice())


@pytest.mark.parametrize(
    ("ours", "theirs", "chance"),
    [((3, 3), (3, 3), 0.5), ((4, 3), (3, 3), 0.69008), ((5, 2), (3, 4), 0.74011), ((3, 5), (3, 2), 0.72478)],
)
def test_the_odds_of_a_lone_zone(ours, theirs, chance):
    assert odds.takes((ours,), (theirs,)) == pytest.approx(chance, abs=5e-6)


@pytest.mark.parametrize("enemy", [[[(4, 2)], [(3, 3), (1, 2)], [(2, 2), (2, 4)]], [[(3, 3)], [], [(2, 3)]]])
def test_the_odds_of_the_battle_are_those_of_playing_it(enemy):
    start, random = play(enemy, [[(3, 4), (1, 1)], [(3, 3)] * bool(enemy[1]), [(3, 2)]]), Random(1)
    winners = [list(ZONES.play_out(start, lambda _turn: Dice(random=random)))[-1].state.winner for _ in range(1500)]
    solved = ZONES.solve(start, {})
    for winner, chance in (*solved.win.items(), (None, solved.nobody)):
        assert winners.count(winner) / 1500 == pytest.approx(chance, abs=0.04)


@pytest.mark.parametrize(("seed", "count"), [(1, 2), (2, 5), (3, 6), (4, 7), (5, 8)])
def test_no_deployment_beats_the_suggested_one(seed, count):
    random = Random(seed)
    units = [(random.randint(1, 5), random.randint(1, 5)) for _ in range(count + 5)]
    enemy, ours = [units[:2], units[2:4], units[4:5]], units[5:]
    barracks = [{"name": str(number), "force": force, "morale": morale} for number, (force, morale) in enumerate(ours)]
    deploying = ZONES.apply(ZONES.read(document(enemy, [[], [], []], barracks=barracks)).start, Deploy(), Dice())[0]
    suggested = ZONES.solve(ZONES.rehearse(deploying, Deploy(odds.suggest(deploying))), {}).win["Party"]

    def chance(order):
        lines = (tuple(filter(None, order[zone::3])) for zone in range(3))
        return odds.wins([odds.takes(line, tuple(theirs)) for line, theirs in zip(lines, enemy, strict=True)])

    assert suggested == pytest.approx(max(map(chance, permutations([*ours, *[None] * (6 - count)], len(PLACES)))))


@pytest.mark.parametrize(
    ("cr", "morale", "figures"), [("2", 0, (1, 3)), ("6", -1, (3, 2)), ("20", 4, (5, 5)), ("3", -4, (2, 1))]
)
def test_a_kingdom_army_as_a_unit(cr, morale, figures):
    assert deployment.mustered(Army("A", "medium", cr, 10, morale=morale)) == figures


def test_the_enemy_shows_first_and_odds_count_only_what_is_seen():
    start = ZONES.read(document()).start
    ours = frozenset(unit.key for unit in start.units if unit.side == "Party")
    player = Viewer(forces=ours, revealed=frozenset({SecretTag("El1"), SecretTag("Ec1"), ODDS}))

    def enemies(battle, viewer):
        return [
            token.name for zone in ZONES.view(battle, viewer).zones for slot in zone.lines[0] for token in slot.tokens
        ]

    shown = ZONES.apply(start, Deploy(), Dice())[0]
    assert (enemies(start, player), enemies(shown, player), len(enemies(start, GM))) == ([], ["El1", "Ec1"], 3)
    fighting = ZONES.apply(shown, Deploy(), Dice())[0]
    assert [ZONES.view(fighting, viewer).sides[1].chance for viewer in (GM, player)] == pytest.approx([0.5, 0.75])
    assert ZONES.view(fighting, Viewer(forces=ours)).sides[1].chance is None


@pytest.mark.parametrize("name", ["zones", "skirmish"])
def test_the_example_finishes_and_is_written_back_the_same(name):
    content = (ROOT / f"examples/{name}.json").read_bytes()
    rules, steps, state, _seed = play_file(content)
    written = rules.write(rules.read(json.loads(content)).start, steps)
    assert rules.report(state)["finished"]
    assert play_file(json.dumps(written).encode()).state == state
