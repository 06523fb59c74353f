"""A skirmish, through its pages. On the demo's board, Maud is at D5, and the sentry with its halberd at J5."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from armies.models import Character
from battles.engine import auto_resolve
from battles.models import Battle
from battles.screen import hex_shapes
from campaigns.i18n import translate
from campaigns.jobs.embedded import run_due_jobs
from rulesets.core.hexes import ORIGIN
from rulesets.registry import play_file
from rulesets.skirmish.view import view
from tests.battles.test_zones import adjust, end, send
from tests.visitor import Visitor, filled, text
from tests.war import HTMX, Table


def key(name):
    return Character.objects.get(name__contains=name).key


def order(name, **answers):
    return {f"order.{key(name)}.{field}": value for field, value in answers.items()}


def begin(war, **places):
    table = war.battle("Toll Gate")
    table.start()
    initiative = {
        f"die.placing.{key(name)}.initiative.0": roll
        for name, roll in (("Maud", 20), ("sentry", 10), ("Tancred", 2), ("raider", 1))
    }
    table.post("resolve", initiative | {f"order.{key(name)}.hex": at for name, at in places.items()})
    return table


def who(table, name):
    return table.state.by_key(key(name))


def test_a_move_shows_its_cost_and_what_it_offers_before_it_is_confirmed(war):
    table = begin(war, Maud="f5")
    shown = text(table.post("draft", order("Maud", hex="I5")))
    assert re.search("Cost: 3 of 5.*Leaving H5 offers Orc sentry an opportunity attack.*Move to I5", shown)
    assert who(table, "Maud").at.label == "F5"
    table.post("resolve")
    assert "Opportunity attack: Orc sentry on Maud" in table.read()
    table.post("resolve", {f"die.round-1.{key('sentry')}.attack.0": 99})
    assert (who(table, "Maud").at.label, table.state.movement) == ("I5", 2)
    assert "target’s field of vision. Defense left: 30" in text(table.post("draft", order("Maud", hex="J5")))
    table.post("undo")
    assert who(table, "Maud").at.label == "H5"


@pytest.mark.parametrize(
    ("answers", "reason"),
    [
        ({"hex": "N1"}, "too far for this turn"),
        ({"hex": "G4"}, "G4 is blocked"),
        ({"hex": "<b>"}, "“<b>” is not on the board"),
        ({"hex": "J5"}, "within reach or range"),
    ],
)
def test_an_illegal_deed_is_explained_and_refused(war, answers, reason):
    table = begin(war)
    assert reason in text(table.post("draft", order("Maud", **answers)))
    version = table.battle.version
    assert (table.post("resolve").status_code, table.battle.version) == (422, version)


def test_the_gm_blocks_hexes_and_adjusts_a_character(war):
    table = begin(war)
    assert "D5 cannot be blocked while someone stands there" in text(table.tool("block", hexes="D5"))
    table.tool("block", hexes="a1, B1")
    adjust(table, key("Maud"), hp=0, at="C1")
    assert ([each.label for each in sorted(table.state.blocked)], table.state.active.name) == (
        ["A1", "B1"],
        "Orc sentry",
    )
    assert play_file(war.gm.get(table.url("battle-file")).content).state.by_key("Maud").at.label == "C1"


def test_wounds_go_back_to_the_campaign_as_amended(war):
    table = begin(war)
    adjust(table, key("Maud"), hp=7)
    adjust(table, key("sentry"), hp=0)
    adjust(table, key("raider"), hp=0)
    table.post("apply", {"hp3": 2})
    assert list(Character.objects.order_by("pk").values_list("hp", "engaged")) == [
        (7, False),
        (12, False),
        (0, False),
        (2, False),
    ]


@pytest.fixture
def anna(war):
    player = war.join("Anna")
    war.place("Anna", characters=key("Maud"))
    return player


def test_a_player_moves_their_own_character_at_once_and_only_once(war, anna):
    table = begin(war, Maud="J7")
    assert "Move to" not in anna.read(table.url())
    assert "Choose what to do first" in text(send(table, anna, ready=1))
    assert "Move to J6" in text(send(table, anna, order("Maud", hex="J6")))
    form = filled(anna.get(table.url()), {}) | {"ready": 1}
    assert [anna.post(table.url("battle-orders"), form, headers=HTMX).status_code for _tap in range(2)] == [200, 409]
    assert (who(table, "Maud").at.label, table.state.movement) == ("J6", 4)

    shown = text(send(table, anna, order("Maud", hex="J5")))
    assert ("Attack Orc sentry" in shown, "cannot be dodged or blocked" in shown, "Dodge 30, Block 0" in shown) == (
        True,
        True,
        False,
    )
    send(table, anna, ready=1)
    anna.post(table.url("battle-rolls"), {f"die.round-1.{key('Maud')}.attack.0": 71}, headers=HTMX)
    assert "Maud missed Orc sentry" in anna.read(table.url())
    send(table, anna, ready=1, **order("Maud", deed="end"))
    assert table.state.active.name == "Orc sentry"
    assert (
        anna.post(table.url("battle-orders"), {"force": key("sentry"), "turn": "round-1", "ready": 1}).status_code
        == 403
    )


def test_a_hidden_character_is_on_no_page(war, anna):
    war.show(Character.objects.get(name="Orc raider"), "nothing")
    table, pages = begin(war, raider="E5"), []
    pages.append(send(table, anna, order("Maud", hex="E5")))
    pages.append(send(table, anna, order("Maud", hex="D7")))
    table.post("play-out")
    pages += [anna.get(table.url(name)) for name in ("battle", "battle-log", "battle-report")]
    pages += [anna.get(war.url("barracks")), Visitor().get(war.link("display"))]
    assert [number for number, page in enumerate(pages) if re.search(f"raider|{key('raider')}", page.text)] == []
    assert "someone unseen" in pages[3].text.lower()


def test_a_deadline_plays_the_whole_turn(war, anna):
    war.customs(hours_to_answer=1)
    table = begin(war)
    Battle.objects.update(deadline=timezone.now() - timedelta(seconds=1))
    auto_resolve.enforce_deadlines()
    assert (who(table, "Maud").at.label, table.state.stage) == ("H5", "opportunity")


@pytest.mark.parametrize(("winner", "amount"), [("Crown", 4), ("Horde", -4)])
def test_the_heroes_fight_is_offered_to_the_kingdom_battle(war, winner, amount):
    battle = war.duel()
    ticks = {f"{key(name)}-fights": "on" for name in ("Maud", "sentry")}
    war.gm.submit(war.url("battle-new") + f"?ruleset=skirmish&within={battle.battle.key}", ticks)
    fight = Table(war, Battle.objects.first())
    fight.start()
    assert ("Duel: the heroes’ fight · Under way" in battle.read(), "Heroics" in battle.read()) == (True, False)
    end(fight, winner)
    assert f"Heroics {amount:+}".replace("-", "−") in battle.read()
    address = battle.url("battle-tool", "heroics") + f"?for={fight.battle.key}"
    war.gm.post(address, filled(war.gm.get(address), {}) | {"seen_version": battle.battle.version}, headers=HTMX)
    run_due_jobs()
    assert [force.conditions for force in battle.state.forces] == [(f"heroics:{amount}",), ()]
    assert ("was applied" in battle.read(), "4…" in battle.read()) == (True, False)
    assert play_file(war.gm.get(battle.url("battle-file")).content).state.forces[0].conditions == (f"heroics:{amount}",)
    battle.post("undo")
    assert ("was applied" in battle.read(), "4…" in battle.read()) == (False, True)


def test_the_largest_board_is_a_light_page(war):
    table = war.battle("Toll Gate")
    war.gm.submit(table.url("battle-edit"), width=50, height=50)
    table.start()
    table.post("resolve")
    assert len(war.gm.get(table.url()).content) < 80_000
    assert hex_shapes.outline(ORIGIN.within(1)).count(" ") == 1 + 2 * 18


def plan_of(response):
    return re.search(r'<polyline class="way[^>]*>|$', response.text)[0], text(response).partition("Turn: Maud")[2]


@pytest.mark.parametrize("to", ["F5", "G5", "E6"])
def test_a_plan_is_the_same_wherever_a_hidden_character_stands(war, anna, to):
    war.show(Character.objects.get(name="Orc raider"), "nothing")
    table, plans = begin(war, raider="A1"), []
    for at in ("A1", "F5"):
        adjust(table, key("raider"), at=at)
        plans.append(plan_of(send(table, anna, order("Maud", hex=to))))
    assert (plans[0], f"Move to {to}" in plans[0][1]) == (plans[1], True)


def test_a_move_into_a_hidden_character_stops_short_pays_for_the_step_and_replays(war, anna):
    war.show(Character.objects.get(name="Orc raider"), "nothing")
    table = begin(war, raider="F5")
    adjust(table, key("raider"), facing=0)
    assert "Maud ran into someone unseen at F5" in text(send(table, anna, order("Maud", hex="F5"), ready=1))
    played = play_file(war.gm.get(table.url("battle-file")).content).state
    assert [(each.active.at.label, each.movement) for each in (table.state, played)] == [("E5", 3)] * 2


def test_choosing_a_first_place_does_not_find_a_hidden_character(war, anna):
    war.show(Character.objects.get(name="Orc raider"), "nothing")
    table = war.battle("Toll Gate")
    table.start()
    sent = send(table, anna, order("Maud", hex=who(table, "raider").at.label), ready=1)
    assert (sent.status_code, "is taken" in text(sent), "is taken" in table.read()) == (200, False, True)


def test_before_initiative_the_hexes_that_can_be_blocked_are_those_that_the_board_shows_free(war):
    table = war.battle("Toll Gate")
    table.start()
    table.post("draft", order("Maud", hex="A1"))
    assert "A1 cannot be blocked" in text(table.tool("block", hexes="A1"))
    table.tool("block", hexes="D5")
    table.post("resolve")
    played = play_file(war.gm.get(table.url("battle-file")).content).state
    assert ([each.label for each in played.blocked], played.by_key("Maud").at.label) == (["D5"], "A1")


def test_the_hint_offers_only_what_is_left_of_the_turn(war):
    table = begin(war, Maud="A1")
    assert translate(view(table.state, war.seat.viewer).hint) == "Press a hex to move there, or an enemy to attack."
    table.post("resolve", order("Maud", hex="F1"))
    assert translate(view(table.state, war.seat.viewer).hint) == "Press an enemy to attack."
