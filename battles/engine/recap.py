"""A stored battle's recap, for one viewer."""

from itertools import groupby
from operator import itemgetter

from battles.engine import log, notices, participants, serialization
from battles.engine.report import evenly
from battles.models import Battle
from rulesets.core import recap as rules
from rulesets.core.visibility import Viewer


def recap(battle: Battle, viewer: Viewer) -> rules.Recap:
    """Tell a battle that has begun in a few lines, with only what this viewer of the campaign may know."""
    end = battle.state()
    # Even the GM's recap waits for the aftermath to be applied, since it may yet be amended.
    turns = log.turns(battle, Viewer())
    last_steps = evenly([turn.steps[-1].number for turn in turns])
    states = {step.number: battle.state_after(step) for step in battle.steps.filter(number__in=[0, *last_steps])}
    last = turns[-1].steps[-1].number if turns else 0
    rows = battle.steps.filter(number__range=(1, last)).values_list("turn", "number", "title", "events")
    told = []
    for _turn, grouped in groupby(rows, itemgetter(0)):
        steps = list(grouped)
        events = [event for step in steps for event in serialization.events(step[3])]
        _name, number, title, _events = steps[-1]
        told.append(
            rules.Turn(
                serialization.title(title),
                [event for event in events if event.kind not in notices.WORDINGS],
                states.get(number),
            )
        )
    return rules.recap(battle.rules, battle.name, states[0], told, end, participants.viewer_in(battle, end, viewer))
