"""Odds and advice, through their pages."""

import json
import re
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.db import connection
from django.utils import timezone

from battles.engine import auto_command, drafts, steps
from battles.models import OddsJob
from battles.odds import jobs as odds_jobs
from battles.tasks import run_next_odds_batch
from campaigns.jobs import runner
from campaigns.jobs.embedded import run_due_jobs
from campaigns.models import Job
from rulesets.core import trials
from rulesets.core.interface import Brief
from rulesets.kingdom.odds import search
from rulesets.kingdom.ruleset import KINGDOM
from tests.rulesets.table import army, document, having
from tests.site import ROOT
from tests.visitor import Visitor, filled, text
from tests.war import HTMX


@pytest.fixture(autouse=True)
def _short_batches(monkeypatch):
    """One batch is then 50 battles of one trial of four armies, whatever the machine's speed."""
    monkeypatch.setattr(trials, "FIRST_BATCH_FORCES", 200)
    monkeypatch.setattr(trials, "LATER_BATCH_FORCE_ROUNDS", 0)
    monkeypatch.setattr(search, "ARMIES_IN_A_BATCH", 6000)
    monkeypatch.setattr(odds_jobs, "BATCH_SECONDS", -1)
    monkeypatch.setattr(odds_jobs, "WANTED_FOR", timedelta(hours=1))


def work(batches=40):
    return sum(run_next_odds_batch() for _ in range(batches))


def figures(visitor, address, batches=40, **query):
    visitor.get(address, query or None)
    work(batches)
    return visitor.get(address, query or None)


def convene(table, **fields):
    address = table.url("battle-council")
    assert table.gm.post(address, filled(table.gm.get(address), fields), headers=HTMX).status_code == 200


def cards(table):
    drafted = drafts.answers(table.battle, steps.pending_in(table.battle))
    return {force: order for force, order in drafted.items() if order}


def ford(war):
    table = war.battle()
    table.start()
    table.resolve()
    return table


def test_a_duel_is_exact_and_its_page_does_not_work_it_out(war):
    table = war.duel()
    assert table.url("battle-odds") in war.gm.get(table.url()).text
    assert not OddsJob.objects.exists()
    waiting = war.gm.get(table.url("battle-odds"))
    assert (waiting["X-Working"], "Working it out" in text(waiting)) == ("1", True)
    assert work() == 1
    done, odds = war.gm.get(table.url("battle-odds")), KINGDOM.solve(table.state, {})
    guard = table.force("Guard")
    fate = odds.fates[guard.key]
    assert f"The Crown {odds.win[guard.side]:.0%}" in text(done)
    assert f"Ford Guard {fate.statuses['routed']:.0%} {fate.statuses['defeated']:.0%} {fate.points:.0f}" in text(done)
    assert f"About {odds.rounds_by(0.5)} more rounds" in text(done)
    assert ("Exact. Under standing orders" in text(done), done.has_header("X-Working")) == (True, False)


def test_the_odds_count_the_orders_on_the_cards_that_the_reader_may_know(war, player):
    table, address = war.duel(), war.battle("Duel").url("battle-odds")
    convene(table, odds_shown=1)
    before = text(figures(player, address))
    table.post("draft", {table.order("Fangs", "strategy"): "reckless"})
    odds = KINGDOM.solve(table.state, {table.force("Fangs").key: {"strategy": "reckless"}})
    crown = f"The Crown {odds.win[table.force('Guard').side]:.0%}"
    assert (crown in text(figures(war.gm, address)), crown in before) == (True, False)
    assert text(figures(player, address)) == before


def test_a_prepared_battle_has_a_first_estimate_that_is_refined(war):
    address = war.battle().url("battle-odds")
    margins = [re.search(r"±([\d.]+) points, from (\d+)", text(figures(war.gm, address, n))).groups() for n in (1, 3)]
    assert [battles for _margin, battles in margins] == ["50", "200"]
    assert float(margins[0][0]) > 1.8 * float(margins[1][0])


