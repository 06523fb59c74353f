"""Forces that the app commands for the GM, under a ruleset that can."""

from collections import defaultdict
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
from rulesets.core.interface import Answers, Brief, Pending

WANTED_FOR = timedelta(minutes=1)
"""How long the search for orders is wanted after it is asked for. No page need be open to keep it going."""


def set_council(*, seat: Seat, battle: Battle, odds_shown: int, commanded: Iterable[str] = ()) -> None:
    """Set what players see of the odds, and which forces the app commands. These are no moves: the version stays."""
    with chronicle.writing(seat.campaign):
        battle.refresh_from_db()
        battle.odds_shown = odds_shown
        battle.commanded = list(commanded)
        battle.save(update_fields=["odds_shown", "commanded"])
        draft_orders_on_commit(battle)


def draft_orders_on_commit(battle: Battle) -> None:
    """Have the app draft orders for the forces that it commands, once this transaction commits."""
    if battle.commanded:
        transaction.on_commit(lambda: draft_orders(battle.pk), robust=True)


def draft_orders(pk: int) -> None:
    """Ask for the orders that are lacking, and draft those that have come, if the battle is taking orders."""
    battle = Battle.objects.select_related("campaign").filter(pk=pk, status=Battle.Status.FIGHTING).first()
    if not (battle and battle.commanded) or battle.paused or queue.outstanding(battle):
        return
    snapshot = battle.snapshot()
    for brief in _briefs(battle, snapshot.pending) if snapshot.pending else ():
        chosen = odds_jobs.ask_orders(battle, snapshot.state, brief, wanted_for=WANTED_FOR).orders
        if chosen is not None and not _draft(battle, brief, chosen):
            return


def commanded_forces(battle: Battle, pending: Pending) -> list[str]:
    """List the forces whose pending orders are the app's to give. One that has gained a player is not among them."""
    if not (battle.commanded and battle.rules.choose_orders):
        return []
    played = participants.players_of(battle, Fog(battle.campaign))
    return [each.force for each in pending.decisions if each.force in battle.commanded and each.force not in played]


def with_orders_chosen_now(battle: Battle, pending: Pending, drafted: Answers) -> Answers:
    """Return the drafted orders with the app's added, choosing here any that it has not drafted yet."""
    assert battle.rules.choose_orders
    for brief in _briefs(battle, pending):
        drafted = {**drafted, **_under(battle, drafted, battle.rules.choose_orders(battle.state(), brief))}
    return drafted


def _briefs(battle: Battle, pending: Pending) -> list[Brief]:
    """Group by side the forces that still await the app. A brief holds no drafted order, so none can be reacted to."""
    ready = drafts.ready_forces(battle, pending.turn)
    allegiances = battle.rules.allegiances(battle.state())
    sides = defaultdict(list)
    for force in commanded_forces(battle, pending):
        if force not in ready:
            sides[allegiances[force].side].append(force)
    return [Brief(tuple(forces)) for forces in sides.values()]


def _under(battle: Battle, drafted: Answers, chosen: Answers) -> Answers:
    """Lay the GM's own picks over the app's orders. Leave out a force for which the two cannot go together."""
    merged = {force: {**order, **drafted[force]} for force, order in chosen.items()}
    return {
        force: order
        for force, order in merged.items()
        if not drafted[force] or battle.rules.allows(battle.state(), {force: order})
    }


def _draft(battle: Battle, brief: Brief, chosen: Answers) -> bool:
    """Draft these orders and mark their forces as ready. Say whether the battle was still where it had been."""
    with chronicle.writing(battle.campaign):
        version = battle.version
        battle.refresh_from_db()
        pending = battle.snapshot().pending if battle.version == version else None
        if not pending or brief not in _briefs(battle, pending):
            return False
        drafts.amend_answers(battle, pending, _under(battle, drafts.answers(battle, pending), chosen))
        for force in brief.forces:
            Draft.objects.update_or_create(battle=battle, turn=pending.turn, force=force, defaults={"ready": True})
    return True
