"""The orders and dice that one viewer can give in the present turn: their controls, and what was posted in them."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, NamedTuple

from django import forms
from msgspec import Struct

from battles.engine import drafts, participants, serialization, steps
from battles.models import Battle
from campaigns.access import Seat
from campaigns.web.dice_forms import DiceForm, DieSlot
from rulesets.core.dice import Die, Roll
from rulesets.core.events import UNSEEN
from rulesets.core.interface import Answers, Choice, Decision, Question
from rulesets.core.modifiers import Term
from rulesets.core.text import Text
from rulesets.core.visibility import ORDERS, SecretTag

AS_BEFORE = Choice("unseen", Term(UNSEEN))
"""The choice that stands for an order that names a hidden force."""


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


def control_name(decision: Decision, question: Question) -> str:
    return f"order.{decision.force}.{question.field}"


class TurnForm:
    def __init__(self, seat: Seat, battle: Battle, posted: Mapping[str, Any] | None = None) -> None:
        self.battle = battle
        self.posted = posted
        self.snapshot = battle.snapshot()
        self.state = self.snapshot.state
        self.viewer = participants.viewer_in(battle, self.state, seat.viewer)
        self.turn, self.title = battle.rules.turn(self.state)
        self._rules = battle.rules
        self._pending = self.snapshot.pending
        self.pause = battle.pause
        self.decisions = {each.force: each for each in (self._pending.decisions if self._pending else ())}
        self.own_decisions = [each for each in self.decisions.values() if self.viewer.commands(each.force)]
        drafted = list(battle.drafts.filter(turn__in=(self.turn, steps.AFTERMATH)).order_by("pk"))
        self.drafts = [draft for draft in drafted if draft.turn == self.turn]
        self._for_aftermath = [draft for draft in drafted if draft.turn == steps.AFTERMATH]

    # Orders

    @cached_property
    def answers(self) -> Answers:
        """Return the drafted orders that the viewer may know, so that no figure follows from a secret order."""
        seen = {draft.force: draft.answers for draft in self.drafts if self.viewer.sees(SecretTag(draft.force, ORDERS))}
        return drafts.legal(self._pending, seen) if self._pending else {}

    def _choices(self, question: Question) -> list[Choice]:
        seen = [choice for choice in question.choices if self.viewer.sees(choice.reveals)]
        stands_hidden = any(choice.value == question.standing for choice in question.choices if choice not in seen)
        return [AS_BEFORE, *seen] if stands_hidden else seen

    def posted_answers(self) -> Answers:
        """Return the answers that were changed on the page. Someone else may have changed the others since."""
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
            for decision in self.own_decisions
        }

    @cached_property
    def orders(self) -> dict[str, Orders]:
        return {decision.force: self._orders(decision) for decision in self.own_decisions}

    @property
    def own_orders(self) -> dict[str, Orders]:
        """Return the controls of the viewer's forces that have something to decide."""
        return {force: orders for force, orders in self.orders.items() if orders.controls}

    def _orders(self, decision: Decision) -> Orders:
        controls = []
        for question in decision.questions:
            value = self.answers[decision.force].get(question.field, question.standing)
            choices = [Choice(value, Term(value))] if question.is_open else self._choices(question)
            chosen = next((choice for choice in choices if choice.value == value), AS_BEFORE)
            listed = [AS_BEFORE, *choices] if chosen not in choices else choices
            controls.append(Control(control_name(decision, question), question.field, question.label, listed, chosen))
        on_card = decision.dice if self.viewer.gm and not self.pause else ()
        return Orders(controls, [self.dice[DieSlot(self.turn, die).name] for die in on_card])

    # Dice

    @cached_property
    def _known(self) -> list[Roll]:
        return [roll for draft in self.drafts for roll in serialization.rolls(draft.rolls)]

    @cached_property
    def missing_dice(self) -> list[Die]:
        return self.pause.missing(self._known) if self.pause else []

    @cached_property
    def kept_dice(self) -> list[DieSlot]:
        """List the dice that are already known and not yet played, such as those that undo kept."""
        played = {roll.die for roll in drafts.played_rolls(self.battle, self.turn)}
        later = [roll for draft in self._for_aftermath for roll in serialization.rolls(draft.rolls) if roll.typed]
        due = [die for decision in self.own_decisions for die in decision.dice]
        kept = (roll for roll in self._known if roll.die not in played and not any(map(roll.die.is_outdated_by, due)))
        return [DieSlot(self.turn, roll.die, roll.value) for roll in kept] + [
            DieSlot(steps.AFTERMATH, roll.die, roll.value) for roll in later
        ]

    @cached_property
    def dice(self) -> DiceForm:
        """Return the form for the viewer's dice. A player gets a die only when asked, once the orders are locked."""
        slots = [DieSlot(self.turn, die) for die in self.missing_dice if self.viewer.commands(die.force)]
        if self.viewer.gm and self.own_decisions and not self.pause:
            slots = [
                DieSlot(self.turn, die) for decision in self.own_decisions for die in decision.dice
            ] + self.kept_dice
        return DiceForm(self.posted, slots, self._rules.forces(self.state), self._rules.purposes)

    @property
    def other_dice(self) -> list[forms.BoundField]:
        """List the fields of the dice that undo kept, and that have no place on a card."""
        on_cards = {field.name for orders in self.orders.values() for field in orders.dice}
        return [field for field in self.dice if field.name not in on_cards]

    @property
    def rolls_in(self) -> list[tuple[str, Text, int]]:
        """List the force, the purpose and the value of each of the viewer's dice that is in, while paused."""
        if not self.pause:
            return []
        played = {roll.die for roll in drafts.played_rolls(self.battle, self.turn)}
        names = self._rules.forces(self.state)
        asked = {die.purpose for die in self.pause.dice}
        return [
            (names[roll.die.force], self._rules.purposes[roll.die.purpose], roll.value)
            for roll in self._known
            if roll.die.purpose in asked and roll.die not in played and self.viewer.commands(roll.die.force)
        ]
