import pytest

from rulesets.core.text import Refusal
from rulesets.kingdom.battle import rounds
from tests.rulesets.table import army, fight, having, melee, ranged, using

LEAVING = {"tactic": "withdraw"}


def test_attacks_land_together_so_both_sides_can_fall():
    fought = fight({"hp": 5}, {"hp": 5}, melee(A=15, B=15))
    assert (fought.a.status, fought.b.status, fought.battle.winner) == ("defeated", "defeated", None)


def test_equalling_the_dv_is_a_miss():
    assert fight({"strategy": "reckless"}, None, melee(A=6)).b.hp == 33


def test_a_natural_20_always_does_one_damage():
    assert fight(None, {"dv": 40}, melee(A=20)).b.hp == 32


def test_a_natural_1_can_hit_but_costs_the_next_attack_only():
    assert fight({"om": 16}, None, melee(A=1), melee(A=10), melee(A=3)).b.hp == 33 - 1 - 0 - 3


@pytest.mark.parametrize(("counts", "hp"), [(True, 33 - 15), (False, 33 - 9)])
def test_strategy_changes_damage_unless_the_house_rule_says_not(counts, hp):
    assert fight({"strategy": "reckless"}, None, melee(A=15), options={"strategy_damage": counts}).b.hp == hp


@pytest.mark.parametrize(
    ("wanted", "roll", "result"),
    [("cautious", 1, "cautious"), ("standard", 19, "defensive"), ("reckless", 20, "reckless")],
)
def test_after_the_first_melee_round_one_notch_is_free_and_more_need_dc_20(wanted, roll, result):
    change = melee(A={"strategy": wanted})
    change["dice"]["A"]["strategy"] = [roll]
    assert fight(None, None, melee(A={"strategy": "defensive"}), change).a.strategy == result


@pytest.mark.parametrize(("roll", "result"), [(13, "taunt"), (12, "cautious-combat")])
def test_a_change_of_tactic_is_checked_with_the_old_tactics_bonus(roll, result):
    change = melee(A={"tactic": "taunt"})
    change["dice"]["A"]["tactic"] = [roll]
    assert (
        fight({"tactics": ["cautious-combat", "taunt"], "tactic": "cautious-combat"}, None, change).a.tactic == result
    )


def test_a_lost_target_is_replaced_by_the_first_enemy_listed():
    fought = fight(None, {"hp": 1}, melee(A=15, C=2), melee(A=15, C=2), others=[army("C", "east")])
    assert fought.others[0].hp == 28


def test_a_tie_does_not_shake_off_a_pursuer_who_then_attacks_in_melee_even_at_range():
    fought = fight(LEAVING, None, ranged(A={"withdraw": 10}, B={"pursue": 10, "attack": 15}))
    assert (fought.a.status, fought.a.hp) == ("withdrawn", 26)


def test_by_the_book_a_failed_withdrawal_stays():
    fought = fight(
        LEAVING, None, melee(A={"withdraw": 1, "attack": 20}, B={"pursue": 10}), options={"failed_withdrawal": "stays"}
    )
    assert (fought.a.status, fought.b.hp) == ("fighting", 33)


def test_an_army_that_keeps_at_range_is_out_of_reach_of_swords():
    fought = fight(
        LEAVING | {"ranged": True},
        None,
        melee(A={"withdraw": 20, "attack": 15, "withdraw_to": "range"}, B={"pursue": 1, "attack": 20}),
    )
    assert (fought.a.status, fought.a.hp, fought.b.hp) == ("fighting", 33, 30)


def test_a_pursuer_can_let_it_go():
    fought = fight(LEAVING, None, melee(A={"withdraw": 1}, B={"pursue": 20, "attack": 20, "let_go": True}))
    assert (fought.a.status, fought.a.hp) == ("withdrawn", 33)


@pytest.mark.parametrize(
    ("hp", "attack", "rout", "parting", "result"),
    [
        (12, 15, 1, 20, ("fighting", 7)),
        (11, 15, 15, 20, ("fighting", 6)),
        (11, 15, 14, 12, ("routed", 4)),
        (11, 15, 14, 16, ("defeated", 0)),
        (3, 2, 1, 20, ("fighting", 3)),
    ],
)
def test_damage_down_to_the_acr_tests_the_nerve_and_a_rout_draws_a_parting_shot(hp, attack, rout, parting, result):
    fought = fight({"hp": hp}, None, melee(A={"rout": rout}, B={"attack": attack, "parting": parting}))
    assert (fought.a.status, fought.a.hp) == result


def test_an_army_with_no_enemy_left_cannot_rout():
    assert fight({"hp": 8}, {"hp": 1}, melee(A={"attack": 15, "rout": 1}, B=15)).battle.winner == "north"


def test_both_sides_can_rout():
    each = {"attack": 15, "rout": 1}
    fought = fight({"hp": 8}, {"hp": 8}, melee(A=each, B=each))
    assert (fought.a.status, fought.b.status, fought.battle.winner) == ("routed", "routed", None)


