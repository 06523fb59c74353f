"""What every ruleset offers. Steps, undo, typed dice, the log and battle files are written once, against this."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, Generic, TypeVar

from msgspec import Struct

from rulesets.core.dice import Dice, Die, Roll
from rulesets.core.events import Event, Wording
from rulesets.core.modifiers import Glossary, Term
from rulesets.core.odds import Ending, Odds
from rulesets.core.text import Refusal, Text, phrase
from rulesets.core.visibility import PUBLIC, Allegiance, SecretTag, Viewer

State = TypeVar("State")
Command = TypeVar("Command")
GM_ONLY = ""
"""In place of a force, for what only the GM decides."""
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
    """Any short text may be drafted, so that the rules can say what is wrong with it."""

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
    turn: str
    """Names the stretch of play that shares one set of orders and dice, such as a round."""
    title: Text
    decisions: tuple[Decision, ...] = ()
    automatic: bool = False
    """Nobody has anything to decide: the standing command is simply due."""
    at_once: bool = False
    """One force acts alone, so its player's order is carried out as soon as it is given."""


class Objection(Refusal):
    """Orders that the rules forbid, with how things would stand under them, so that the fault can be seen."""

    def __init__(self, reason: Text, state: Any) -> None:
        super().__init__(reason)
        self.state = state


class Outcome(Struct, frozen=True):
    winner: str | None
    statuses: dict[str, str]


class Vitals(Struct, frozen=True):
    name: str
    side: str
    color: str
    words: Text
    """Its status or condition."""
    percent: int
    """Of its strength. Where the viewer may not know that, the middle of what its condition spans."""
    points: tuple[int, int] | None = None
    """What it has left, and its maximum, if the viewer may know."""


Answers = Mapping[str, Mapping[str, str]]
"""The chosen values, by force and then by the question's field."""


@dataclass(frozen=True)
class Played(Generic[State, Command]):
    """One step, as it went."""

    turn: str
    title: Text
    command: Command
    state: State
    events: Sequence[Event]
    rolls: Sequence[Roll]


@dataclass(frozen=True)
class Script(Generic[State, Command]):
    """A battle file, read: where it starts, and the steps that it lists."""

    start: State
    steps: Iterator[Played[State, Command]]
    random: Random


@dataclass(frozen=True)
class Ruleset(Generic[State, Command]):
    name: str
    state_format: int
    state_type: type[State]
    """A msgspec Struct. A field named `catalogue` must not change after the start: it is stored only once."""
    command_type: Any

    pending: Callable[[State], Pending | None]
    """Who must decide what, with the legal choices. None once the battle is over."""
    apply: Callable[[State, Command, Dice], tuple[State, list[Event]]]
    """Runs to the next decision and leaves its input alone. Raises Refusal or DiceNeeded."""
    view: Callable[[Any, Viewer], Any]
    """Of a state, or of what `rehearse` gave."""
    outcome: Callable[[State], Outcome | None]

    turn: Callable[[State], tuple[str, Text]]
    """The pending turn and its title, without the cost of listing every choice."""
    command: Callable[[State, Answers], Command]
    """The command that answers the pending decisions. With no answers, it follows standing orders."""
    rehearse: Callable[[State, Command], Any]
    """How things would stand if the command's orders got through. It rolls nothing, and is only for showing."""
    forces: Callable[[State], dict[str, str]]
    """The name of each force, by its key."""
    allegiances: Callable[[State], dict[str, Allegiance]]
    vitals: Callable[[State, Viewer], dict[str, Vitals]]
    """How each force that the viewer can see is faring, for the report."""
    strength: Text
    """What their points are."""
    glossary: Callable[[State, Viewer], Glossary]
    """It names no force and no side that the viewer cannot see."""
    wordings: Mapping[str, Wording]
    purposes: Mapping[str, Text]
    """What dice are rolled for."""
    kinds_of_roll: Mapping[str, tuple[Text, tuple[str, ...]]]
    """The purposes in a few labelled groups, for choosing which dice are typed."""
    players_roll: tuple[str, ...]
    """The purposes for which a player is asked, unless the GM has said otherwise."""
    read: Callable[[dict[str, Any]], Script[State, Command]]
    write: Callable[[State, Sequence[Played[State, Command]]], dict[str, Any]]
    """A battle file that plays these steps again, from this start."""
    report: Callable[[State], dict[str, Any]]
    summary: Callable[[State], list[Text]]
    awaits_ruling: Callable[[State], bool] = lambda state: False
    """The fighting is done, but the GM has something to confirm, so playing it out stops here."""
    solve: Callable[[State, Answers], Odds | None] = lambda state, answers: None
    """The exact odds, with these answers and then standing orders. None where they can only be simulated."""
    run_out: Callable[[State, Answers, Dice], Ending] | None = None
    """`play_out`, for a battle that nobody watches. It tells only of the forces that are there at its start."""
    command_in_fog: Callable[[State, Answers, Viewer], Command] | None = None
    """`command`, where what answers mean, or whether they are allowed, could give a hidden force away."""

    converters: Mapping[int, Callable[[dict[str, Any]], dict[str, Any]]] = field(default_factory=dict)
    """By older format: what turns a stored state of it, with its catalogue, into one of the next format."""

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
        turn, title = self.turn(state)
        already = len(dice.used)
        after, events = self.apply(state, command, dice)
        return Played(turn, title, command, after, events, dice.used[already:])

    def command_by(self, state: State, answers: Answers, viewer: Viewer) -> Command:
        """Make the command that these answers mean to someone who knows only what this viewer does."""
        return self.command_in_fog(state, answers, viewer) if self.command_in_fog else self.command(state, answers)

    def allows(self, state: State, answers: Answers) -> bool:
        try:
            self.rehearse(state, self.command(state, answers))
        except Refusal:
            return False
        return True

    def play_out(
        self, state: State, dice_for: Callable[[str], Dice], answers: Answers | None = None
    ) -> Iterator[Played[State, Command]]:
        """Give these answers, then follow standing orders to the end. `dice_for` is called once for each turn."""
        bags: dict[str, Dice] = {}
        while self.outcome(state) is None:
            turn, _title = self.turn(state)
            if turn not in bags:
                bags = {turn: dice_for(turn)}
            played = self.step(state, self.command(state, answers or {}), bags[turn])
            state, answers = played.state, None
            yield played
