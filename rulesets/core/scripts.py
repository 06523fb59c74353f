"""Playing what a battle file lists, and listing what was played, under any ruleset."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from random import Random
from typing import Any, Generic

import msgspec

from rulesets.core import limits
from rulesets.core.dice import BadRoll, Dice, Die, Roll
from rulesets.core.events import Event
from rulesets.core.files import convert_to
from rulesets.core.interface import Command, Played, State
from rulesets.core.text import Refusal, Text, phrase, require_one_of

ListedDice = dict[str, dict[str, list[int]]]


class Written(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A part of a file. An unknown key is refused, so that a typing mistake cannot pass unseen."""


class ScriptReader(Generic[State, Command]):
    """Plays a battle file's commands one after another, and keeps the state that they lead to."""

    def __init__(
        self,
        battle: State,
        seed: int | str | None,
        apply: Callable[[State, Command, Dice], tuple[State, list[Event]]],
        turn: Callable[[State], tuple[str, Text]],
    ) -> None:
        self.battle = battle
        self.random = Random(seed)
        self._apply = apply
        self._turn = turn
        self._rolled: dict[str, list[Roll]] = {}

    def dice(self, listed: ListedDice, forces: Collection[str], purposes: Collection[str]) -> Dice:
        """Make the dice for a step from the values that a file lists.

        They are numbered on from the dice that this turn has already used.
        """
        earlier = self._rolled.get(self._turn(self.battle)[0], [])
        used = Counter((roll.die.force, roll.die.purpose) for roll in earlier)
        rolls = []
        for force, by_purpose in listed.items():
            require_one_of(force, forces, phrase("name for dice"))
            for purpose, values in by_purpose.items():
                require_one_of(purpose, purposes, phrase("purpose"))
                # The number of sides is checked when a rule asks for the die.
                numbered = enumerate(values, used[force, purpose])
                rolls += [Roll(Die(force, purpose, number), value, typed=True) for number, value in numbered]
        return Dice(rolls, random=self.random).after(earlier)

    def play(self, command: Command, dice: Dice | None = None) -> Played[State, Command]:
        dice = dice or self.dice({}, (), ())
        turn, title = self._turn(self.battle)
        used_before = len(dice.used)
        try:
            self.battle, events = self._apply(self.battle, command, dice)
        except BadRoll as bad:
            raise bad.within(phrase("{army}, {purpose}", army=bad.die.force, purpose=bad.die.purpose)) from None
        self._rolled.setdefault(turn, []).extend(dice.used[used_before:])
        return Played(turn, title, command, self.battle, events, dice.used[used_before:])

    def listed(
        self,
        steps: Sequence[dict[str, Any]],
        shape: Any,
        forces: Callable[[State], Collection[str]],
        purposes: Collection[str],
    ) -> Iterator[Played[State, Command]]:
        """Play the steps of a file that lists commands, each with its `dice`.

        Steps after the battle's end are ignored.
        """
        limits.require_at_most(len(steps), limits.COMMANDS_IN_A_FILE, phrase("steps"))
        for number, written in enumerate(steps, 1):
            with within(phrase("Step {number}", number=number)):
                command = convert_to({key: value for key, value in written.items() if key != "dice"}, shape)
                listed = convert_to(written.get("dice", {}), ListedDice)
                if self._turn(self.battle)[0] != "aftermath":
                    yield self.play(command, self.dice(listed, forces(self.battle), purposes))


@contextmanager
def within(place: Text) -> Iterator[None]:
    """Prefix the reason of any refusal raised in the block with the place where it arose."""
    try:
        yield
    except Refusal as refusal:
        raise refusal.within(place) from None


def require_distinct(names: Iterable[str]) -> None:
    """Refuse names that are blank, too long or repeated."""
    for name, count in Counter(iter(names)).items():
        if not name.strip():
            raise Refusal(phrase("A name is missing."))
        with within(name[:20] + "…"):
            limits.require_at_most(len(name), limits.CHARACTERS_IN_A_NAME, phrase("letters in a name"))
        if count > 1:
            raise Refusal(phrase("Two are named “{name}”. Names must differ within a battle.", name=name))


def list_dice(rolls: Iterable[Roll], names: Mapping[str, str]) -> ListedDice:
    """Group the values of rolls by force and purpose, as a battle file lists them."""
    listed: ListedDice = {}
    for roll in rolls:
        listed.setdefault(names[roll.die.force], {}).setdefault(roll.die.purpose, []).append(roll.value)
    return listed


def list_steps(
    steps: Iterable[Played[Any, Command]], names: Mapping[str, str], renamed: Callable[[Command], Command]
) -> list[dict[str, Any]]:
    """Write each step's command and dice, as a battle file lists them."""
    return [
        msgspec.to_builtins(renamed(step.command)) | without_blanks({"dice": list_dice(step.rolls, names)})
        for step in steps
    ]


def without_blanks(document: Mapping[str, Any]) -> dict[str, Any]:
    """Convert a document to plain JSON values, and drop its top-level keys that are empty, 0 or false."""
    written: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(document))
    return {key: value for key, value in written.items() if value}