def test_the_label_says_when_the_engine_was_used(war, monkeypatch):
    monkeypatch.setattr("rulesets.kingdom.odds.batch.rounds.MOST_ARMIES", 2)
    assert "the slow way" in text(figures(war.gm, war.battle().url("battle-odds"), 1))


def test_work_for_a_state_that_has_gone_is_dropped_and_undo_takes_it_up_again(war):
    table = ford(war)
    figures(war.gm, table.url("battle-odds"), 2)
    table.resolve(Archers=2, Riders=2)
    assert work() == 0
    table.post("undo")
    assert "from 100 simulated" in text(war.gm.get(table.url("battle-odds")))
    assert (work(1), OddsJob.objects.get().batches) == (1, 3)


def test_work_that_nobody_asks_for_is_dropped_and_then_forgotten(war):
    war.gm.get(war.battle().url("battle-odds"))
    OddsJob.objects.update(wanted_until=timezone.now() - timedelta(seconds=1))
    assert work() == 0
    odds_jobs.sweep()
    assert OddsJob.objects.update(served_at=timezone.now() - timedelta(days=2)) == 1
    odds_jobs.sweep()
    assert not OddsJob.objects.exists()


def test_a_batch_that_is_delivered_twice_counts_once(war):
    war.gm.get(war.battle().url("battle-odds"))
    pk = OddsJob.objects.get().pk
    assert [bool(odds_jobs.work_on(pk, 0)) for _delivery in range(2)] == [True, False]


@pytest.mark.django_db(transaction=True)
def test_a_batch_runs_in_no_transaction(war, monkeypatch):
    refine, seen = trials.refine, []
    monkeypatch.setattr(trials, "refine", lambda *a, **k: seen.append(connection.in_atomic_block) or refine(*a, **k))
    figures(war.gm, war.battle().url("battle-odds"), 1)
    assert seen == [False]


def test_a_failure_and_a_silent_worker_are_said(war, monkeypatch):
    address = war.battle().url("battle-odds")
    war.gm.get(address)
    OddsJob.objects.update(served_at=timezone.now() - timedelta(minutes=1))
    assert "The worker is not answering" in war.gm.read(address)
    monkeypatch.setattr(trials, "refine", lambda *a, **k: 1 / 0)
    assert work() == 1
    assert "could not be worked out" in war.gm.read(address)


def test_advice_lists_every_strategy_and_known_tactic_with_its_check(war):
    table = war.duel()
    table.resolve(Guard=2, Fangs=2)
    said = text(figures(war.gm, table.url("battle-advice"), 8, army=table.force("Guard").key))
    assert re.search(r"Defensive .*Morale DC 20.*Cautious.*Standard as it stands \d+%.*Aggressive.*Reckless", said)
    assert re.search(r"Withdraw 0% 0%|Withdraw \d+%", said)
    assert re.search(r"Defensive wall (best )?needs Morale DC 15: \d+% \d+%", said)


@pytest.fixture
def commanded(war, django_capture_on_commit_callbacks):
    table = war.duel()
    with django_capture_on_commit_callbacks(execute=True):
        convene(table, commanded=table.force("Fangs").key)
    return table


def test_the_app_drafts_the_best_order_for_an_army_that_it_commands(commanded):
    table, key = commanded, commanded.force("Fangs").key
    assert "○ The app" in table.read()
    work(10)
    chosen = KINGDOM.choose_orders(table.state, Brief((key,)))
    assert ("✓ The app" in table.read(), cards(table)) == (True, chosen)
    table.resolve(Guard=2, Fangs=2)
    assert table.force("Fangs").strategy == chosen[key]["strategy"]


