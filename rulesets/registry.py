"""The registry of rulesets, and the playing of a battle file under the ruleset that it names."""

from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

from rulesets.core import files
from rulesets.core.dice import Dice
from rulesets.core.interface import Played, Ruleset
from rulesets.core.recap import Recap, Turn, recap
from rulesets.core.text import phrase, require_one_of
from rulesets.core.visibility import GM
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
    return _play(files.parse(content), to_end=to_end)[1]


def recap_file(content: bytes, *, to_end: bool = False) -> tuple[Replay, Recap]:
    """Play a battle file as `play_file` does, and tell it in a few lines, with nothing hidden."""
    document = files.parse(content)
    start, replay = _play(document, to_end=to_end)
    grouped = (list(steps) for _turn, steps in groupby(replay.steps, attrgetter("turn")))
    turns = [
        Turn(steps[-1].title, [event for step in steps for event in step.events], steps[-1].state) for steps in grouped
    ]
    return replay, recap(replay.ruleset, document.get("name") or "", start, turns, replay.state, GM)


def _play(document: dict[str, Any], *, to_end: bool) -> tuple[Any, Replay]:
    require_one_of(document.get("ruleset"), RULESETS, phrase("ruleset"))
    ruleset = RULESETS[document["ruleset"]]
    script = ruleset.read(document)
    steps = list(script.steps)
    if to_end:
        steps += ruleset.play_out(steps[-1].state if steps else script.start, lambda _turn: Dice(random=script.random))
    return script.start, Replay(ruleset, steps, steps[-1].state if steps else script.start, document.get("seed"))
