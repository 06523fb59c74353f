"""Skill rolls, and the gathering of several knights' dice into one request.

A procedure is a generator that yields the dice it wants. `together` runs several in step, so that a rule is written
for one knight while the table is asked for everyone's rolls at once.
"""

from collections.abc import Generator, Iterable
from typing import Any, NamedTuple, TypeAlias, TypeVar

from rulesets.core.dice import Roll, Throw
from rulesets.core.events import Event, Fact, Named
from rulesets.core.modifiers import Modifier, Total
from rulesets.core.play import BasePlay, public
from rulesets.core.visibility import PUBLIC, SecretTag
from rulesets.knights.state import Battle, Fighter, Knight, Officer, mustered

Result = TypeVar("Result")
Rolling: TypeAlias = Generator[list[Throw], list[Roll], Result]
D20 = 20


class Check(NamedTuple):
    grade: str
    value: int = 0
    """What the roll counts for in an opposed roll. It is 0 if the roll failed."""


def graded(skill: int, face: int) -> Check:
    """Grade a d20 against a skill. A skill above 20 adds its excess to the die."""
    if skill > D20:
        value = face + skill - D20
        return Check("critical", D20) if value >= D20 else Check("success", value)
    if face == skill:
        return Check("critical", D20)
    if face < skill:
        return Check("success", face)
    return Check("fumble" if face >= D20 + min(skill, 0) else "failure")


def against(own: Check, other: Check) -> str:
    """Return the result of an opposed roll, for whoever rolled `own`."""
    return "partial" if 0 < own.value < other.value else own.grade


def word(key: str) -> Fact:
    """Make a public fact from a key of the glossary."""
    return public(Named(key))


def seen(roll: Roll | list[Roll]) -> Fact:
    """Make a public fact from one roll, or from several."""
    return Fact(tuple(roll) if isinstance(roll, list) else roll, PUBLIC)


def who(fighter: Fighter) -> Fact:
    """Make the fact that names a knight or a foe."""
    if isinstance(fighter, Knight):
        return Fact(Named(f"knight:{fighter.key}"), SecretTag(fighter.key))
    return word(f"foe:{fighter.key}")


class Play(BasePlay[Battle]):
    noun = "knight"

    def together(self, procedures: Iterable[Rolling[Any]]) -> None:
        """Run procedures in step, and roll the dice that they want as one group.

        Each procedure's events stay together in the log.
        """
        earlier = self.events
        logs: list[tuple[Rolling[Any], list[Event]]] = [(each, []) for each in procedures]
        running: list[tuple[Rolling[Any], list[Event], Any]] = [(each, events, None) for each, events in logs]
        try:
            while running:
                waiting = []
                for procedure, events, answer in running:
                    self.events = events
                    try:
                        waiting.append((procedure, events, procedure.send(answer)))
                    except StopIteration:
                        continue
                rolls = iter(self._roll([throw for *_, throws in waiting for throw in throws]))
                running = [(procedure, events, [next(rolls) for _ in throws]) for procedure, events, throws in waiting]
        finally:
            self.events = earlier + [event for _procedure, events in logs for event in events]

    def _roll(self, throws: list[Throw]) -> list[Roll]:
        rolls = self.dice.roll(throws)
        self.battle.rolled |= {f"{roll.die.force}:{roll.die.purpose}": roll.die.number + 1 for roll in rolls}
        return rolls

    def rank_and_file(self) -> Fighter:
        """Make a fresh foe of the enemy's rank and file."""
        key = self.battle.opposition.ranks
        return mustered(key, self.battle.catalogue.foes[key])

    def bonus(self, row: str, sign: int = 1) -> Modifier:
        """Return the modifier in this row of the table of modifiers."""
        return Modifier(f"bonus:{row}", sign * self.battle.number(f"bonus.{row}.modifier"), PUBLIC)

    def skill(self, fighter: Fighter, name: str, *modifiers: Modifier, base: int | None = None) -> Total:
        """Return a fighter's skill, with these modifiers and the effect of his mood."""
        base = getattr(fighter.sheet, name) if base is None else base
        tag = SecretTag(fighter.key, "workings") if isinstance(fighter, Knight) else None
        parts = [Modifier(f"skill:{name}", base, tag), *(each for each in modifiers if each.amount)]
        if fighter.mood == "disheartened":
            parts.append(self.bonus("disheartened"))
        elif fighter.inspired_in == name:
            parts.append(Modifier("bonus:inspired", base, tag) if fighter.mood == "exalted" else self.bonus("inspired"))
        return Total(tuple(parts))

    def tell_roll(self, about: Knight | None, roller: Fact, skill: Total, roll: Roll, grade: str) -> None:
        name = word(skill.parts[0].source)
        score = Fact(skill, skill.parts[0].reveals)
        counted = Fact(roll.value + skill.value - D20, score.reveals) if skill.value > D20 else None
        self.tell(
            "rolls",
            about,
            who=roller,
            skill=name,
            score=score,
            roll=seen(roll),
            counted=counted,
            grade=word(f"result:{grade}"),
        )

    def test(self, knight: Knight, fighter: Fighter, skill: Total, purpose: str = "skill") -> Rolling[str]:
        """Make an unopposed roll, by the knight or by the foe whom he faces, and return its grade."""
        [roll] = yield [Throw(knight.key, purpose if fighter is knight else "foe")]
        grade = graded(skill.value, roll.value).grade
        self.tell_roll(knight, who(fighter), skill, roll, grade)
        return grade

    def command(
        self,
        officer: Officer,
        knight: Knight | None,
        force: str,
        title: str,
        *modifiers: Modifier,
        purpose: str = "battle",
    ) -> Rolling[str]:
        """Make an officer's Battle roll, and return its grade.

        The officer is the player's knight who holds that post, or else someone of the GM's.
        """
        if knight:
            return (yield from self.test(knight, knight, self.skill(knight, "battle", *modifiers), purpose))
        tag = None if force == "enemy" else PUBLIC
        skill = Total((Modifier("skill:battle", officer.battle, tag), *(each for each in modifiers if each.amount)))
        [roll] = yield [Throw(force, purpose)]
        grade = graded(skill.value, roll.value).grade
        self.tell_roll(None, public(officer.name) if officer.name else word(title), skill, roll, grade)
        return grade

    def d6(self, force: str, purpose: str, row: str) -> Rolling[tuple[int, Fact]]:
        """Roll a row of the table of other dice, and return the total with a fact that shows the rolls."""
        rolls = yield [Throw(force, purpose, 6)] * self.battle.number(f"dice.{row}.dice")
        return sum(roll.value for roll in rolls) + self.battle.number(f"dice.{row}.plus"), seen(rolls)

    def up_to(self, force: str, sides: int) -> Rolling[int]:
        """Roll a die of so many sides. With one side or none, return that number without rolling."""
        if sides <= 1:
            return sides
        [roll] = yield [Throw(force, "number", sides)]
        return roll.value


def passed(grade: str) -> bool:
    return grade in ("critical", "success")
