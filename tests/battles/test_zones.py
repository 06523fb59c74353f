"""A battle for three zones, through its pages."""

import html
import json
import re
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from armies.models import Caster, Character, Knight, Unit
from battles.engine import auto_resolve
from battles.models import Battle
from campaigns.jobs.embedded import run_due_jobs
from rulesets.registry import play_file
from tests.site import ROOT
from tests.visitor import Visitor, filled, text
from tests.war import HTMX, Table


def unit(war, name):
    return Unit.within(war.campaign).get(name=name)


def place(war, **places):
    return {f"order.{unit(war, name).key}.place": where for name, where in places.items()}


@pytest.fixture
def table(war):
    """The demo's, with the Horde deployed."""
    table = war.battle("Greyfell")
    table.start()
    table.post("resolve")
    return table


def figures(table, name):
    found = next(each for each in table.state.units if each.name == name)
    return found.status, found.force, found.morale


def adjust(table, key, **fields):
    address = table.url("battle-tool", "adjust") + f"?for={key}"
    form = filled(table.gm.get(address), fields) | {"seen_version": table.battle.version}
    table.gm.post(address, form, headers=HTMX)
    run_due_jobs()


def end(table, winner):
    table.tool("end", winner=table.war.faction(winner).key)


def chance(page):
    return int(re.search(r"The Crown (\d+)%", text(page))[1])


def test_odds_follow_the_placing_and_the_suggestion_is_best(war, table):
    page = war.gm.get(table.url())
    weaker = table.post("draft", place(war, Spearmen="barracks", Ferrymen="center-front"))
    suggestion = json.loads(html.unescape(re.search(r'data-suggestion="([^"]+)"', page.text)[1]))
    best = table.post("draft", {f"order.{key}.place": where for key, where in suggestion.items()})
    assert chance(weaker) < chance(page) < chance(best)
    table.post("resolve")
    assert {each.key: each.place for each in table.state.units if each.key in suggestion} == suggestion


def test_an_illegal_deployment_is_shown_and_refused(war, table):
    assert "cannot both stand there" in text(table.post("draft", place(war, Ferrymen="center-front")))
    for move in ("resolve", "play-out"):
        response = table.post(move)
        assert (response.status_code, table.state.stage) == (422, "deploy")


def test_a_zone_at_a_time_with_typed_dice_a_spell_and_undo(war, table):
    table.post("resolve")
    table.ask_for("test")
    ogres, guard, ysa = unit(war, "Hill Ogres").key, unit(war, "Old Guard").key, Caster.objects.get().key
    orders = {f"order.{ysa}.spell": "1", f"order.{ysa}.target": ogres}
    table.post(
        "resolve",
        orders | {f"die.round-1.{ogres}.battle.0": 2, f"die.round-1.{guard}.battle.0": 3},
        **{"order..pace": "zone"},
    )
    table.post("answer", {f"die.round-1.{ogres}.test.0": 2})
    assert (figures(table, "Hill Ogres"), table.state.zones_fought) == (("fighting", 4, 1), 1)
    for said in (
        "Ysa cast Enfeeble on Hill Ogres",
        "Old Guard beat Hill Ogres, 7 to 6",
        "Finish round 1",
        "Ysa Dread, Panic",
    ):
        assert said in table.read()
    table.post("undo")
    assert (figures(table, "Hill Ogres"), table.form()[f"die.round-1.{ogres}.battle.0"]) == (("fighting", 5, 2), ["2"])


@pytest.mark.parametrize(("carry", "left"), [({}, (3, 4)), ({"carry_over": "on"}, (3, 1))])
def test_routed_units_are_lost_and_the_others_recover_or_carry_their_losses(war, table, carry, left):
    table.post("resolve")
    assert war.gm.get(war.url("fighter-edit", "units", unit(war, "Miners"))).status_code == 302
    adjust(table, unit(war, "Spearmen").key, morale=1, force=9)
    adjust(table, unit(war, "Miners").key, routed="on")
    end(table, "Crown")
    table.post("apply", carry)
    assert (unit(war, "Spearmen").figures, unit(war, "Miners").lost, unit(war, "Thralls").lost) == (left, True, False)
    assert not any(each.engaged for model in (Unit, Caster) for each in model.objects.all())
    assert not unit(war, "Town Levy").has_fought
    table.post("undo")
    assert (unit(war, "Miners").lost, unit(war, "Miners").engaged) == (False, True)


