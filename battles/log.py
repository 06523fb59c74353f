"""A battle's log, worded for one reader."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any, NamedTuple

from battles import stored
from battles.models import Battle
from battles.steps import AFTERMATH
from rulesets.events import Event, Line, narrate
from rulesets.secrets import Reader
from rulesets.words import Text


class Chapter(NamedTuple):
    turn: str
    title: Text
    lines: list[Line]


def turns(battle: Battle) -> list[str]:
    return list(dict.fromkeys(battle.steps.filter(number__gt=0).values_list("turn", flat=True)))


def lines(battle: Battle, state: Any, events: Sequence[Event], reader: Reader) -> list[Line]:
    return narrate(events, battle.rules.wordings, battle.rules.glossary(state, reader), reader)


def chapters(battle: Battle, state: Any, wanted: Sequence[str], reader: Reader) -> list[Chapter]:
    # The GM may yet amend an aftermath, so players read it once it is applied.
    if not (reader.gm or battle.status == Battle.Status.SETTLED):
        wanted = [turn for turn in wanted if turn != AFTERMATH]
    steps = battle.steps.filter(turn__in=wanted).values("turn", "title", "events")
    found = []
    for turn, group in groupby(steps, key=lambda step: step["turn"]):
        its_steps = list(group)
        events = [event for step in its_steps for event in stored.events(step["events"])]
        found.append(Chapter(turn, stored.title(its_steps[-1]["title"]), lines(battle, state, events, reader)))
    return found
