"""A battle's log, worded for one reader."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple
from uuid import UUID

from battles import stored
from battles.models import Battle
from battles.steps import AFTERMATH
from campaigns.memo import Memo
from rulesets.events import Event, Line, narrate
from rulesets.secrets import Reader
from rulesets.words import Text


class Chapter(NamedTuple):
    turn: str
    title: Text
    lines: list[Line]


class Turn(NamedTuple):
    name: str
    steps: tuple[tuple[int, UUID], ...]


_chapters: Memo[Chapter] = Memo(512)


def turns(battle: Battle, reader: Reader) -> list[Turn]:
    steps = battle.steps.filter(number__gt=0).values_list("turn", "pk", "stamp")
    found = [Turn(name, tuple(step[1:] for step in group)) for name, group in groupby(steps, itemgetter(0))]
    # The GM may yet amend an aftermath, so players read it once it is applied.
    return [turn for turn in found if reader.gm or turn.name != AFTERMATH or battle.status == Battle.Status.SETTLED]


def lines(battle: Battle, state: Any, events: Sequence[Event], reader: Reader) -> list[Line]:
    return narrate(events, battle.rules.wordings, battle.rules.glossary(state, reader), reader)


def chapters(battle: Battle, state: Any, wanted: Sequence[Turn], reader: Reader) -> list[Chapter]:
    known = reader.knowledge
    found = [_chapters.get((turn, known), partial(_chapter, battle, state, turn, known)) for turn in wanted]
    # An empty heading would show that something hidden had happened.
    return [chapter for chapter in found if chapter.lines]


def _chapter(battle: Battle, state: Any, turn: Turn, reader: Reader) -> Chapter:
    steps = list(battle.steps.filter(pk__in=[pk for pk, _stamp in turn.steps]).values_list("title", "events"))
    events = [event for _title, told in steps for event in stored.events(told)]
    return Chapter(turn.name, stored.title(steps[-1][0]) if steps else "", lines(battle, state, events, reader))
