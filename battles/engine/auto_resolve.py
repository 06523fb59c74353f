"""Rounds that resolve themselves: when every player is ready, or at a deadline."""

import logging
from contextlib import suppress
from functools import partial

from django.db import transaction
from django.utils import timezone

from battles.engine import drafts, notices, participants, serialization, steps
from battles.models import Battle
from campaigns.access import Seat
from campaigns.history import chronicle, records
from campaigns.jobs import queue
from campaigns.models import Campaign
from rulesets.core.interface import Pending
from rulesets.core.text import Refusal

logger = logging.getLogger(__name__)


def resolve_if_all_ready(seat: Seat, battle: Battle, pending: Pending) -> None:
    if not seat.campaign.resolves_when_ready:
        return
    played = participants.players_of(battle, seat.fog).keys() & {
        each.force for each in pending.decisions if each.questions
    }
    if played and played <= drafts.ready_forces(battle, pending.turn):
        # Another army's orders may be refused. That is for the GM to see, and must not cost this player theirs.
        with suppress(Refusal), transaction.atomic():
            steps.advance(seat, battle)


def resolve_ready_battles(seat: Seat) -> None:
    """Play each round that no longer waits for anyone, as when the setting is turned on or a player leaves."""
    with chronicle.writing(seat.campaign):
        fresh = Seat(Campaign.objects.get(pk=seat.campaign.pk), seat.user)
        for battle in fresh.campaign.battle_set.filter(status=Battle.Status.FIGHTING):
            if not (battle.paused or queue.outstanding(battle)):
                resolve_if_all_ready(fresh, battle, steps.pending_in(battle))


def save_settings(*, seat: Seat, record: Campaign, version: int) -> None:
    """Save the campaign's settings for dice and deadlines. A new time limit starts now, even in battles under way."""
    with chronicle.writing(seat.campaign):
        hours = Campaign.objects.values_list("hours_to_answer", flat=True).get(pk=record.pk)
        records.save(seat=seat, record=record, version=version)
        if hours != record.hours_to_answer:
            for battle in record.battle_set.filter(status=Battle.Status.FIGHTING):
                battle.restart_clock()
                battle.save(update_fields=["deadline"])
        resolve_ready_battles(seat)


def enforce_deadlines() -> None:
    """Play on in every battle whose deadline has passed."""
    for battle in Battle.objects.filter(deadline__lte=timezone.now(), campaign__retired=False):
        try:
            _enforce_deadline(Seat(battle.campaign), battle.key)
        except Exception:
            logger.exception("The deadline of battle %s could not be kept", battle.key)
            Battle.objects.filter(pk=battle.pk, deadline=battle.deadline).update(deadline=None)


def _enforce_deadline(seat: Seat, key: str) -> None:
    """Play the whole round of an overdue battle, with the orders as they stand and no stop for dice."""
    with chronicle.writing(seat.campaign):
        battle = seat.get(Battle, key)
        if not battle.deadline or battle.deadline > timezone.now() or queue.outstanding(battle):
            return
        players = participants.players_of(battle, seat.fog)
        if not (seat.campaign.hours_to_answer and players):
            battle.deadline = None
            battle.save(update_fields=["deadline"])
            return
        names = battle.rules.forces(battle.state())
        awaited = awaited_forces(battle)
        silent = [force for force in names if force in awaited and force in players]
        battle.notices += serialization.as_json(
            notices.deadline_passed(silent, players, names, of_dice=bool(battle.paused))
        )
        if battle.paused:
            steps.answer(seat=seat, battle=battle, version=battle.version, typed={}, roll_the_rest=True)
        else:
            _play_on(seat, battle)


def awaited_forces(battle: Battle) -> set[str]:
    """Return the forces whose dice, or else whose orders, have not been sent."""
    if pause := battle.pause:
        return {die.force for die in drafts.missing_dice(battle, pause)}
    pending = steps.pending_in(battle)
    return {each.force for each in pending.decisions if each.questions} - drafts.ready_forces(battle, pending.turn)


def _play_on(seat: Seat, battle: Battle) -> None:
    """Play the pending step. Where one force acts alone, go on until it is another force's turn."""
    acting = [each.force for each in steps.pending_in(battle).decisions]
    while True:
        battle.rolls_rest_of = _drop_forbidden_orders(battle)
        steps.advance(seat, battle)
        pending = battle.snapshot().pending
        if not (pending and pending.at_once and [each.force for each in pending.decisions] == acting):
            return


def _drop_forbidden_orders(battle: Battle) -> str:
    """Discard the drafted orders that the rules would refuse, and return the name of the turn."""
    state = battle.state()
    pending = steps.pending_in(battle)
    drafted = drafts.answers(battle, pending)
    are_legal = partial(battle.rules.allows, state)
    kept = (
        drafted
        if are_legal(drafted)
        else {force: given for force, given in drafted.items() if are_legal({force: given})}
    )
    kept = kept if are_legal(kept) else {}
    drafts.save_answers(battle, pending.turn, {force: {} for force in drafted.keys() - kept.keys()})
    return pending.turn
