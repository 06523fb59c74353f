"""The registry of rulesets, and the playing of a battle file under the ruleset that it names."""

from typing import Any, NamedTuple

from rulesets.core import files
from rulesets.core.dice import Dice
from rulesets.core.interface import Played, Ruleset
from rulesets.core.text import phrase, require_one_of
from rulesets.divisions.ruleset import DIVISIONS
from rulesets.kingdom.ruleset import KINGDOM
from rulesets.knights.ruleset import KNIGHTS
from rulesets.skirmish.ruleset import SKIRMISH
from rulesets.zones.ruleset import ZONES

RULESETS: dict[str, Ruleset[Any, Any]] = {}
"""Every ruleset by name, in the order in which they are offered."""


def register(*rulesets: Ruleset[Any, Any]) -> None:
    """Make these rules playable from battle files. Their screens are registered by `battles.games.registry`."""
    RULESETS.update({ruleset.name: ruleset for ruleset in rulesets})


register(KINGDOM, ZONES, SKIRMISH, KNIGHTS, DIVISIONS)


class Replay(NamedTuple):
    ruleset: Ruleset[Any, Any]
    steps: list[Played[Any, Any]]
    state: Any
    seed: object = None


def play_file(content: bytes, *, to_end: bool = False) -> Replay:
    """Play the steps that a battle file lists. With `to_end`, go on under standing orders until it is over."""
    document = files.parse(content)
    require_one_of(document.get("ruleset"), RULESETS, phrase("ruleset"))
    ruleset = RULESETS[document["ruleset"]]
    script = ruleset.read(document)
    steps = list(script.steps)
    if to_end:
        steps += ruleset.play_out(steps[-1].state if steps else script.start, lambda _turn: Dice(random=script.random))
    return Replay(ruleset, steps, steps[-1].state if steps else script.start, document.get("seed"))
