"""One step being played: its dice, the questions that it asks, and what it records."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from rulesets.core.dice import Dice, Roll, Throw
from rulesets.core.events import Event, Fact, Named, Value
from rulesets.core.modifiers import Modifier, Total
from rulesets.core.text import Refusal, Text, phrase
from rulesets.core.visibility import PUBLIC, SecretTag
from rulesets.kingdom_building import sheet
from rulesets.kingdom_building.entries import LASTING_STATS
from rulesets.kingdom_building.state import Effect, Kingdom
from rulesets.kingdom_building.tables import ADVENTURERS, MOST_UNREST, ROLLERS

Option = TypeVar("Option")
GM = "gm"
"""Who rolls the dice that belong to no role."""
CHANCE = "chance"
"""The purpose of a die that only picks at random. Nobody is asked to roll it."""
PAGE = "page"
"""The secret that the kingdom's own page is, and that all its events share."""
PARTY = "party"


class Question(NamedTuple):
    key: str
    words: Text
    choices: Mapping[str, Text]
    default: str


class AnswerNeeded(Exception):
    """Raised to stop a step until the GM has answered a question."""

    def __init__(self, question: Question) -> None:
        super().__init__(question.key)
        self.question = question


class Check(NamedTuple):
    """A check that is about to be rolled."""

    score: str
    bonus: Total
    chance: float
    help_key: str = ""
    """For an event's check, the key of the answer that hires adventurers or sends the party."""
    may_hire: bool = False


class Result(NamedTuple):
    passed: bool
    total: int
    dc: int


class Payment(NamedTuple):
    amount: int
    purpose: str
    subject: str = ""
    """The glossary's key for what was paid for."""


class Overrulable(Refusal):
    """A refusal that the GM can overrule."""


