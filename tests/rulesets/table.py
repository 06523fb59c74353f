"""Battles written briefly. Unless a test says otherwise, an army has ACR 6, 33 hp, DV 16 and OM +6, and rolls a 2."""

import json

from rulesets.core.events import narrate
from rulesets.core.text import ENGLISH
from rulesets.core.visibility import GM
from rulesets.kingdom.battle import figures
from rulesets.kingdom.catalogue.circumstances import Situation
from rulesets.kingdom.ruleset import KINGDOM
from rulesets.registry import play_file

PLAIN = {"size": "medium", "cr": "6", "hit_die": 10}


def army(name, side, /, **fields):
    return {"name": name, "side": side, **PLAIN, **fields}


def led(*boons, **fields):
    return {"commander": {"name": "Captain", "boons": boons, **fields}}


def using(tactic, **fields):
    return {"tactics": [tactic], "tactic": tactic, **fields}


def having(*abilities, **fields):
    return {"abilities": abilities, **fields}


def _round(phase, gm=(), **armies):
    """For each army: its attack roll, or a dict of orders (text) and dice (numbers)."""
    orders, dice = {}, {name: {"attack": [2]} for name in "AB"}
    for name, given in armies.items():
        for key, value in ({"attack": given} if isinstance(given, int) else given).items():
            values = value if isinstance(value, list) else [value]
            if type(values[0]) is int:
                dice.setdefault(name, {"attack": [2]})[key] = values
            else:
                orders.setdefault(name, {})[key] = value
    return {"phase": phase, "gm": gm, "orders": orders, "dice": dice}


def melee(**armies):
    return _round("melee", **armies)


def ranged(**armies):
    return _round("ranged", **armies)


def document(a=None, b=None, *rounds, others=(), **fields):
    armies = [army("A", "north", **a or {}), army("B", "south", **b or {}), *others]
    return {"format": 1, "ruleset": "kingdom", "seed": 1, "armies": armies, "rounds": rounds, **fields}


class Fought:
    def __init__(self, replay):
        self.steps, self.battle = replay.steps, replay.state
        self.a, self.b, *self.others = self.battle.forces

    def figure(self, name, of="A", against="B", **situation):
        at = Situation(self.battle, self.battle.force(of), self.battle.force(against), **situation)
        return figures.total(at, name).value

    def log(self, viewer=GM):
        events = [event for step in self.steps for event in step.events]
        lines = narrate(events, KINGDOM.wordings, KINGDOM.glossary(self.battle, viewer), viewer)
        return [ENGLISH.translate(text) for line in lines for text in (line.headline, *line.details)]


def fight(*args, to_end=False, **fields):
    return Fought(play_file(json.dumps(document(*args, **fields)).encode(), to_end=to_end))