def test_the_apps_orders_do_not_change_with_the_enemys_secret_ones(war, player):
    table, key = war.duel(), war.army("Fangs").key
    convene(table, commanded=key)
    chosen = []
    for strategy in ("standard", "reckless", "defensive"):
        OddsJob.objects.all().delete()
        table.battle.drafts.all().delete()
        table.post("draft", {table.order("Guard", "strategy"): strategy})
        auto_command.draft_orders(table.battle.pk)
        work()
        chosen.append((cards(table)[key], OddsJob.objects.get().digest))
    assert chosen == [chosen[0]] * 3


def adopt(visitor, table, side, **more):
    asked = {"side": side, "seen_version": table.battle.version} | more
    return visitor.post(table.url("battle-adopt"), asked, headers=HTMX)


def test_a_sides_orders_are_shown_and_adopted_with_one_press(war):
    table = ford(war)
    side = table.force("Fangs").side
    horde = tuple(force.key for force in table.state.forces if force.side == side)
    table.post("draft", {table.order("Fangs", "action"): "hold", table.order("Guard", "action"): "hold"})
    assert adopt(war.gm, table, side).status_code == 409
    work(1)
    said = text(figures(war.gm, table.url("battle-plan"), 2, side=side))
    assert re.search(r"Red Fangs .* as the cards stand \S+% .* with these orders \S+% Adopt these orders", said)
    assert adopt(war.gm, table, side, seen_version=0).status_code == 409
    assert adopt(war.gm, table, side).status_code == 200
    advised = KINGDOM.choose_orders(table.state, Brief(horde))
    assert cards(table) == advised | {table.force("Guard").key: {"action": "hold"}}
    assert "These orders are on the cards" in text(war.gm.get(table.url("battle-plan"), {"side": side}))
    assert war.gm.get(table.url("battle-plan"), {"side": "nobody"}).status_code == 204


def test_a_player_is_advised_for_their_own_armies_and_against_those_that_they_see(war, player):
    table = ford(war)
    war.show("Riders", "nothing")
    convene(table, odds_shown=2)
    guard, riders = table.force("Guard"), table.force("Riders")
    said = text(figures(player, table.url("battle-plan"), 1, side=guard.side))
    assert ("Ford Guard" in said, "Archers" in said, "Riders" in said, "Let the app" in said) == (True, *[False] * 3)
    assert json.loads(bytes(OddsJob.objects.get(kind="orders").question))[1]["unseen"] == [riders.key]
    table.post("draft", {table.order("Guard", "action"): "hold"})
    assert adopt(player, table, guard.side).status_code == 200
    assert cards(table) == KINGDOM.choose_orders(table.state, Brief((guard.key,), unseen=(riders.key,)))
    assert player.get(table.url("battle-plan"), {"side": riders.side}).status_code == 204
    assert adopt(player, table, riders.side).status_code == 409


def test_the_app_takes_a_whole_side_and_commands_it_as_it_is_played_out(war, monkeypatch):
    monkeypatch.setattr(steps, "MOST_COMMANDED_TURNS", 2)
    asked, choose = [], search.choose_orders
    monkeypatch.setattr(search, "choose_orders", lambda state, brief: asked.append(state.round) or choose(state, brief))
    table = ford(war)
    start, side = table.state, table.force("Fangs").side
    war.gm.post(table.url("battle-council"), {"odds_shown": 0, "whole_side": side}, headers=HTMX)
    horde = tuple(force.key for force in start.forces if force.side == side)
    assert set(table.battle.commanded) == set(horde)
    table.post("play-out")
    assert (table.battle.status, asked) == ("over", [1, 2])
    second = table.battle.steps.filter(turn="round-2").first()
    assert any(second.command["orders"][key] for key in horde)
    table.post("undo")
    assert table.state == start


def test_the_gm_can_overrule_the_app_before_or_after_it_decides(commanded):
    table, strategy = commanded, commanded.order("Fangs", "strategy")
    table.post("draft", {strategy: "cautious"})
    work(10)
    assert table.form()[strategy] == ["cautious"]
    table.post("draft", {strategy: "standard"})
    auto_command.draft_orders(table.battle.pk)
    assert table.form()[strategy] == ["standard"]


