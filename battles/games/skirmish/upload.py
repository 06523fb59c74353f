from collections.abc import Mapping
from typing import Any

from msgspec.structs import asdict, replace

from armies.models import Character
from battles.engine import serialization
from battles.engine.start import Combatant
from battles.engine.uploading import FightersUpload
from battles.games.skirmish.setup import Entrant, Setup
from rulesets.core.hexes import labels
from rulesets.core.sides import Side
from rulesets.skirmish import state


class SkirmishUpload(FightersUpload):
    start: state.Battle

    def records(self) -> dict[str, tuple[str, Any]]:
        return {
            each.key: (each.side, Character(hp=each.hp, **serialization.as_json(asdict(each.sheet))))
            for each in self.start.characters
        }

    def setup(self, keys: Mapping[str, str], sides: Mapping[str, Side]) -> Setup:
        start = self.start
        entrants = tuple(Entrant(keys[each.key], each.at.label, each.facing) for each in start.characters)
        return Setup(entrants, start.grid, labels(start.blocked), start.options)

    def adopted(self, state: Any, records: Mapping[str, Combatant], sides: Mapping[str, Side]) -> Any:
        characters = [
            replace(each, origin=records[each.key].key, sheet=replace(each.sheet, name=records[each.key].name))
            for each in state.characters
        ]
        return replace(state, sides=tuple(sides[side.key] for side in state.sides), characters=characters)