@pytest.mark.parametrize(("rule", "hp"), [("adjacent", 3), ("all", 1)])
def test_a_ranged_round_has_parting_shots_only_by_the_book(rule, hp):
    volley = ranged(A={"rout": 1}, B={"attack": 15, "parting": 12})
    assert fight({"hp": 8}, {"ranged": True}, volley, options={"parting_shots": rule}).a.hp == hp


def test_the_gm_can_name_who_takes_the_parting_shots():
    ruling = {"do": "adjust", "army": "A", "struck_by": ["C"]}
    clash = melee(gm=[ruling], A={"rout": 1}, B={"attack": 15, "parting": 20}, C={"parting": 11})
    assert fight({"hp": 8}, None, clash, others=[army("C", "north")]).a.hp == 2


def test_a_trapped_army_surrenders():
    fought = fight({"hp": 8, "trapped": True}, None, melee(A={"rout": 1}, B=15))
    assert (fought.a.status, fought.a.hp) == ("defeated", 3)


def test_bleeding_can_end_the_battle_before_anyone_attacks():
    fought = fight(having("bleed"), {"hp": 8}, melee(A=11), melee(A={"bleed": 6}, B={"rout": 20}), melee(A=2))
    assert fought.b.hp == 1
    fought = fight(having("bleed"), {"hp": 7}, melee(A=11, B={"rout": 20}), melee(A={"bleed": 6}, B=20))
    assert (fought.battle.winner, fought.a.hp) == ("north", 33)


def test_an_army_that_fails_any_check_while_afraid_routs():
    second = melee(A={"parting": 2}, B={"tactic": "taunt"})
    second["dice"]["B"]["tactic"] = [1]
    assert fight(having("fear"), {"tactics": ["taunt"]}, melee(A=11, B={"fear": 1}), second).b.status == "routed"


def test_a_shared_fortification_wears_down_for_all_its_defenders_but_not_its_moat():
    keep = {"name": "Keep", "parts": [{"kind": "moat", "defense": 1}, {"kind": "walls", "defense": 4}]}
    sheltered = {"fortification": "Keep"}
    fought = fight(
        {"resources": ["siege-engines:2"]},
        sheltered,
        melee(A={"siege": [4, 4]}, C=2),
        others=[army("C", "south", **sheltered)],
        fortifications=[keep],
    )
    assert [fought.figure("dv", name, "A") for name in "BC"] == [17, 17]


def test_a_modifier_for_one_round_ends_with_it():
    cheer = {
        "do": "add-modifier",
        "modifier": {"name": "Cheer", "figure": "om", "amount": 3, "side": "north", "lasts": "round"},
    }
    assert fight(None, None, melee(gm=[cheer], A=15), melee(A=15)).b.hp == 33 - 8 - 5


def test_reinforcements_fight_in_the_round_that_they_arrive():
    assert fight(None, None, melee(gm=[{"do": "reinforce", "army": army("C", "north")}], C=15)).b.hp == 28


def test_the_gm_can_end_the_battle_and_later_rounds_are_ignored():
    fought = fight(None, None, {"gm": [{"do": "end", "winner": "south"}]}, melee(A=20))
    assert (fought.battle.winner, fought.b.hp) == ("south", 33)


def test_standing_orders_shoot_once_then_close():
    battle = fight({"ranged": True}, None, to_end=True).battle
    assert (battle.stage, battle.ranged_rounds) == ("over", 1)


def test_armies_that_cannot_harm_each_other_reach_a_stalemate():
    battle = fight(having("incorporeal"), having("incorporeal"), to_end=True).battle
    assert (battle.stage, battle.winner, battle.melee_rounds) == ("over", None, rounds.LONGEST_BATTLE)


@pytest.mark.parametrize(
    ("a", "played", "reason"),
    [
        (
            {},
            [melee(A={"tactic": "taunt"})],
            "Round 1: A: “taunt” is not a valid tactic. The choices are: standard, withdraw.",
        ),
        ({}, [melee(A={"target": "A"})], "not a valid target. The choices are: B."),
        ({}, [melee(A={"action": "potions"})], "The choices are: attack, hold."),
        ({}, [ranged(A={"strategy": "reckless"})], "cannot be ordered in a ranged round"),
        ({}, [melee(), ranged()], "no ranged round can follow"),
        (
            {"resources": ["healing-potions"]},
            [melee(A={"action": "potions"})] * 3,
            "Round 3: A: Healing potions has no use left",
        ),
        (having("smite-evil"), [ranged(A={"use": ["smite-evil"]})], "cannot be used just now"),
        (
            having("rage"),
            [melee(A={"use": ["rage"]}), melee(A={"tactic": "withdraw"})],
            "Rage bars Withdraw. The choices are: standard.",
        ),
        (having("mindless"), [melee(A={"strategy": "reckless"})], "The choices are: standard."),
        (having("mindless") | using("taunt"), [], "The choices are: standard."),
    ],
)
def test_an_illegal_order_is_refused_with_the_legal_ones(a, played, reason):
    with pytest.raises(Refusal) as refusal:
        fight(a, None, *played)
    assert reason in str(refusal.value)
