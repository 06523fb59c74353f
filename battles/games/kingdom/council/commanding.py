"""Armies that the app commands for the GM: each round, it drafts the one change that its advice favors."""

from datetime import timedelta

from battles.engine import drafts, participants
from battles.models import Battle, Draft
from battles.odds import jobs as odds_jobs
from campaigns.fog import Fog
from campaigns.history import chronicle
from rulesets.kingdom.odds.advice import Alternative, advise

DECISION_MARGIN = 0.05
"""The app chooses an army's orders once the odds are known to within this margin."""
WANTED_FOR = timedelta(minutes=1)
"""How long the odds job goes on after it is asked for. No page need be open to keep it going."""


def command_forces(battle: Battle) -> None:
    """Ask for the advice that is lacking, and draft the orders for which it has come."""
    snapshot = battle.snapshot()
    if not snapshot.pending:
        return
    decided = (
        drafts.ready_forces(battle, snapshot.pending.turn)
        | participants.players_of(battle, Fog(battle.campaign)).keys()
    )
    for force in {decision.force for decision in snapshot.pending.decisions}.intersection(battle.commanded) - decided:
        # The advice gets no drafted order, so that the app cannot react to a player's secret one.
        advice = advise(snapshot.state, snapshot.state.force(force), {})
        results = odds_jobs.ask(battle.campaign, battle.rules, advice.trials, battle=battle, wanted_for=WANTED_FOR)
        found = results.all
        if found and (not results.is_working or max(odds.margin(of_fates=False) for odds in found) <= DECISION_MARGIN):
            _order(battle, force, advice.best(found, [option for option in advice.options if option.can_order]))


def _order(battle: Battle, force: str, best: Alternative | None) -> None:
    """Draft the best option and mark the force as ready. A tactic or a strategy that the GM has picked stands."""
    with chronicle.writing(battle.campaign):
        version = battle.version
        battle.refresh_from_db()
        if battle.version != version or force not in battle.commanded:
            return
        pending = battle.snapshot().pending
        assert pending
        if best and drafts.answers(battle, pending)[force].keys().isdisjoint({"tactic", "strategy"}):
            drafts.amend_answers(battle, pending, {force: {best.field: best.choice.value}})
        Draft.objects.update_or_create(battle=battle, turn=pending.turn, force=force, defaults={"ready": True})
