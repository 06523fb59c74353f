from random import Random

from django.db import transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from battles.engine import drafts, steps, undo
from campaigns.jobs.embedded import run_due_jobs
from rulesets.core import dice


def test_undo_keeps_orders_and_dice_so_that_a_ruling_can_change(war):
    table = war.duel()
    table.resolve({table.order("Guard", "strategy"): "cautious"}, Guard=14)
    rolls = table.battle.steps.last().rolls
    table.post("undo")
    table.tool("modifier", name="Mud", whom=f"army:{table.force('Fangs').key}", figure="dv", amount=-3)
    table.resolve()
    assert (table.battle.steps.last().rolls, table.force("Fangs").hp) == (rolls, 32 - 2)


def test_rolling_again_forgets_the_dice_but_not_the_orders(war):
    table = war.duel()
    table.resolve({table.order("Guard", "strategy"): "cautious"}, Guard=14, Fangs=2)
    table.post("undo")
    table.post("roll-again")
    assert (table.form()[table.die("Guard")], table.form()[table.order("Guard", "strategy")]) == ([""], ["cautious"])


def test_undo_goes_back_to_the_setup_and_frees_the_armies(war):
    table = war.duel()
    versions = []
    for _ in range(2):
        table.post("undo")
        versions.append(table.battle.version)
    assert (table.battle.status, war.army("Guard").engaged, war.commander("Aude").engaged) == ("draft", False, False)
    assert versions[0] < versions[1]


def test_undo_cancels_a_waiting_job_with_the_round_that_caused_it(war):
    table = war.duel()
    table.tool("adjust", "Fangs", hp=6)
    table.resolve(Guard=12, Fangs=2, jobs=False)
    table.post("undo")
    assert (table.force("Fangs").hp, table.state.stage) == (6, "orders")


def test_undo_of_a_question_only_unfreezes_the_orders(war):
    table = war.duel()
    table.ask_for("attack")
    table.resolve(Guard=12)
    table.post("undo")
    assert (table.battle.pause, table.state.stage, table.form()[table.die("Guard")]) == (None, "orders", ["12"])


@settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=8,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(seed=st.integers(0, 10**6))
def test_undo_restores_each_state_exactly_and_redoing_gives_the_same_battle(war, monkeypatch, seed):
    random, table = Random(seed), war.battle("Siege")
    monkeypatch.setattr(dice, "SystemRandom", lambda: random)

    def act(function, **more):
        battle = table.battle
        function(seat=war.seat, battle=battle, version=battle.version, **more)
        run_due_jobs()

    with transaction.atomic():
        table.start()
        states = [table.state]
        while table.battle.status == "fighting" and len(states) < 6:
            pending = table.battle.rules.pending(table.state)
            orders = {
                each.force: {q.field: random.choice(q.choices).value for q in each.questions if q.field != "use-rage"}
                for each in pending.decisions
            }
            act(steps.draft, answers=drafts.legal(pending, orders), typed={})
            act(steps.resolve)
            states.append(table.state)
        for earlier in states[-2::-1]:
            act(undo.undo)
            assert table.state == earlier
        for later in states[1:]:
            act(steps.resolve)
            assert table.state == later
        transaction.set_rollback(True)
