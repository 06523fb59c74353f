"""What the battle screen shows one viewer, under any ruleset."""

from collections.abc import Mapping
from datetime import datetime
from functools import cached_property
from typing import Any, NamedTuple, Self

from django import forms
from msgspec import Struct

from battles.engine import drafts, log, participants, serialization, steps
from battles.models import Battle, Step
from campaigns.access import Seat
from campaigns.jobs import queue
from campaigns.models import Job, Membership
from campaigns.web.dice_forms import DiceForm, DieSlot
from rulesets.core.dice import Die, Roll
from rulesets.core.events import UNSEEN, LogLine
from rulesets.core.interface import Answers, Choice, Decision, Question
from rulesets.core.modifiers import Term
from rulesets.core.text import Text
from rulesets.core.visibility import ORDERS, SecretTag, while_unresolved

TURNS_FOR_THE_GM, TURNS_FOR_PLAYERS = 8, 2
AS_BEFORE = Choice("unseen", Term(UNSEEN))
"""Stands for an order that names a hidden force."""


class Control(Struct, frozen=True):
    name: str
    field: str
    label: Text
    choices: list[Choice]
    chosen: Choice

    @property
    def is_costly(self) -> bool:
        return any(choice.cost for choice in self.choices)


class Orders(NamedTuple):
    controls: list[Control]
    dice: list[forms.BoundField]

    @property
    def by_field(self) -> dict[str, Control]:
        return {control.field: control for control in self.controls}


class PlayerStatus(NamedTuple):
    """The players of one force, and where they stand."""

    names: list[str]
    ready: bool
    awaited: bool
    rolls: bool
    """They are asked for the dice that the GM could type with its orders."""


def control_name(decision: Decision, question: Question) -> str:
    return f"order.{decision.force}.{question.field}"