def test_the_app_leaves_an_army_that_gains_a_player(war, commanded):
    war.join("Emil", "Fangs")
    work(10)
    assert not commanded.battle.drafts.filter(ready=True).exists()


def test_players_see_odds_only_where_the_gm_allows(war, player):
    table = ford(war)
    war.show("Riders", "nothing")
    odds, advice = table.url("battle-odds"), table.url("battle-advice")
    assert (odds in player.get(table.url()).text, player.get(odds).status_code) == (False, 403)

    convene(table, odds_shown=1, commanded=table.force("Fangs").key)
    seen = text(figures(player, odds, 1))
    assert odds in player.get(table.url()).text
    assert re.search(r"The Crown \d+% The Horde \d+% Draw .* Ford Guard \d+%", seen)
    assert ("Riders" in seen, "Fangs" in seen, "The app" in player.read(table.url())) == (False, False, False)
    assert player.get(advice, {"army": table.force("Guard").key}).status_code == 403
    assert odds not in Visitor().get(war.link("display")).text

    convene(table, odds_shown=2)
    assert [player.get(advice, {"army": table.force(name).key}).status_code for name in ("Guard", "Fangs")] == [
        200,
        204,
    ]
    assert (
        player.read(table.url("battle-council"))
        == "Advice Orders for a side The Crown Choices of one army Ford Guard Close"
    )
    assert player.post(table.url("battle-council"), {"odds_shown": 0}).status_code == 403


def test_a_hidden_side_is_not_named(war, player):
    table = war.duel()
    war.show("Fangs", "nothing")
    convene(table, odds_shown=1)
    seen = text(figures(player, table.url("battle-odds")))
    assert ("An unseen side" in seen, "Horde" in seen) == (True, False)


def test_the_command_gives_a_line_for_each_file(tmp_path, capsys):
    files = [document(), document(having("poison"), others=[army("C", "south")]), document({"size": "vast"})]
    paths = [tmp_path / f"{number}.json" for number in range(3)]
    for path, content in zip(paths, files, strict=True):
        path.write_text(json.dumps(content))
    with pytest.raises(SystemExit, match="1"):
        call_command("odds", "--json", "--margin=0.1", *paths)
    exact, simulated, refused = map(json.loads, capsys.readouterr().out.splitlines())
    assert (exact["method"], "margin" in exact) == ("exact", False)
    assert exact["win"]["north"] == pytest.approx(exact["win"]["south"]) == pytest.approx((1 - exact["nobody"]) / 2)
    assert (simulated["method"], simulated["win"]["south"] > 0.8, 0 < simulated["margin"] <= 0.1) == (
        "simulated",
        True,
        True,
    )
    assert (simulated["simulator"], exact["forces"]["A"]["commander_lost"]) == ("batch", 0)
    assert "vast" in refused["error"]
    call_command("odds", "--language=fr", ROOT / "examples/kingdom.json")
    assert "Calcul exact. À ordres constants" in capsys.readouterr().out


def test_undo_stops_a_battle_that_is_playing_itself_out_and_no_odds_are_shown_meanwhile(war):
    table = ford(war)
    start = table.state
    war.gm.post(table.url("battle-council"), {"odds_shown": 0, "whole_side": table.force("Fangs").side}, headers=HTMX)
    table.post("play-out", jobs=False)
    seen = table.battle.version
    runner.run(Job.objects.get(task=steps.PLAY_OUT).pk, steps.play_out)
    assert (table.state != start, war.gm.get(table.url("battle-odds")).status_code) == (True, 204)
    war.gm.post(table.url("battle-undo"), {"seen_version": seen}, headers=HTMX)
    run_due_jobs()
    assert table.state == start