def muster(war, *armies, **fields):
    ticks = {f"{war.army(name).key}-fights": "on" for name in armies}
    war.gm.submit(war.url("battle-new") + "?ruleset=zones", ticks | fields, name="Mustered")
    table = Table(war, Battle.objects.first())
    table.start()
    return table


def test_a_kingdom_army_is_mustered_and_goes_through_the_usual_aftermath(war):
    guard, fangs = war.army("Guard"), war.army("Fangs")
    table = muster(
        war,
        "Guard",
        "Fangs",
        "Heron",
        **{f"{guard.key}-force": 9, f"{fangs.key}-force": 9, f"{war.army('Heron').key}-force": 0},
    )
    assert (figures(table, "Ford Guard"), war.army("Guard").engaged) == (("fighting", 9, 3), True)
    table.post("resolve")
    table.post("resolve")
    table.ask_for("aftermath")
    end(table, "Crown")
    assert table.form()[f"order..{fangs.key}"] == ["withdrawn"]
    table.post("resolve", {f"order..{fangs.key}": "defeated"})
    rolls = {f"die.aftermath.{guard.key}.loyalty.0": 20, f"die.aftermath.{fangs.key}.fate.0": 50}
    table.post("answer", rolls)
    assert "Morale goes from +1 to +2" in table.read()
    table.post("apply")
    grukka = war.commander("Grukka")
    assert (war.army("Guard").morale, war.army("Fangs").status, war.faction("Crown").xp) == (2, "defeated", 1600)
    assert (grukka.status, grukka.captor, war.commander("Aude").engaged) == ("captured", war.faction("Crown"), False)
    assert (war.army("Heron").engaged, war.army("Heron").fought_on) == (False, None)
    assert "Grukka was captured" in war.gm.read(table.url("battle-report"))


def test_playing_it_out_stops_for_the_outcomes(war):
    table = muster(war, "Guard")
    table.post("play-out")
    assert "How did each kingdom army fare?" in table.read()


def test_a_setup_needs_two_sides(war):
    only_ours = {f"{each.key}-fights": [] for each in Unit.objects.filter(faction=war.faction("Horde"))}
    response = war.gm.submit(war.url("battle-new") + "?ruleset=zones", only_ours, name="Alone")
    assert (response.status_code, "Tick units of exactly two" in text(response)) == (422, True)
    assert war.gm.get(war.url("battle-new"), {"ruleset": "chess"}).status_code == 404


@pytest.fixture
def anna(war):
    player = war.join("Anna")
    war.place("Anna", units=[unit(war, name).key for name in ("Spearmen", "Miners")], casters=Caster.objects.get().key)
    return player


def send(table, player, changes=None, **more):
    response = player.post(
        table.url("battle-orders"), filled(player.get(table.url()), changes or {}) | more, headers=HTMX
    )
    run_due_jobs()
    return response


def test_a_player_sees_the_enemy_once_deployed_and_gives_their_own_orders(war, anna):
    table = war.battle("Greyfell")
    war.show(unit(war, "Slingers"), "nothing")
    table.start()
    table.post("draft", place(war, Thralls="barracks"))
    assert "Ogres" not in anna.read(table.url())
    table.post("resolve")
    seen = anna.read(table.url())
    assert (
        "Hill Ogres Force 5" in seen,
        [each for each in ("Thralls", "Slingers", "%", "Suggest") if each in seen],
    ) == (True, [])
    for page in (table.url("battle-log"), table.url("battle-report"), war.url("barracks"), war.link("display")):
        assert not re.search("Thralls|Slingers", (Visitor() if "display" in page else anna).get(page).text), page

    assert "cannot both stand there" in text(send(table, anna, place(war, Miners="center-front"), ready=1))
    send(table, anna, place(war, Miners="center-front", Spearmen="right-front"), ready=1)
    assert (
        anna.post(table.url("battle-orders"), {"force": unit(war, "Hunters").key, "turn": "deploy-2"}).status_code
        == 403
    )
    assert "Every player is ready" in table.read()
    table.post("resolve")
    assert table.state.line(table.state.sides[1], "center")[0].name == "Miners"

    assert "Waiting for Anna" in table.read()
    send(table, anna, {f"order.{Caster.objects.get().key}.spell": "0"})
    assert "Choose a target for the spell of Ysa" in text(send(table, anna, ready=1))
    send(table, anna, {f"order.{Caster.objects.get().key}.target": unit(war, "Axe Band").key}, ready=1)
    table.post("resolve")
    assert "Type it, or leave it blank Miners: battle roll" in anna.read(table.url())


