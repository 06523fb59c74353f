"""What players do in a battle.

Their requests name the turn, not the version, so that neither a ruling nor another player makes them stale.
"""

from collections.abc import Collection, Mapping

from django.core.exceptions import PermissionDenied

from battles.engine import auto_resolve, drafts, notices, participants, steps
from battles.models import Battle, Draft
from campaigns.access import Seat
from campaigns.history import chronicle
from campaigns.jobs import queue
from rulesets.core.dice import Die
from rulesets.core.interface import Answers, Pending
from rulesets.core.text import Refusal, phrase


class TooLate(Refusal):
    """A player's orders or dice came after the battle had moved on."""


def require_command(seat: Seat, battle: Battle, force: str) -> None:
    """Raise PermissionDenied unless the seat's player commands this force."""
    if force not in battle.forces or not seat.viewer.commands(battle.forces[force]):
        raise PermissionDenied


def give(*, seat: Seat, battle: Battle, turn: str, version: int, changes: Answers, ready: bool) -> None:
    """Draft a player's orders, and confirm them if `ready`.

    `version` is checked only where an order is carried out at once, so that a second tap does nothing.
    """
    with chronicle.writing(seat.campaign):
        battle.refresh_from_db()
        for force in changes or [""]:
            require_command(seat, battle, force)
        pending = battle.snapshot().pending
        deciding = {each.force for each in pending.decisions} if pending and pending.turn == turn else set()
        if not pending or not changes.keys() <= deciding or (pending.at_once and version != battle.version):
            raise TooLate(phrase("The battle has moved on, so those orders were not taken."))
        if battle.paused or queue.outstanding(battle):
            raise TooLate(phrase("The orders are locked. Only the GM can reopen them."))
        drafts.amend_answers(battle, pending, changes)
        if battle.notices:
            notices.note_changed_orders(battle, changes, by_gm=False)
        if ready and pending.at_once:
            _act(seat, battle, pending)
        elif ready:
            _check(seat, battle, drafts.answers(battle, pending), changes.keys())
            for force in changes:
                Draft.objects.update_or_create(battle=battle, turn=turn, force=force, defaults={"ready": True})
            auto_resolve.resolve_if_all_ready(seat, battle, pending)


def _act(seat: Seat, battle: Battle, pending: Pending) -> None:
    is_open = any(question.is_open for decision in pending.decisions for question in decision.questions)
    if is_open and not any(drafts.answers(battle, pending).values()):
        raise Refusal(phrase("Choose what to do first."))
    state = battle.state()
    viewer = participants.viewer_in(battle, state, seat.viewer)
    steps.advance(seat, battle, command=battle.rules.command_by(state, drafts.answers(battle, pending), viewer))


def _check(seat: Seat, battle: Battle, drafted: Answers, forces: Collection[str]) -> None:
    """Refuse forbidden orders to their player now, and not to the GM later.

    Orders pass if they are legal alone, or beside the others' orders, which may have made room for them.
    """
    rules = battle.rules
    state = battle.state()
    if not rules.allows(state, drafted):
        alone = {force: drafted[force] for force in forces}
        viewer = participants.viewer_in(battle, state, seat.viewer)
        rules.rehearse(state, rules.command_by(state, alone, viewer))


def roll(*, seat: Seat, battle: Battle, dice: Mapping[str, Mapping[Die, int | None]]) -> None:
    """Take a player's dice, given by turn, with None for the app to roll. A die that is already in stays as it is."""
    with chronicle.writing(seat.campaign):
        battle.refresh_from_db()
        pause = battle.pause
        asked = dice.get(pause.turn, {}) if pause else {}
        typed = {die: asked[die] for die in drafts.missing_dice(battle, pause) if die in asked} if pause else {}
        if not typed:
            raise TooLate(phrase("Those dice are already in, or no longer needed."))
        if any(typed.values()) and not seat.campaign.players_type_dice:
            raise Refusal(phrase("At this table, the app rolls the players’ dice."))
        for die in typed:
            require_command(seat, battle, die.force)
        others = battle.forces.keys() - {die.force for die in typed}
        steps.answer(seat=seat, battle=battle, version=battle.version, typed=typed, awaited=others)
