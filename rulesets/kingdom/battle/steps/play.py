"""One command being played, and the facts that its events are made of."""

from dataclasses import dataclass

from rulesets.core.dice import Roll
from rulesets.core.events import Fact, Named
from rulesets.core.modifiers import Total
from rulesets.core.play import BasePlay, figure
from rulesets.core.visibility import WORKINGS, SecretTag
from rulesets.kingdom.battle.state import Battle, Force


@dataclass
class Play(BasePlay[Battle]):
    rehearsal: bool = False
    """Whether orders are only being tried out: no die is rolled, and every check passes."""

    unobserved = {
        **dict.fromkeys(("rout-passed", "rout-failed", "tactic-capped"), WORKINGS),
        **dict.fromkeys(("loyalty-passed", "loyalty-failed", "shaken"), "morale"),
        **dict.fromkeys(("paralysed", "drained", "infected"), WORKINGS),
    }


def entry(force: Force, key: str) -> Fact:
    """Make the fact that names one of an army's entries, such as a tactic or an ability."""
    return Fact(Named(key), SecretTag(force.key, "entries"))


def against_dv(force: Force, target: Force, roll: Roll, om: Total, dv: Total) -> dict[str, Fact | Force | Roll]:
    """Return the facts of a roll to beat an enemy's DV."""
    result = figure(force, "om", roll.value + om.value)
    return {
        "enemy": target,
        "roll": roll,
        "om": figure(force, "om", om),
        "result": result,
        "dv": figure(target, "dv", dv),
    }
