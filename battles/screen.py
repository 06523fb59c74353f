"""What the battle screen shows one reader, under any ruleset."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, NamedTuple

from django import forms

from battles import drafts, log, steps
from battles.models import Battle
from campaigns import jobs
from campaigns.access import Seat
from campaigns.dice_forms import DiceForm, Slot
from rulesets.events import Line
from rulesets.interface import Answers, Choice, Decision, Question
from rulesets.secrets import Mark
from rulesets.words import Refusal, Text

TURNS_IN_LOG = 8


class Control(NamedTuple):
    name: str
    field: str
    label: Text
    choices: list[Choice]
    chosen: Choice | None


class Orders(NamedTuple):
    controls: list[Control]
    dice: list[forms.BoundField]


def control_name(decision: Decision, question: Question) -> str:
    return f"order.{decision.force}.{question.field}"


class Screen:
    def __init__(self, seat: Seat, battle: Battle, posted: Mapping[str, Any] | None = None) -> None:
        self.battle, self.reader, self.posted = battle, seat.reader, posted
        self._rules, self._state = battle.rules, battle.state()
        self._pending = self._rules.pending(self._state)
        self._pause = battle.pause
        self._decisions = [
            each
            for each in (self._pending.decisions if self._pending else ())
            if self.reader.sees(Mark(each.force, "orders"))
        ]
        self.turn, self.title = self._rules.turn(self._state)
        self.job = jobs.outstanding(battle)
        self.asking = self._pause is not None
        self.taking_orders = bool(self._decisions) and not (self.job or self.asking)

    @cached_property
    def _answers(self) -> Answers:
        return drafts.answers(self.battle, self._pending) if self._pending else {}

    def posted_answers(self) -> Answers:
        posted = self.posted or {}
        return {
            decision.force: {
                question.field: posted[name]
                for question in decision.questions
                if (name := control_name(decision, question)) in posted
            }
            for decision in self._decisions
        }

    @cached_property
    def _rehearsal(self) -> tuple[Any, Text]:
        if not self._decisions:
            return self._state, ""
        try:
            return self._rules.rehearse(self._state, self._rules.command(self._state, self._answers)), ""
        except Refusal as refusal:
            return self._state, refusal.reason

    @cached_property
    def field(self) -> Any:
        """The ruleset's view, with the drafted orders taken as given."""
        return self._rules.view(self._rehearsal[0], self.reader)

    @property
    def objection(self) -> Text:
        """Why the drafted orders would be refused."""
        return self._rehearsal[1]

    @cached_property
    def _kept(self) -> list[Slot]:
        played = {(self.turn, roll.die) for roll in drafts.played_rolls(self.battle, self.turn)}
        known = [
            Slot(turn, roll.die, roll.value)
            for turn in (self.turn, steps.AFTERMATH)
            for roll in drafts.known_rolls(self.battle, turn)
            if roll.typed or turn == self.turn
        ]
        return [slot for slot in known if (slot.turn, slot.die) not in played]

    @cached_property
    def dice(self) -> DiceForm:
        slots = []
        if self._pause:
            slots = [Slot(self._pause.turn, die) for die in self._pause.dice]
        elif self._decisions:
            slots = [Slot(self.turn, die) for decision in self._decisions for die in decision.dice] + self._kept
        seen = [slot for slot in slots if self.reader.sees(slot.die.reveals)]
        return DiceForm(self.posted, seen, self._rules.forces(self._state), self._rules.purposes)

    @cached_property
    def orders(self) -> dict[str, Orders]:
        return {decision.force: self._orders(decision) for decision in self._decisions}

    def _orders(self, decision: Decision) -> Orders:
        controls = []
        for question in decision.questions:
            value = self._answers[decision.force].get(question.field, question.standing)
            choices = [choice for choice in question.choices if self.reader.sees(choice.reveals)]
            chosen = next((choice for choice in choices if choice.value == value), None)
            controls.append(Control(control_name(decision, question), question.field, question.label, choices, chosen))
        return Orders(controls, [self.dice[Slot(self.turn, die).name] for die in decision.dice if not self.asking])

    @property
    def other_dice(self) -> list[forms.BoundField]:
        """Dice that undo kept, and that have no place on a card."""
        on_cards = {field.name for orders in self.orders.values() for field in orders.dice}
        return [field for field in self.dice if field.name not in on_cards]

    @property
    def has_kept_dice(self) -> bool:
        return self.taking_orders and bool(self._kept)

    @property
    def so_far(self) -> list[Line]:
        return log.lines(self.battle, self._state, self._pause.so_far, self.reader) if self._pause else []

    @property
    def log(self) -> list[log.Chapter]:
        """The latest turns, newest first."""
        return log.chapters(self.battle, self._state, log.turns(self.battle)[-TURNS_IN_LOG:], self.reader)[::-1]