def test_players_get_odds_and_the_suggestion_where_the_gm_allows(war, table, anna):
    for shown, expected in ((1, (True, False)), (2, (True, True))):
        war.gm.post(table.url("battle-council"), {"odds_shown": shown}, headers=HTMX)
        assert ("The odds are exact" in anna.read(table.url()), "Suggest" in anna.read(table.url())) == expected


def test_at_a_deadline_clashing_places_give_way_to_the_proposed_ones(war, table, anna):
    war.customs(hours_to_answer=1)
    table.post("draft", place(war, Ferrymen="left-front"))
    Battle.objects.update(deadline=timezone.now() - timedelta(seconds=1))
    auto_resolve.enforce_deadlines()
    assert (table.state.stage, table.state.unit(unit(war, "Ferrymen").key).zone) == ("fight", "center")


def upload(war, content, **fields):
    preview = war.gm.post(war.url("battle-upload"), {"file": SimpleUploadedFile("battle.json", content)})
    assert war.gm.post(war.url("battle-upload"), filled(preview, fields)).status_code == 302
    run_due_jobs()
    return Table(war, Battle.objects.first())


@pytest.mark.parametrize("name", ["Greyfell", "Toll Gate", "Lindmere"])
def test_a_battle_is_downloaded_uploaded_and_reported(war, rival, name):
    table = war.battle(name)
    table.start()
    table.post("play-out")
    content = war.gm.get(table.url("battle-file")).content
    rules, _steps, state, _seed = play_file(content)
    assert [each.points for each in rules.vitals(state, war.seat.viewer).values() if each.points[0]] != []
    copy = upload(rival, content)
    log = [
        re.sub(r" 2\b|, typed", "", each.gm.read(each.url("battle-log")).partition("Back to the battle")[2])
        for each in (table, copy)
    ]
    assert sorted(log[0].split(". ")) == sorted(log[1].split(". "))
    copy.post("apply")
    upload(rival, content)
    names = [each.name for model in (Unit, Character, Knight) for each in model.current(rival.campaign)]
    assert len(set(names)) == len(names)
    assert copy.battle.status == "settled"
    assert re.search("Victory goes to|Glory", rival.gm.get(copy.url("battle-report-text", "markdown")).text)


@pytest.mark.parametrize("name", ["zones", "skirmish", "knights"])
def test_an_example_is_prepared_as_it_is_laid_out(war, name):
    content = (ROOT / f"examples/{name}.json").read_bytes()
    table = upload(war, content, replays=0)
    written, original = json.loads(war.gm.get(table.url("battle-file")).text.replace(' 2"', '"')), json.loads(content)
    for part in {"sides", "board"} & original.keys():
        assert written[part] == original[part]
    assert [each["at"] for each in written.get("characters", ())] == [
        each["at"] for each in original.get("characters", ())
    ]
    table.start()
    assert table.battle.status == "fighting"


@pytest.mark.parametrize("deployed", [0, 1])
def test_a_battle_that_was_ended_during_deployment_replays_to_the_same_winner(war, rival, deployed):
    table = war.battle("Greyfell")
    table.start()
    if deployed:
        table.post(
            "resolve", {f"order.{each.key}.place": "barracks" for each in table.state.of_side(table.state.sides[0])}
        )
    end(table, "Horde")
    content = war.gm.get(table.url("battle-file")).content
    played = play_file(content).state
    assert (played.winner, [each.status for each in played.units].count("benched")) == ("The Horde", len(played.units))
    assert upload(rival, content).state.winner == "The Horde"


def test_lost_force_that_carries_over_is_logged(war, table):
    table.post("resolve")
    adjust(table, unit(war, "Spearmen").key, force=1)
    end(table, "Crown")
    table.post("apply", {"carry_over": "on"})
    assert re.findall(r"(\w+): its losses carry over. (Force \d)", table.read()) == [("Spearmen", "Force 1")]
