"""What every ruleset offers.

Steps, undo, typed dice, the log and battle files are written once, against this interface.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, Generic, TypeVar

from msgspec import Struct

from rulesets.core.dice import Dice, Die, Roll
from rulesets.core.events import Event, Wording
from rulesets.core.highlights import Highlights
from rulesets.core.modifiers import Glossary, Term
from rulesets.core.odds import Ending, Odds
from rulesets.core.text import Refusal, Text, phrase
from rulesets.core.visibility import PUBLIC, Allegiance, SecretTag, Viewer

State = TypeVar("State")
Command = TypeVar("Command")
GM_ONLY = ""
"""Stands in place of a force's key, in a decision that only the GM makes."""
LONGEST_ANSWER = 20


class Choice(Struct, frozen=True):
    value: str
    term: Term
    cost: Text = ""
    reveals: SecretTag | None = PUBLIC


class Question(Struct, frozen=True):
    field: str
    label: Text
    choices: tuple[Choice, ...]
    standing: str
    """The answer that holds if none is given."""
    is_open: bool = False
    """Whether any short text may be drafted, so that the rules can say what is wrong with it."""

    def allows(self, value: str) -> bool:
        if self.is_open:
            return len(value) <= LONGEST_ANSWER and value.isprintable()
        return any(choice.value == value for choice in self.choices)


class Decision(Struct, frozen=True):
    force: str
    questions: tuple[Question, ...]
    dice: tuple[Die, ...] = ()
    """Dice that are nearly sure to be needed, and so can be typed with the orders."""


class Pending(Struct, frozen=True):
    """What a battle is waiting for."""

    turn: str
    """Names the stretch of play that shares one set of orders and dice, such as a round."""
    title: Text
    decisions: tuple[Decision, ...] = ()
    automatic: bool = False
    """Whether nobody has anything to decide, so that the standing command is simply due."""
    at_once: bool = False
    """Whether one force acts alone, so that its player's order is carried out as soon as it is given."""


class Objection(Refusal):
    """A refusal of orders that carries the state which they would give, so that the fault can be shown."""

    def __init__(self, reason: Text, state: Any) -> None:
        super().__init__(reason)
        self.state = state


class Outcome(Struct, frozen=True):
    winner: str | None
    statuses: dict[str, str]


class Vitals(Struct, frozen=True):
    """How one force is faring, as one viewer may see it."""

    name: str
    side: str
    color: str
    words: Text
    """The force's status or condition."""
    percent: int
    """The percentage of its strength that the force has left.

    Where the viewer may not know that, it is the middle of the range that the force's condition spans.
    """
    points: tuple[int, int] | None = None
    """The points that the force has left, and its maximum, if the viewer may know them."""
    has_fallen: bool = False
    """Whether the force has been put out of the fight, or has left it."""


Answers = Mapping[str, Mapping[str, str]]
"""The chosen values, by force and then by the question's field."""


class Brief(Struct, frozen=True):
    """The forces that the app is asked to choose orders for, all of one side, and what it may use."""

    forces: tuple[str, ...]
    allied: dict[str, dict[str, str]] = {}
    """The answers already given for the side's other forces. An enemy's are never read."""
    unseen: tuple[str, ...] = ()
    """The forces that no order may name, since whoever asks does not know of them."""


@dataclass(frozen=True)
class Played(Generic[State, Command]):
    """One step that has been played: its command, and the state, events and rolls that came of it."""

    turn: str
    title: Text
    command: Command
    state: State
    events: Sequence[Event]
    rolls: Sequence[Roll]


@dataclass(frozen=True)
class Script(Generic[State, Command]):
    """A battle file that has been read: the starting state, and the steps that the file lists."""

    start: State
    steps: Iterator[Played[State, Command]]
    random: Random