@dataclass
class Play:
    kingdom: Kingdom
    dice: Dice = field(default_factory=Dice)
    answers: Mapping[str, str] = field(default_factory=dict)
    is_attended: bool = False
    """Whether someone can be asked. Otherwise each question takes its default."""
    is_setup: bool = False
    """Whether orders only describe a kingdom that exists already: they cost nothing, and nothing follows from them."""
    is_rehearsal: bool = False
    """Whether orders are only being tried: every check passes, and every amount is the least."""
    heeds_placement: bool = True
    unwatched: bool = False
    """Whether this is one of a forecast's many turns, which record nothing."""
    is_overruled: bool = False
    is_settled: bool = False
    """Whether the party has settled the event that is being played, so that its other checks pass too."""
    events: list[Event] = field(default_factory=list)
    payments: list[Payment] = field(default_factory=list)
    coming: Check | None = None
    rolling_for: Text = ""
    """What the last die is for, where its purpose does not say enough."""
    _asked: Counter[str] = field(default_factory=Counter)
    _has_hired: bool = False

    def tell(self, kind: str, **facts: Value | None) -> None:
        if not self.unwatched:
            tag = SecretTag(self.kingdom.key, PAGE)
            self.events.append(
                Event(kind, tag, {name: Fact(value, tag) for name, value in facts.items() if value is not None})
            )

    def require(self, condition: object, reason: Text) -> None:
        """Refuse an order unless the condition holds, or the GM has overruled the rules."""
        if not (condition or self.is_overruled or self.is_setup):
            raise Overrulable(reason)

    def _next_key(self, name: str) -> str:
        self._asked[name] += 1
        return f"{name}-{self._asked[name]}"

    def ask(self, name: str, words: Text, choices: Mapping[str, Text], default: str) -> str:
        """Return the GM's answer to a question, or its default if nobody is there."""
        key = self._next_key(name)
        if self.answers.get(key) in choices:
            return self.answers[key]
        if self.is_attended and len(choices) > 1:
            raise AnswerNeeded(Question(key, words, choices, default))
        return default

    # Dice

    def roll(self, purpose: str, sides: int, dice: int = 1, roller: str = GM, *, about: Text = "") -> Roll:
        self.rolling_for = about
        return self.dice.roll([Throw(roller, purpose, sides, dice)])[0]

    def amount(self, purpose: str, sides: int, about: Text = "") -> int:
        return 1 if self.is_rehearsal else self.roll(purpose, sides, about=about).value

    def pick(self, options: Sequence[Option]) -> Option:
        return options[self.roll(CHANCE, len(options)).value - 1] if len(options) > 1 else options[0]

    def pick_some(self, options: Sequence[Option], number: int) -> list[Option]:
        """Pick this many different options, or all of them if there are fewer."""
        left = list(options)
        return [left.pop(self.pick(range(len(left)))) for _each in range(min(number, len(left)))]

    def percent(self) -> int:
        return self.roll(CHANCE, 100).value

    def roller(self, duty: str) -> str:
        return self.kingdom.rollers.get(duty) or ROLLERS[duty]

    def check(self, score: str, purpose: str, extra: Sequence[Modifier] = (), *, duty: str = "") -> Result:
        """Roll a kingdom check. For an event's, the GM may first hire adventurers or send the party."""
        kingdom = self.kingdom
        dc = sheet.total(kingdom, "control_dc").value
        bonus = Total((*sheet.check_bonus(kingdom, score).parts, *(part for part in extra if part.amount)))
        help_key = self._next_key("help") if duty == "event" else ""
        helped = self.answers.get(help_key, "")
        named = {"score": Named(score), "purpose": Named(f"purpose:{purpose}")}
        if helped == PARTY and not self.is_settled:
            self.is_settled = True
            self.tell("settled-in-person")
        if help_key and self.is_settled:
            return Result(True, dc, dc)
        if helped.isdigit() and int(helped) in ADVENTURERS and not self._has_hired:
            self._has_hired = True
            self.spend(ADVENTURERS[int(helped)], "adventurers")
            self.tell("hired", bonus=int(helped), cost=ADVENTURERS[int(helped)])
            bonus = Total((*bonus.parts, Modifier("adventurers", int(helped))))
        if self.is_rehearsal:
            self.coming = Check(score, bonus, sheet.chance(kingdom, bonus.value))
            return Result(True, dc, dc)
        if sheet.is_in_anarchy(kingdom):
            self.tell("check-anarchy", **named)
            return Result(False, 0, dc)
        if not self.unwatched:
            self.coming = Check(score, bonus, sheet.chance(kingdom, bonus.value), help_key, not self._has_hired)
        roll = self.roll(purpose, 20, roller=self.roller(duty or score))
        self.coming = None
        result = roll.value + bonus.value
        passed = roll.value == 20 or (roll.value != 1 and result >= dc)
        natural = roll.value if roll.value in (1, 20) else None
        shown = Total(tuple(replace(part, reveals=PUBLIC) for part in bonus.parts))
        self.tell(
            "check-passed" if passed else "check-failed",
            roll=roll,
            bonus=shown,
            result=result,
            dc=dc,
            natural=natural,
            **named,
        )
        return Result(passed, result, dc)

    # Changes

    def receive(self, amount: int, purpose: str, subject: str = "") -> None:
        if amount:
            self.kingdom.treasury += amount
            self.payments.append(Payment(amount, purpose, subject))

    def spend(self, cost: int, purpose: str, subject: str = "") -> None:
        """Pay for something that the kingdom chose, which it must be able to afford."""
        if not self.is_setup:
            treasury = self.kingdom.treasury
            reason = phrase("That costs {cost} BP, and the treasury holds {treasury}.", cost=cost, treasury=treasury)
            self.require(not cost or cost <= treasury, reason)
            self.receive(-cost, purpose, subject)

    def add_effect(self, effect: Effect) -> None:
        """Add a modifier. One that stays joins any earlier one from the same source, to keep the list short."""
        gives = Counter(effect.gives)
        kept = []
        for each in self.kingdom.effects:
            if (each.source, each.town, each.turns) == (effect.source, effect.town, 0) and not effect.turns:
                gives.update(each.gives)
            else:
                kept.append(each)
        if left := {stat: amount for stat, amount in gives.items() if amount}:
            kept.append(replace(effect, gives=left))
        self.kingdom.effects = tuple(kept)

    def change(
        self, cause: str, changes: Mapping[str, int], *, town: str = "", turns: int = 0, rolls: Sequence[Roll] = ()
    ) -> None:
        """Change the kingdom's stats, and say why. Scores and modifiers change for `turns`, or for good with 0."""
        if self.is_setup:
            return
        kingdom = self.kingdom
        done = dict(changes)
        done["unrest"] = max(-kingdom.unrest, min(done.get("unrest", 0), MOST_UNREST - kingdom.unrest))
        for stat in ("fame", "infamy"):
            if done.get(stat, 0) < 0:
                done[stat] = max(done[stat], -sheet.renown(kingdom, stat).value)
        kingdom.unrest += done["unrest"]
        kingdom.fame += done.get("fame", 0)
        kingdom.infamy += done.get("infamy", 0)
        self.receive(done.get("bp", 0), "event" if cause.startswith("event:") else "realm", cause)
        if (percent := done.pop("next_consumption", None)) is not None:
            kingdom.next_consumption = max(0, percent)
            self.tell("next-consumption", percent=kingdom.next_consumption)
        lasting = {stat: amount for stat, amount in done.items() if stat in LASTING_STATS and amount}
        if lasting:
            self.add_effect(Effect(cause, lasting, town, turns))
        at_once = {stat: amount for stat, amount in done.items() if amount and not (turns and stat in lasting)}
        self._tell_changes("changed", cause, at_once, rolls)
        if turns:
            self._tell_changes(
                "changed-for-a-turn" if turns == 1 else "changed-for-a-year", cause, lasting, () if at_once else rolls
            )

    def _tell_changes(self, kind: str, cause: str, changes: Mapping[str, int], rolls: Sequence[Roll]) -> None:
        if changes and not self.unwatched:
            parts = tuple(Modifier(stat, amount, PUBLIC) for stat, amount in changes.items())
            self.tell(kind, cause=Named(cause), changes=Total(parts), rolls=tuple(rolls) or None)

    def use(self, limited: str, number: int = 1) -> int:
        """Count one more of something that a turn limits, and return how many that makes."""
        turn = self.kingdom.turn
        used = turn.used.get(limited, 0) + number
        if not self.is_setup:
            self.kingdom.turn = replace(turn, used=turn.used | {limited: used})
        return used
