"""The aftermath, under any ruleset: proposed by a job, amended by the GM, and applied once by another job."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby
from typing import Any, TypeVar

from django import forms

from battles.change_types import SETTLED
from battles.engine import drafts, serialization, steps
from battles.models import Battle
from campaigns.access import Seat
from campaigns.fog import Fog
from campaigns.history import chronicle
from campaigns.history.recorder import Recorder
from campaigns.jobs import queue
from rulesets.core.dice import Dice, DiceNeeded
from rulesets.core.events import Event
from rulesets.core.interface import Played

Proposal = TypeVar("Proposal")


class Amendments(forms.Form):
    """The base of the form on which the GM amends an aftermath."""

    def amended(self) -> object:
        """Return the aftermath to store, with the form's amendments."""
        raise NotImplementedError

    @property
    def needs_another_look(self) -> bool:
        """Say whether an amendment has had effects that the GM should see before applying the aftermath."""
        return False


def propose(
    battle: Battle,
    roll: Callable[[Dice], tuple[Proposal, Sequence[Event]]],
    keep_amendments: Callable[[Proposal, Any], Proposal] = lambda fresh, former: fresh,
) -> None:
    """Roll the aftermath and store it, or pause for the dice that someone wants to type.

    On a second roll, `keep_amendments` lays a former aftermath's amendments over the fresh one. That is done for each
    aftermath in the undo history, so that undo still takes back one amendment at a time.
    """
    dice = drafts.dice_for(battle, steps.AFTERMATH, Fog(battle.campaign))
    fought = battle.state()
    try:
        fresh, events = roll(dice)
    except DiceNeeded as stop:
        steps.pause(battle, steps.AFTERMATH, dice, stop, job=steps.PROPOSE_AFTERMATH)
        return
    steps.record(battle, [Played(*battle.rules.turn(fought), None, fought, events, dice.used)], by_person=False)
    history = [fresh, *(keep_amendments(fresh, former) for former in battle.earlier_aftermaths)]
    distinct = [stored for stored, _repeats in groupby(map(serialization.as_json, history))]
    *battle.earlier_aftermaths, battle.aftermath = distinct
    battle.bump_version()


def amend(*, seat: Seat, battle: Battle, version: int, aftermath: object) -> None:
    """Store the amended aftermath, and keep the one before for undo. As with a draft, the version stays."""
    with chronicle.writing_at(seat.campaign, battle, version):
        steps.require_idle(battle, Battle.Status.OVER)
        # Two requests can carry one amendment, and the version does not tell them apart.
        battle.refresh_from_db(fields=["aftermath", "earlier_aftermaths"])
        amended = serialization.as_json(aftermath)
        if amended != battle.aftermath:
            battle.earlier_aftermaths.append(battle.aftermath)
            battle.aftermath = amended
            battle.save(update_fields=["aftermath", "earlier_aftermaths"])


def approve(*, seat: Seat, battle: Battle, version: int) -> None:
    """Enqueue the job that applies the aftermath."""
    with chronicle.writing_at(seat.campaign, battle, version):
        steps.require_idle(battle, Battle.Status.OVER)
        battle.bump_version()
        queue.enqueue(seat=seat, name=steps.APPLY_AFTERMATH, subject=battle)


@contextmanager
def applying(seat: Seat, battle: Battle, events: Sequence[Event], amended: object = None) -> Iterator[Recorder]:
    """Yield the recorder with which to apply an aftermath, then mark the battle as settled.

    Whatever is saved becomes one entry of the chronicle and the battle's last step, whose state is `amended` if given.
    """
    with chronicle.change(seat, SETTLED, battle, always=True) as recorder:
        recorder.entry.battle_key = battle.key
        yield recorder
    fought = amended or battle.state()
    steps.record(battle, [Played(*battle.rules.turn(fought), None, fought, events, [])], entry=recorder.entry)
    battle.status = Battle.Status.SETTLED
    battle.bump_version()
