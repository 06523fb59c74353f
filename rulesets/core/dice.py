"""Dice are asked for in groups and by name, so that any of them can be typed and none is ever rolled twice."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from random import Random, SystemRandom
from typing import Any, NamedTuple, Self

from msgspec import Struct

from rulesets.core.text import Refusal, phrase, require_between
from rulesets.core.visibility import SecretTag


class Throw(NamedTuple):
    """A rule's request for a die, or for a pool of dice."""

    force: str
    purpose: str
    sides: int = 20
    dice: int = 1


class Die(Struct, frozen=True, omit_defaults=True):
    force: str
    purpose: str
    number: int = 0
    """The die's position among this force's dice for this purpose, from 0, counted over a whole turn."""
    sides: int = 20
    dice: int = 1
    """The number of dice. Several make a pool, of which only the total is typed and kept."""

    @property
    def label(self) -> str:
        return f"{self.dice}d{self.sides}" if self.dice > 1 else f"d{self.sides}"

    def is_outdated_by(self, other: "Die") -> bool:
        """Say whether `other` is the same pool at another size, for which this one's total is of no use."""
        return (self.name, self.sides) == (other.name, other.sides) and self.dice != other.dice

    @property
    def name(self) -> tuple[str, str, int]:
        return self.force, self.purpose, self.number

    @property
    def reveals(self) -> SecretTag:
        return SecretTag(self.force, "dice")

    def showing(self, value: int, *, typed: bool) -> "Roll":
        """Return the roll in which this die shows `value`, or refuse a value that it cannot show."""
        if self.dice > 1:
            require_between(value, self.dice, self.dice * self.sides, phrase("The total of {dice}", dice=self.label))
        elif not 1 <= value <= self.sides:
            raise Refusal(phrase("A d{sides} shows 1 to {sides}, not {value}.", sides=self.sides, value=value))
        return Roll(self, value, typed)


class Roll(Struct, frozen=True, tag="roll"):
    die: Die
    value: int
    typed: bool


def complete_rolls(dice: Sequence[Die], typed: Mapping[Die, int | None]) -> list[Roll]:
    """Answer a request for dice: use the values that were typed, and roll the others."""
    source = Dice(die.showing(value, typed=True) for die in dice if (value := typed.get(die)) is not None)
    return [source.value_of(die) for die in dice]


class DiceNeeded(Exception):
    """Raised to stop a step, because somebody wants to roll these dice themselves."""

    def __init__(self, dice: Sequence[Die]) -> None:
        super().__init__(dice)
        self.dice = tuple(dice)
        self.events: Sequence[Any] = ()
        """The events before the step stopped, so that whoever rolls knows what is at stake."""


class BadRoll(Refusal):
    """Raised when a value that was given beforehand does not fit its die."""

    def __init__(self, die: Die, refusal: Refusal) -> None:
        super().__init__(refusal.reason)
        self.die = die


class Dice:
    """The dice of one turn: the rolls already known, and a way to get the others."""

    def __init__(
        self,
        known: Iterable[Roll] = (),
        *,
        random: Random | None = None,
        asks: Callable[[Die], bool] | None = None,
    ) -> None:
        self.known = {roll.die.name: roll for roll in known}
        self.used: list[Roll] = []
        self._random = random or SystemRandom()
        self._asks = asks
        self._counts: Counter[tuple[str, str]] = Counter()

    def after(self, earlier: Iterable[Roll]) -> Self:
        """Number the next dice from where this turn's earlier steps left off."""
        self._counts.update((roll.die.force, roll.die.purpose) for roll in earlier)
        return self

    def roll(self, throws: Iterable[Throw]) -> list[Roll]:
        """Roll a group. All of its dice that someone wants to type are asked for at once."""
        dice = [self._numbered(throw) for throw in throws]
        if self._asks and (needed := [die for die in dice if not self._known_roll(die) and self._asks(die)]):
            raise DiceNeeded(needed)
        rolls = [self.value_of(die) for die in dice]
        self.used += rolls
        return rolls

    def _numbered(self, throw: Throw) -> Die:
        number = self._counts[throw.force, throw.purpose]
        self._counts[throw.force, throw.purpose] += 1
        return Die(throw.force, throw.purpose, number, throw.sides, throw.dice)

    def _known_roll(self, die: Die) -> Roll | None:
        known = self.known.get(die.name)
        return None if known and known.die.is_outdated_by(die) else known

    def value_of(self, die: Die) -> Roll:
        """Return the die's known roll, or roll it now."""
        if known := self._known_roll(die):
            try:
                roll = die.showing(known.value, typed=known.typed)
            except Refusal as refusal:
                raise BadRoll(die, refusal) from None
        else:
            roll = Roll(die, sum(self._random.randint(1, die.sides) for _each in range(die.dice)), typed=False)
        self.known[die.name] = roll
        return roll


class SimulationDice(Dice):
    """Fast dice for a simulated battle: no die is numbered, kept or asked for."""

    def roll(self, throws: Iterable[Throw]) -> list[Roll]:
        random = self._random.random
        return [
            self.value_of(Die(force, purpose, len(self.known), sides, dice))
            if dice > 1
            else Roll(Die(force, purpose, 0, sides), int(random() * sides) + 1, False)
            for force, purpose, sides, dice in throws
        ]
