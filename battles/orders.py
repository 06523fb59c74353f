"""What players do in a battle. They name the turn, not the version, so that neither a ruling nor another player
makes their request stale."""

from collections.abc import Mapping

from django.core.exceptions import PermissionDenied

from battles import by_post, drafts, steps
from battles.models import Battle, Draft
from campaigns import chronicle, jobs
from campaigns.access import Seat
from rulesets.dice import Die
from rulesets.words import Refusal
from rulesets.words import phrase as _


class TooLate(Refusal):
    pass


def require_command(seat: Seat, battle: Battle, force: str) -> None:
    if force not in battle.forces or not seat.reader.commands(battle.forces[force]):
        raise PermissionDenied


def give(*, seat: Seat, battle: Battle, turn: str, force: str, changes: Mapping[str, str], ready: bool) -> None:
    with chronicle.locked(seat.campaign):
        battle.refresh_from_db()
        require_command(seat, battle, force)
        state = battle.state()
        pending = battle.position().pending
        if not pending or pending.turn != turn or force not in (each.force for each in pending.decisions):
            raise TooLate(_("The battle has moved on, so those orders were not taken."))
        if battle.paused or jobs.outstanding(battle):
            raise TooLate(_("The orders are locked. Only the GM can reopen them."))
        drafts.amend_answers(battle, pending, {force: changes})
        if ready:
            # Orders that the rules forbid are refused to their player now, not to the GM later.
            battle.rules.rehearse(state, battle.rules.command(state, {force: drafts.answers(battle, pending)[force]}))
            Draft.objects.update_or_create(battle=battle, turn=turn, force=force, defaults={"ready": True})
            by_post.resolve_if_all_ready(seat, battle, pending)


def roll(*, seat: Seat, battle: Battle, dice: Mapping[str, Mapping[Die, int | None]]) -> None:
    """`dice` are by turn, and None is for the app to roll. A die that is already in stays as it is."""
    with chronicle.locked(seat.campaign):
        battle.refresh_from_db()
        pause = battle.pause
        asked = dice.get(pause.turn, {}) if pause else {}
        typed = {die: asked[die] for die in drafts.missing_dice(battle, pause) if die in asked} if pause else {}
        if not typed:
            raise TooLate(_("Those dice are already in, or no longer needed."))
        if any(typed.values()) and not seat.campaign.players_type_dice:
            raise Refusal(_("At this table, the app rolls the players’ dice."))
        for die in typed:
            require_command(seat, battle, die.force)
        others = battle.forces.keys() - {die.force for die in typed}
        steps.answer(seat=seat, battle=battle, version=battle.version, typed=typed, awaited=others)
