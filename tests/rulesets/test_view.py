from rulesets.core.text import ENGLISH
from rulesets.core.visibility import GM, SecretTag, Viewer
from rulesets.kingdom.ruleset import KINGDOM
from tests.rulesets.table import army, fight, having, melee, using

A_PLAYER = Viewer(forces=frozenset("A"), revealed=frozenset([SecretTag("B")]))


def cards(battle, viewer=GM, answers=None):
    rehearsed = KINGDOM.rehearse(battle, KINGDOM.command(battle, answers or {}))
    return {card.key: card for host in KINGDOM.view(rehearsed, viewer).sides for card in host.cards}


def choices(battle, field):
    [question] = [each for each in KINGDOM.pending(battle).decisions[0].questions if each.field == field] or [None]
    return question and {choice.value: ENGLISH.translate(choice.cost) for choice in question.choices}


def test_the_log_explains_every_number():
    log = fight({"strategy": "reckless"}, using("defensive-wall"), melee(A=15), conditions=["fog"]).log()
    start = log.index("A hit B: 6 damage.")
    assert log[start + 1 : start + 6] == [
        "Rolled 15 (d20, typed) +10 = 25, against DV 18.",
        "OM: +6 ACR, +4 Reckless strategy.",
        "DV: +10 base, +6 ACR, +2 Defensive wall.",
        "Damage: +7 over the DV, +6 Reckless strategy.",
        "Then −50% Fog: 13 became 6.",
    ]


def test_a_modifier_that_does_not_apply_is_listed_with_the_reason():
    om = cards(fight(using("cavalry-experts") | having("darkvision"), conditions=["darkness"]).battle)["A"].om
    assert om.value == 6
    assert [(part.amount, ENGLISH.translate(part.term.name), ENGLISH.translate(part.idle)) for part in om.parts] == [
        ("+6", "ACR", ""),
        ("+2", "Cavalry experts", "only when it is mounted"),
        ("−2", "Darkness", "cancelled by Darkvision"),
    ]


def test_a_card_says_what_its_drafted_orders_would_need_to_hit():
    assert (
        ENGLISH.translate(cards(fight().battle, answers={"A": {"strategy": "aggressive"}})["A"].forecast)
        == "hits on 9+"
    )


def test_a_choice_says_what_it_costs():
    battle = fight({"morale": 2, "tactics": ["taunt"]}, None, melee()).battle
    assert choices(battle, "tactic") == {"standard": "", "withdraw": "", "taunt": "needs Morale DC 15: 40%"}
    assert choices(battle, "strategy")["reckless"] == "needs Morale DC 20: 15%"


def test_a_power_is_offered_only_while_it_can_be_used():
    troops = having("smite-evil", resources=["healing-potions"])
    assert choices(fight(troops | {"ranged": True}).battle, "use-smite-evil") is None
    assert choices(fight(troops).battle, "use-smite-evil")["yes"] == "uses left: 1"
    spent = fight(troops, None, melee(A={"use": ["smite-evil"], "action": "potions"})).battle
    assert (choices(spent, "use-smite-evil"), choices(spent, "action")["potions"]) == (None, "uses left: 1")


def test_a_reader_sees_only_what_is_marked_for_them():
    fought = fight(
        None, having("invisibility", "rend"), melee(A=15, B=15, C={"action": "hold"}), others=[army("C", "south")]
    )
    seen = cards(fought.battle, A_PLAYER)
    assert seen.keys() == {"A", "B"}
    assert (seen["B"].health, seen["B"].dv, seen["B"].entries, seen["A"].forecast) == (None, None, (), "")
    told = "\n".join(fought.log(A_PLAYER))
    assert "B hit A: 8 damage." in told
    assert "−2 something unseen" in told
    assert [secret for secret in ("Invisibility", "Rend", "C ", "against DV 16") if secret in told] == []


def test_what_has_no_mark_is_for_the_gm_alone():
    assert (GM.sees(None), A_PLAYER.sees(None)) == (True, False)
