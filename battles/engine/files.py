"""A battle as a file, under any ruleset."""

import json

import msgspec

from battles.engine import serialization, steps
from battles.models import Battle, Step
from rulesets.core.interface import Played


def write(battle: Battle, start: object = None) -> str:
    """Write the battle as a battle file. For a battle that has not begun, pass its initial state as `start`."""
    first, *rest = battle.steps.exclude(turn=steps.AFTERMATH) if start is None else [None]

    def played(step: Step) -> Played[object, object]:
        command = msgspec.convert(step.command, battle.rules.command_type)
        return Played(step.turn, "", command, battle.state_after(step), (), serialization.rolls(step.rolls))

    document = battle.rules.write(
        battle.state_after(first) if first else start, [played(step) for step in rest if step]
    )
    header = {key: document[key] for key in ("format", "ruleset")} | {"name": battle.name}
    if battle.notes:
        header["notes"] = battle.notes
    return json.dumps(header | document, ensure_ascii=False, indent=1) + "\n"
