"""Armies that the app commands for the GM: each round, it drafts the one change that its advice favors."""

from collections.abc import Iterable
from datetime import timedelta

from django.db import transaction

from battles.engine import drafts, participants
from battles.models import Battle, Draft
from battles.odds import jobs as odds_jobs
from campaigns.access import Seat
from campaigns.fog import Fog
from campaigns.history import chronicle
from campaigns.jobs import queue
from rulesets.kingdom.odds.advice import Alternative, advise

SURE_ENOUGH = 0.05
"""The margin at which it decides."""
PATIENCE = timedelta(minutes=1)
"""No page need be open."""


def set_council(*, seat: Seat, battle: Battle, odds_shown: int, commanded: Iterable[str] = ()) -> None:
    """Preferences, not moves: the version stays."""
    with chronicle.writing(seat.campaign):
        battle.refresh_from_db()
        battle.odds_shown, battle.commanded = odds_shown, list(commanded)
        battle.save(update_fields=["odds_shown", "commanded"])
        consult_soon(battle)


def consult_soon(battle: Battle) -> None:
    if battle.commanded:
        transaction.on_commit(lambda: consult(battle.pk), robust=True)


def consult(pk: int) -> None:
    """Ask for the advice that is lacking, and act on what has come."""
    battle = Battle.objects.select_related("campaign").filter(pk=pk, status=Battle.Status.FIGHTING).first()
    if not (battle and battle.commanded) or battle.paused or queue.outstanding(battle):
        return
    position = battle.snapshot()
    if not position.pending:
        return
    settled = (
        drafts.ready_forces(battle, position.pending.turn)
        | participants.players_of(battle, Fog(battle.campaign)).keys()
    )
    for force in {decision.force for decision in position.pending.decisions}.intersection(battle.commanded) - settled:
        # It is given no drafted order, so that it cannot answer a player's secret one.
        advice = advise(position.state, position.state.force(force), {})
        results = odds_jobs.ask(battle.campaign, battle.rules, advice.trials, battle=battle, patience=PATIENCE)
        found = results.all
        if found and (not results.is_working or max(odds.margin(of_fates=False) for odds in found) <= SURE_ENOUGH):
            _order(battle, force, advice.best(found, [option for option in advice.options if option.can_order]))


def _order(battle: Battle, force: str, best: Alternative | None) -> None:
    """A tactic or a strategy that the GM has already picked for this round stands."""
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
