"""One command being played: the battle that it changes, its dice, and the events that it gives."""

from dataclasses import dataclass, field

from rulesets.dice import Dice, Roll
from rulesets.events import Event, Fact, Named
from rulesets.kingdom.state import Battle, Force
from rulesets.modifiers import Total
from rulesets.secrets import NAME, PUBLIC, WORKINGS, Mark

UNOBSERVED = {
    **dict.fromkeys(("rout-passed", "rout-failed", "tactic-capped"), WORKINGS),
    **dict.fromkeys(("loyalty-passed", "loyalty-failed", "shaken"), "morale"),
    **dict.fromkeys(("paralysed", "drained", "infected"), WORKINGS),
}
"""Events that nobody outside the army would notice, with the figure that each gives away by happening at all."""


@dataclass
class Play:
    battle: Battle
    dice: Dice
    rehearsal: bool = False
    """Orders are only being tried out: no die is rolled, and every check passes."""
    unwatched: bool = False
    """It is one of a simulation's thousands, so it gives no event."""
    events: list[Event] = field(default_factory=list)

    def tell(self, kind: str, army: Force | None = None, /, **facts: Fact | Force | Roll | None) -> None:
        """Log an event about an army, or about the whole field. Facts that are None are left out."""
        if self.unwatched:
            return
        given = {name: _fact(fact) for name, fact in {"army": army, **facts}.items() if fact is not None}
        self.events.append(Event(kind, Mark(army.key, UNOBSERVED.get(kind, NAME)) if army else PUBLIC, given))


def _fact(fact: Fact | Force | Roll) -> Fact:
    if isinstance(fact, Force):
        return Fact(Named(f"army:{fact.key}"), Mark(fact.key))
    return Fact(fact, fact.die.reveals) if isinstance(fact, Roll) else fact


def figure(force: Force, name: str, value: int | str | Total) -> Fact:
    """A number that gives away one of the army's figures."""
    return Fact(value.counted if isinstance(value, Total) else value, Mark(force.key, name))


def entry(force: Force, key: str) -> Fact:
    """A tactic, ability or other entry of the army's."""
    return Fact(Named(key), Mark(force.key, "entries"))


def public(value: int | str | Named) -> Fact:
    return Fact(value, PUBLIC)


def against_dv(force: Force, target: Force, roll: Roll, om: Total, dv: Total) -> dict[str, Fact | Force | Roll]:
    """The facts of a roll to beat an enemy's DV."""
    result = figure(force, "om", roll.value + om.value)
    return {
        "enemy": target,
        "roll": roll,
        "om": figure(force, "om", om),
        "result": result,
        "dv": figure(target, "dv", dv),
    }