@dataclass(frozen=True)
class Ruleset(Generic[State, Command]):
    """A game's rules, as a set of pure functions over its state and its commands."""

    name: str
    state_format: int
    state_type: type[State]
    """A msgspec Struct. A field named `catalogue` must not change after the start: it is stored only once."""
    command_type: Any

    pending: Callable[[State], Pending | None]
    """Return who must decide what, with the legal choices, or None once the battle is over."""
    apply: Callable[[State, Command, Dice], tuple[State, list[Event]]]
    """Play a command up to the next decision, leaving the input alone. Raise Refusal or DiceNeeded to stop."""
    view: Callable[[Any, Viewer], Any]
    """Return what a viewer may see of a state, or of what `rehearse` gave."""
    outcome: Callable[[State], Outcome | None]

    turn: Callable[[State], tuple[str, Text]]
    """Return the pending turn and its title, without the cost of listing every choice."""
    command: Callable[[State, Answers], Command]
    """Make the command that answers the pending decisions. With no answers, it follows standing orders."""
    rehearse: Callable[[State, Command], Any]
    """Return how things would stand if the command's orders got through, for display only. Roll nothing."""
    forces: Callable[[State], dict[str, str]]
    """Return the name of each force, by its key."""
    allegiances: Callable[[State], dict[str, Allegiance]]
    vitals: Callable[[State, Viewer], dict[str, Vitals]]
    """Return how each force that the viewer can see is faring, for the report."""
    strength: Text
    """The name of the points in `vitals`, such as hp."""
    glossary: Callable[[State, Viewer], Glossary]
    """Return a glossary that names no force and no side that the viewer cannot see."""
    wordings: Mapping[str, Wording]
    purposes: Mapping[str, Text]
    """The name of each purpose that dice are rolled for."""
    kinds_of_roll: Mapping[str, tuple[Text, tuple[str, ...]]]
    """The purposes in a few labelled groups, for choosing which dice are typed."""
    players_roll: tuple[str, ...]
    """The purposes for which a player is asked, unless the GM has said otherwise."""
    read: Callable[[dict[str, Any]], Script[State, Command]]
    write: Callable[[State, Sequence[Played[State, Command]]], dict[str, Any]]
    """Write a battle file that plays these steps again, from this start."""
    report: Callable[[State], dict[str, Any]]
    summary: Callable[[State], list[Text]]
    awaits_ruling: Callable[[State], bool] = lambda state: False
    """Say whether the fighting is done but the GM has something to confirm. Playing out stops there."""
    solve: Callable[[State, Answers], Odds | None] = lambda state, answers: None
    """Return the exact odds under these answers and then standing orders, or None if they must be simulated."""
    run_out: Callable[[State, Answers, Dice], Ending] | None = None
    """Do as `play_out` does, for a simulation. The ending lists only the forces that are there at the start."""
    run_batch: Callable[[State, Answers, int, int], Odds | None] = lambda state, answers, count, seed: None
    """Return the odds over this many battles, played all at once, or None if they are left to `run_out`."""
    choose_orders: Callable[[State, Brief], Answers] | None = None
    """Return the best answers found for some forces of one side, less any that stand already."""
    command_in_fog: Callable[[State, Answers, Viewer], Command] | None = None
    """Replaces `command` where what answers mean, or whether they are allowed, could give a hidden force away."""

    highlights: Highlights = field(default_factory=Highlights)
    """What a recap tells of. By default, the lines that the log stresses."""
    converters: Mapping[int, Callable[[dict[str, Any]], dict[str, Any]]] = field(default_factory=dict)
    """For each older format, the function that turns a stored state, with its catalogue, into the next format."""

    def __post_init__(self) -> None:
        if missing := set(range(1, self.state_format)) - self.converters.keys():
            raise ValueError(f"{self.name} has no converter from state format {min(missing)}.")

    def upgraded(self, stored: dict[str, Any], state_format: int) -> dict[str, Any]:
        """Convert a stored state to the present format, or refuse one from a later version."""
        if not 1 <= state_format <= self.state_format:
            raise Refusal(phrase("This battle was saved by a later version of Banneret."))
        for older in range(state_format, self.state_format):
            stored = self.converters[older](stored)
        return stored

    def step(self, state: State, command: Command, dice: Dice) -> Played[State, Command]:
        """Apply a command, and return the record of that step."""
        turn, title = self.turn(state)
        used_before = len(dice.used)
        after, events = self.apply(state, command, dice)
        return Played(turn, title, command, after, events, dice.used[used_before:])

    def command_by(self, state: State, answers: Answers, viewer: Viewer) -> Command:
        """Make the command that these answers mean to someone who knows only what this viewer does."""
        return self.command_in_fog(state, answers, viewer) if self.command_in_fog else self.command(state, answers)

    def allows(self, state: State, answers: Answers) -> bool:
        """Say whether the rules would accept the orders in these answers."""
        try:
            self.rehearse(state, self.command(state, answers))
        except Refusal:
            return False
        return True

    def play_out(
        self, state: State, dice_for: Callable[[str], Dice], answers: Answers | None = None
    ) -> Iterator[Played[State, Command]]:
        """Give these answers, then follow standing orders to the end. `dice_for` is called once for each turn."""
        turn_dice: dict[str, Dice] = {}
        while self.outcome(state) is None:
            turn, _title = self.turn(state)
            if turn not in turn_dice:
                turn_dice = {turn: dice_for(turn)}
            played = self.step(state, self.command(state, answers or {}), turn_dice[turn])
            state = played.state
            answers = None
            yield played
