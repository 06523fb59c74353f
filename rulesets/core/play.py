"""One command being played, under any ruleset: the state that it changes, its dice, and the events that it gives."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import ClassVar, Generic, Protocol, TypeVar

from msgspec import Struct

from rulesets.core.dice import Dice, DiceNeeded, Roll
from rulesets.core.events import Event, Fact, Named, Wording
from rulesets.core.modifiers import Total
from rulesets.core.sides import Side
from rulesets.core.text import phrase, plural, require_one_of
from rulesets.core.visibility import NAME, PUBLIC, SecretTag

State = TypeVar("State")


class Keyed(Protocol):
    @property
    def key(self) -> str: ...


class Tagged(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, tag_field="do"):
    """The base of every command. A stored command names its kind under the key `do`."""


class End(Tagged, frozen=True, tag="end"):
    winner: str | None = None
    reason: str = ""


ENDINGS = {
    "victory": Wording(phrase("Victory goes to {side}."), tone="end"),
    "nobody-wins": Wording(phrase("Nobody wins."), tone="end"),
    "stalemate": Wording(
        plural("After {rounds} round, it is a stalemate.", "After {rounds} rounds, it is a stalemate.", "rounds")
    ),
    "gm-ends": Wording(phrase("The GM ended the battle."), (phrase("Reason: {reason}"),), "gm"),
}


@dataclass
class BasePlay(Generic[State]):
    battle: State
    dice: Dice
    unwatched: bool = False
    """Whether this is one of a simulation's thousands of battles, which log no events."""
    events: list[Event] = field(default_factory=list)

    noun: ClassVar[str] = "army"
    """What the ruleset calls a force, in its wordings and its glossary."""
    unobserved: ClassVar[Mapping[str, str]] = {}
    """Events that nobody else would notice, with the figure that each gives away by happening at all."""

    def tell(self, kind: str, force: Keyed | None = None, /, **facts: Fact | Keyed | Roll | None) -> None:
        """Log an event about a force, or about the whole field. Facts that are None are left out."""
        if self.unwatched:
            return
        given = {name: self._fact(fact) for name, fact in {self.noun: force, **facts}.items() if fact is not None}
        tag = SecretTag(force.key, self.unobserved.get(kind, NAME)) if force else PUBLIC
        self.events.append(Event(kind, tag, given))

    def _fact(self, fact: Fact | Keyed | Roll) -> Fact:
        if isinstance(fact, Roll):
            return Fact(fact, fact.die.reveals)
        return fact if isinstance(fact, Fact) else Fact(Named(f"{self.noun}:{fact.key}"), SecretTag(fact.key))

    def tell_winner(self, winner: str | None) -> None:
        if winner is None:
            self.tell("nobody-wins")
        else:
            self.tell("victory", side=public(Named(f"side:{winner}")))

    def tell_ruled_end(self, command: End, sides: tuple[Side, ...]) -> None:
        """Log that the GM has ended the battle, or refuse a winner that is not one of the sides."""
        if command.winner is not None:
            require_one_of(command.winner, (side.key for side in sides), phrase("side"), "winner")
        self.tell("gm-ends", reason=public(command.reason) if command.reason else None)

    @contextmanager
    def interruptible(self) -> Iterator[None]:
        """Attach the events so far to any `DiceNeeded`, so that whoever rolls is told what led up to it."""
        try:
            yield
        except DiceNeeded as stop:
            stop.events = self.events
            raise


def figure(force: Keyed, name: str, value: float | str | Total) -> Fact:
    """Make a fact that gives away the force's figure of this name."""
    return Fact(value.counted if isinstance(value, Total) else value, SecretTag(force.key, name))


def public(value: float | str | Named) -> Fact:
    """Make a fact that everyone may see."""
    return Fact(value, PUBLIC)
