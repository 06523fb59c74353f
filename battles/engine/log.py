"""A battle's log, worded for one viewer."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

from battles.engine import notices, serialization
from battles.engine.steps import AFTERMATH
from battles.models import Battle, StepRef
from campaigns.cache import LruCache
from rulesets.core.events import Event, LogLine, narrate
from rulesets.core.text import Text
from rulesets.core.visibility import Viewer


class LogSection(NamedTuple):
    turn: str
    title: Text
    lines: list[LogLine]


class Turn(NamedTuple):
    name: str
    steps: tuple[StepRef, ...]


_sections: LruCache[LogSection] = LruCache(512)


def turns(battle: Battle, viewer: Viewer) -> list[Turn]:
    """List the turns that the viewer may read, each with its steps."""
    found = [Turn(name, tuple(steps)) for name, steps in groupby(battle.step_refs[1:], attrgetter("turn"))]
    # The GM may yet amend an aftermath, so players read it once it is applied.
    return [turn for turn in found if viewer.gm or turn.name != AFTERMATH or battle.status == Battle.Status.SETTLED]


def lines(battle: Battle, state: Any, events: Sequence[Event], viewer: Viewer) -> list[LogLine]:
    return narrate(events, {**battle.rules.wordings, **notices.WORDINGS}, battle.rules.glossary(state, viewer), viewer)


def sections(battle: Battle, state: Any, wanted: Sequence[Turn], viewer: Viewer) -> list[LogSection]:
    known = viewer.knowledge
    found = [_sections.get((turn, known), partial(_section, battle, state, turn, known)) for turn in wanted]
    # An empty heading would show that something hidden had happened.
    return [section for section in found if section.lines]


def _section(battle: Battle, state: Any, turn: Turn, viewer: Viewer) -> LogSection:
    steps = list(battle.steps.filter(pk__in=[step.pk for step in turn.steps]).values_list("title", "events"))
    events = [event for _title, stored in steps for event in serialization.events(stored)]
    return LogSection(
        turn.name, serialization.title(steps[-1][0]) if steps else "", lines(battle, state, events, viewer)
    )
