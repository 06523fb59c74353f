"""Writing a battle down as a file that plays again to the same result."""

from collections.abc import Sequence
from typing import Any

import msgspec

from rulesets.core import files
from rulesets.core.dice import Roll
from rulesets.core.interface import Played
from rulesets.core.scripts import list_dice, without_blanks
from rulesets.core.sides import Side
from rulesets.kingdom.battle.commands import CheckNerve, Command, Deploy, Fight, Reinforce
from rulesets.kingdom.battle.state import Battle, Force
from rulesets.kingdom.catalogue.stock import STOCK
from rulesets.kingdom.files.renaming import Renaming

_FORCE_FIELDS = (
    "side",
    "hp",
    "tactic",
    "target",
    "withdraw_to",
    "conditions",
    "exempt",
    "fortification",
    "trapped",
    "infected",
)


def _army(force: Force) -> dict[str, Any]:
    given = msgspec.to_builtins(force)
    strategy = {"strategy": force.opening_strategy} if "opening_strategy" in given else {}
    return dict(given["army"]) | {name: given[name] for name in _FORCE_FIELDS if name in given} | strategy


def _gm_command(command: Command) -> Any:
    return {"do": "reinforce", "army": _army(command.force)} if isinstance(command, Reinforce) else command


def write(start: Battle, steps: Sequence[Played[Battle, Command]]) -> dict[str, Any]:
    last = steps[-1].state if steps else start
    names = Renaming(
        {force.key: force.army.name for force in last.forces},
        {side.key: Side(side.name, side.name) for side in last.sides},
    )
    # The first turn is the tactical phase, and each of the others a round.
    turns: list[dict[str, Any]] = []
    rulings = list[Any]()
    earlier = list[Roll]()
    before = start
    for step in steps:
        command = names.command(step.command)
        if isinstance(command, Deploy | Fight):
            phase = before.phase if isinstance(command, Fight) else None
            turns.append({"phase": phase, "gm": rulings, "orders": command.orders, "dice": {}})
            rulings = []
            earlier = []
        elif not isinstance(command, CheckNerve):
            rulings.append(_gm_command(command))
        if step.rolls:
            turns[-1]["dice"] = list_dice((*earlier, *step.rolls), names.armies)
            earlier += step.rolls
        before = step.state
    opening, *rounds = ({key: value for key, value in each.items() if value} for each in [*turns, {"gm": rulings}])
    document = {
        "format": files.FORMAT,
        "ruleset": "kingdom",
        "options": start.options,
        "terrain": start.terrain,
        "conditions": start.conditions,
        "fortifications": start.fortifications,
        "catalogue": [entry for entry in last.catalogue.entries if entry != STOCK.by_key.get(entry.key)],
        "armies": [_army(force) for force in names.start(start).forces],
        **opening,
        "rounds": list(filter(None, rounds)),
    }
    return without_blanks(document)