class Screen:
    def __init__(self, seat: Seat, battle: Battle, posted: Mapping[str, Any] | None = None) -> None:
        self.seat, self.battle, self.posted = seat, battle, posted
        self._snapshot = snapshot = battle.snapshot()
        self._rules, self.state, self._pending, self._pause = (
            battle.rules,
            snapshot.state,
            snapshot.pending,
            battle.pause,
        )
        self.viewer = participants.viewer_in(battle, self.state, seat.viewer)
        self.turn, self.title = self._rules.turn(self.state)
        self._undecided = {each.force: each for each in (self._pending.decisions if self._pending else ())}
        self._asked = {force for force, decision in self._undecided.items() if decision.questions}
        self._decisions = [each for each in self._undecided.values() if self.viewer.commands(each.force)]
        drafted = list(battle.drafts.filter(turn__in=(self.turn, steps.AFTERMATH)).order_by("pk"))
        self._drafts = [draft for draft in drafted if draft.turn == self.turn]
        self._for_aftermath = [draft for draft in drafted if draft.turn == steps.AFTERMATH]
        self.asking = self._pause is not None
        self.orders_are_locked = self._pause is not None and not self._pause.job

    @classmethod
    def latest(
        cls, seat: Seat, key: str, posted: Mapping[str, Any] | None = None, *, in_hand: Battle | None = None
    ) -> Self | None:
        """None for a battle that has not begun. It takes no lock: it reads again if the battle moved meanwhile."""
        while True:
            battle, in_hand = in_hand or participants.find(seat, key), None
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
        return not self.job and (self.asking or bool(self._undecided))

    @property
    def taking_orders(self) -> bool:
        return bool(self._decisions) and not (self.job or self.asking)

    # Orders

    @cached_property
    def _answers(self) -> Answers:
        """Only those that the viewer may know, so that no figure on the screen follows from a secret order."""
        seen = {
            draft.force: draft.answers for draft in self._drafts if self.viewer.sees(SecretTag(draft.force, ORDERS))
        }
        return drafts.legal(self._pending, seen) if self._pending else {}

    def _choices(self, question: Question) -> list[Choice]:
        seen = [choice for choice in question.choices if self.viewer.sees(choice.reveals)]
        stands_hidden = any(choice.value == question.standing for choice in question.choices if choice not in seen)
        return [AS_BEFORE, *seen] if stands_hidden else seen

    def posted_answers(self) -> Answers:
        """Those that were changed on the page. The others may have been changed by someone else since."""
        posted = self.posted or {}
        return {
            decision.force: {
                question.field: question.standing
                if posted[name] == AS_BEFORE.value and not question.is_open
                else posted[name]
                for question in decision.questions
                if (name := control_name(decision, question)) in posted
                and posted[name] != posted.get(f"was.{name}")
                and (question.is_open or any(choice.value == posted[name] for choice in self._choices(question)))
            }
            for decision in self._decisions
        }

    @cached_property
    def _view(self) -> tuple[Any, Text]:
        sees_orders = any(self.viewer.sees(SecretTag(force, ORDERS)) for force in self._undecided)
        # What standing orders would have a lone force do may follow from something that only the GM knows.
        if self._pending and self._pending.at_once and not (self.viewer.gm or any(self._answers.values())):
            sees_orders = False
        return self._snapshot.view(self.viewer, self._answers if sees_orders else None)

    @property
    def field(self) -> Any:
        """The ruleset's view, with the drafted orders taken as given."""
        return self._view[0]

    @property
    def objection(self) -> Text:
        """Why the drafted orders would be refused."""
        return self._view[1]

    @cached_property
    def orders(self) -> dict[str, Orders]:
        return {decision.force: self._orders(decision) for decision in self._decisions}

    @property
    def own_orders(self) -> dict[str, Orders]:
        """Those of the viewer's forces that have something to decide."""
        return {force: orders for force, orders in self.orders.items() if orders.controls}

    def _orders(self, decision: Decision) -> Orders:
        controls = []
        for question in decision.questions:
            value, choices = (
                self._answers[decision.force].get(question.field, question.standing),
                self._choices(question),
            )
            choices = [Choice(value, Term(value))] if question.is_open else choices
            chosen = next((choice for choice in choices if choice.value == value), AS_BEFORE)
            listed = [AS_BEFORE, *choices] if chosen not in choices else choices
            controls.append(Control(control_name(decision, question), question.field, question.label, listed, chosen))
        on_card = decision.dice if self.viewer.gm and not self.asking else ()
        return Orders(controls, [self.dice[DieSlot(self.turn, die).name] for die in on_card])

    # Dice

    @cached_property
    def _known(self) -> list[Roll]:
        return [roll for draft in self._drafts for roll in serialization.rolls(draft.rolls)]

    @cached_property
    def _missing(self) -> list[Die]:
        return self._pause.missing(self._known) if self._pause else []

    @cached_property
    def _kept(self) -> list[DieSlot]:
        played = {roll.die for roll in drafts.played_rolls(self.battle, self.turn)}
        later = [roll for draft in self._for_aftermath for roll in serialization.rolls(draft.rolls) if roll.typed]
        due = [die for decision in self._decisions for die in decision.dice]
        kept = (roll for roll in self._known if roll.die not in played and not any(map(roll.die.is_outdated_by, due)))
        return [DieSlot(self.turn, roll.die, roll.value) for roll in kept] + [
            DieSlot(steps.AFTERMATH, roll.die, roll.value) for roll in later
        ]

    @cached_property
    def dice(self) -> DiceForm:
        """A player gets a die only when it is asked for, after the orders are locked."""
        slots = [DieSlot(self.turn, die) for die in self._missing if self.viewer.commands(die.force)]
        if self.viewer.gm and self._decisions and not self._pause:
            slots = [DieSlot(self.turn, die) for decision in self._decisions for die in decision.dice] + self._kept
        return DiceForm(self.posted, slots, self._rules.forces(self.state), self._rules.purposes)

    @property
    def other_dice(self) -> list[forms.BoundField]:
        """Dice that undo kept, and that have no place on a card."""
        on_cards = {field.name for orders in self.orders.values() for field in orders.dice}
        return [field for field in self.dice if field.name not in on_cards]

    @property
    def has_kept_dice(self) -> bool:
        return self.taking_orders and bool(self._kept)

    @property
    def rolls_in(self) -> list[tuple[str, Text, int]]:
        """The viewer's dice that are in, once the orders are locked: the force, the purpose and the value."""
        if not self._pause:
            return []
        played = {roll.die for roll in drafts.played_rolls(self.battle, self.turn)}
        names, asked = self._rules.forces(self.state), {die.purpose for die in self._pause.dice}
        return [
            (names[roll.die.force], self._rules.purposes[roll.die.purpose], roll.value)
            for roll in self._known
            if roll.die.purpose in asked and roll.die not in played and self.viewer.commands(roll.die.force)
        ]

    # Players

    @cached_property
    def players(self) -> dict[str, list[Membership]]:
        every = participants.players_of(self.battle, self.seat.fog)
        seen = (force for force in self._rules.forces(self.state) if self.viewer.sees(SecretTag(force)))
        return {force: every[force] for force in seen if force in every}

    @property
    def is_watched(self) -> bool:
        return bool(self.seat.fog.players)

    @cached_property
    def _awaited_forces(self) -> set[str]:
        if not self.expects_answers:
            return set()
        if self._pause:
            return {die.force for die in self._missing}
        return self._asked - {draft.force for draft in self._drafts if draft.ready}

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
        """The forces that the app commands, with whether it has decided. Only the GM is told."""
        forces = set(self.battle.commanded if self.viewer.gm else ()) & self._undecided.keys()
        return {
            force: not self.taking_orders or force not in self._awaited_forces for force in forces - self.players.keys()
        }

    @property
    def pondered(self) -> list[str]:
        """The names of those for which it has not."""
        return [name for force, name in self._rules.forces(self.state).items() if self.commanded.get(force) is False]

    @property
    def awaited(self) -> list[str]:
        """The players who owe orders or dice."""
        return list(dict.fromkeys(name for each in self.playing.values() if each.awaited for name in each.names))

    @property
    def awaits_viewer(self) -> bool:
        return not self._awaited_forces.isdisjoint(self.viewer.own)

    @property
    def deadline(self) -> datetime | None:
        return self.battle.deadline if self.players and self.seat.campaign.hours_to_answer else None

    # The log

    @cached_property
    def so_far(self) -> list[LogLine]:
        if not self._pause or (self._pause.turn == steps.AFTERMATH and not self.viewer.gm):
            return []
        if self._pause.job:
            return log.lines(self.battle, self.state, self._pause.so_far, self.viewer)
        viewer = while_unresolved(self.viewer)
        ours = [each for each in self._pause.so_far if viewer.knows(each.reveals.force if each.reveals else "")]
        return log.lines(self.battle, self.state, ours, viewer)

    @cached_property
    def log(self) -> list[log.LogSection]:
        """The latest turns, newest first."""
        most = TURNS_FOR_THE_GM if self.viewer.gm else TURNS_FOR_PLAYERS
        latest = log.turns(self.battle, self.viewer)[-most - 1 :]
        return log.sections(self.battle, self.state, latest, self.viewer)[::-1][:most]

    @property
    def news(self) -> list[LogLine]:
        """What the latest turn did to the viewer's own forces. On a phone, the log is far below."""
        lines = self.log[0].lines if self.log and not self.orders_are_locked else []
        return [line for line in lines if not line.forces.isdisjoint(self.viewer.own)]
