"""A battle as a file, under any ruleset."""

import json
from collections.abc import Sequence
from typing import Any

import msgspec

from battles.engine import serialization, steps
from battles.models import Battle, Step
from rulesets.core.interface import Played


def _stored(battle: Battle) -> tuple[Any, list[Played[Any, Any]]]:
    def played(step: Step) -> Played[Any, Any]:
        command = msgspec.convert(step.command, battle.rules.command_type)
        return Played(step.turn, "", command, battle.state_after(step), (), serialization.rolls(step.rolls))

    first, *rest = battle.steps.exclude(turn=steps.AFTERMATH)
    return battle.state_after(first), list(map(played, rest))


def write(battle: Battle, start: tuple[Any, Sequence[Played[Any, Any]]] | None = None) -> str:
    """Write the battle as a battle file. For a battle that has not begun, pass its first state and steps as `start`."""
    document = battle.rules.write(*(start or _stored(battle)))
    header = {key: document[key] for key in ("format", "ruleset")} | {"name": battle.name}
    if battle.notes:
        header["notes"] = battle.notes
    return json.dumps(header | document, ensure_ascii=False, indent=1) + "\n"
