"""What the battle screen shows one viewer, under any ruleset."""

from collections.abc import Mapping
from datetime import datetime
from functools import cached_property
from typing import Any, NamedTuple, Self

from battles.engine import log, notices, participants, steps
from battles.models import Battle, Step
from battles.screen.turn_form import Control, TurnForm
from campaigns.access import Seat
from campaigns.jobs import queue
from campaigns.models import Job, Membership
from rulesets.core.events import LogLine
from rulesets.core.text import Text
from rulesets.core.visibility import ORDERS, SecretTag, while_unresolved

TURNS_FOR_THE_GM = 8
TURNS_FOR_PLAYERS = 2


class PlayerStatus(NamedTuple):
    """The players of one force, and where they stand."""

    names: list[str]
    ready: bool
    awaited: bool
    rolls: bool
    """Whether the players are asked for the dice that the GM could otherwise type with the force's orders."""


class Screen:
    def __init__(self, seat: Seat, battle: Battle, posted: Mapping[str, Any] | None = None) -> None:
        self.seat = seat
        self.battle = battle
        self.form = form = TurnForm(seat, battle, posted)
        self.state = form.state
        self.viewer = form.viewer
        self.turn = form.turn
        self.title = form.title
        self.asking = form.pause is not None
        self.orders_are_locked = form.pause is not None and not form.pause.job
        self._rules = battle.rules
        self._pause = form.pause
        self._asked = {force for force, decision in form.decisions.items() if decision.questions}

    @classmethod
    def latest(
        cls, seat: Seat, key: str, posted: Mapping[str, Any] | None = None, *, loaded: Battle | None = None
    ) -> Self | None:
        """Return the screen of the battle as it stands, or None if the battle has not begun.

        This takes no lock: it reads again if the battle moved meanwhile. `loaded` saves the first read.
        """
        while True:
            battle = loaded or participants.find(seat, key)
            loaded = None
            if battle.status == Battle.Status.DRAFT:
                return None
            unmoved = Battle.objects.filter(pk=battle.pk, version=battle.version)
            try:
                screen = cls(seat, battle, posted)
                screen.job = queue.outstanding(battle)
            except Step.DoesNotExist:
                if unmoved.exists():
                    raise
            else:
                if unmoved.exists():
                    return screen

    @cached_property
    def job(self) -> Job | None:
        return queue.outstanding(self.battle)

    @property
    def expects_answers(self) -> bool:
        return not self.job and (self.asking or bool(self.form.decisions))

    @property
    def taking_orders(self) -> bool:
        return bool(self.form.own_decisions) and not (self.job or self.asking)

    @property
    def has_kept_dice(self) -> bool:
        return self.taking_orders and bool(self.form.kept_dice)

    # The field

    @cached_property
    def _view(self) -> tuple[Any, Text]:
        sees_orders = any(self.viewer.sees(SecretTag(force, ORDERS)) for force in self.form.decisions)
        # What standing orders would have a lone force do may follow from something that only the GM knows.
        pending = self.form.snapshot.pending
        if pending and pending.at_once and not (self.viewer.gm or any(self.form.answers.values())):
            sees_orders = False
        return self.form.snapshot.view(self.viewer, self.form.answers if sees_orders else None)

    @property
    def field(self) -> Any:
        """Return the ruleset's view, with the drafted orders taken as given."""
        return self._view[0]

    @property
    def objection(self) -> Text:
        """Return the reason why the drafted orders would be refused, if any."""
        return self._view[1]

    # Players

    @cached_property
    def players(self) -> dict[str, list[Membership]]:
        every = participants.players_of(self.battle, self.seat.fog)
        seen = (force for force in self._rules.forces(self.state) if self.viewer.sees(SecretTag(force)))
        return {force: every[force] for force in seen if force in every}

    @property
    def is_watched(self) -> bool:
        """Say whether the campaign has any players."""
        return bool(self.seat.fog.players)

    @cached_property
    def _awaited_forces(self) -> set[str]:
        if not self.expects_answers:
            return set()
        if self._pause:
            return {die.force for die in self.form.missing_dice}
        return self._asked - {draft.force for draft in self.form.drafts if draft.ready}

    def _shows_wait_for(self, force: str) -> bool:
        """Say whether the viewer may know that this force is awaited. To owe a die is to have chosen to attack."""
        if not self.orders_are_locked or self.viewer.sees(SecretTag(force, ORDERS)):
            return True
        sides = self._rules.allegiances(self.state)
        return len({sides[each].side for each in participants.players_of(self.battle, self.seat.fog)}) == 1

    @cached_property
    def playing(self) -> dict[str, PlayerStatus]:
        expected = {die.force for die in self._pause.dice} if self._pause else self._asked
        expected = set(filter(self._shows_wait_for, expected))
        return {
            force: PlayerStatus(
                list(map(str, players)),
                ready=self.expects_answers and force in expected and force not in self._awaited_forces,
                awaited=force in expected and force in self._awaited_forces,
                rolls=self._rules.players_roll[0] in self.battle.asks.get(force, self._rules.players_roll),
            )
            for force, players in self.players.items()
        }

    @cached_property
    def commanded(self) -> dict[str, bool]:
        """Map each force that the app commands to whether its orders are chosen. This is empty for players."""
        forces = set(self.battle.commanded if self.viewer.gm else ()) & self.form.decisions.keys()
        return {
            force: not self.taking_orders or force not in self._awaited_forces for force in forces - self.players.keys()
        }

    @property
    def awaiting_app(self) -> list[str]:
        """List the names of the forces whose orders the app has not chosen yet."""
        return [name for force, name in self._rules.forces(self.state).items() if self.commanded.get(force) is False]

    @property
    def awaited(self) -> list[str]:
        """List the names of the players who owe orders or dice."""
        return list(dict.fromkeys(name for each in self.playing.values() if each.awaited for name in each.names))

    @property
    def awaits_viewer(self) -> bool:
        return not self._awaited_forces.isdisjoint(self.viewer.own)

    @property
    def deadline(self) -> datetime | None:
        return self.battle.deadline if self.players and self.seat.campaign.hours_to_answer else None

    @property
    def overruled(self) -> list[tuple[str, Control]]:
        """List the viewer's coming orders that the GM has changed, each with its force's name."""
        names = self._rules.forces(self.state)
        return [
            (names[force], control)
            for force, fields in notices.changed_by_gm(self.battle).items()
            if force in self.form.orders
            for control in self.form.orders[force].controls
            if control.field in fields
        ]

    # The log

    @cached_property
    def so_far(self) -> list[LogLine]:
        """List what has happened in the paused step, as far as the viewer may know."""
        if not self._pause or (self._pause.turn == steps.AFTERMATH and not self.viewer.gm):
            return []
        if self._pause.job:
            return log.lines(self.battle, self.state, self._pause.so_far, self.viewer)
        viewer = while_unresolved(self.viewer)
        ours = [each for each in self._pause.so_far if viewer.knows(each.reveals.force if each.reveals else "")]
        return log.lines(self.battle, self.state, ours, viewer)

    @cached_property
    def log(self) -> list[log.LogSection]:
        """List the sections of the latest turns, newest first."""
        most = TURNS_FOR_THE_GM if self.viewer.gm else TURNS_FOR_PLAYERS
        latest = log.turns(self.battle, self.viewer)[-most - 1 :]
        return log.sections(self.battle, self.state, latest, self.viewer)[::-1][:most]

    @property
    def news(self) -> list[LogLine]:
        """List what the latest turn did to the viewer's own forces, since on a phone the log is far below."""
        lines = self.log[0].lines if self.log and not self.orders_are_locked else []
        return [line for line in lines if not line.forces.isdisjoint(self.viewer.own)]
