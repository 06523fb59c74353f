"""A stored battle's recap, and its rounds, for readers who must all be allowed to see what they hold."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from typing import Any

from battles.engine import log, participants, serialization
from battles.engine.report import evenly
from battles.models import Battle
from rulesets.core import recap as rules
from rulesets.core.events import LogLine, known_to_all
from rulesets.core.text import Text
from rulesets.core.visibility import Viewer, shared_by


def recap(battle: Battle, readers: Sequence[Viewer]) -> rules.Recap:
    """Tell a battle that has begun in a few lines. The readers are viewers of the campaign."""
    end = battle.state()
    seated = [participants.viewer_in(battle, end, reader) for reader in readers]
    # Even the GM's recap waits for the aftermath to be applied, since it may yet be amended.
    turns = log.turns(battle, Viewer())
    last_steps = evenly([turn.steps[-1].number for turn in turns])
    states = {step.number: battle.state_after(step) for step in battle.steps.filter(number__in=[0, *last_steps])}
    told = list(_told(battle, turns, seated, states))
    return rules.recap(battle.rules, battle.name, states[0], told, end, shared_by(seated))


def round_lines(battle: Battle, name: str, readers: Sequence[Viewer]) -> tuple[Text, list[LogLine]]:
    """Return the title of one turn, and the lines of its log that every reader may see."""
    state = battle.state()
    seated = [participants.viewer_in(battle, state, reader) for reader in readers]
    turns = [turn for turn in log.turns(battle, Viewer()) if turn.name == name]
    for turn in _told(battle, turns, seated, {}):
        return turn.title, log.lines(battle, state, turn.events, shared_by(seated))
    return "", []


def _told(
    battle: Battle, turns: Sequence[log.Turn], readers: Sequence[Viewer], states: dict[int, Any]
) -> Iterator[rules.Turn]:
    """Yield these turns, which follow one another, with the rules' events that all the readers know of."""
    if not turns:
        return
    steps = battle.steps.filter(number__range=(turns[0].steps[0].number, turns[-1].steps[-1].number))
    for _turn, grouped in groupby(steps.values_list("turn", "number", "title", "events"), itemgetter(0)):
        rows = list(grouped)
        events = [event for row in rows for event in serialization.events(row[3])]
        _name, number, title, _events = rows[-1]
        known = known_to_all(events, battle.rules.wordings, readers)
        yield rules.Turn(serialization.title(title), known, states.get(number))
