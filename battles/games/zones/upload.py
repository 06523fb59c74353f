from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec.structs import replace

from armies.models import Caster, Unit
from battles.engine.start import Combatant
from battles.engine.uploading import FightersUpload
from battles.games.zones.setup import Entrant, Setup
from rulesets.core.sides import Side
from rulesets.zones import state


class ZonesUpload(FightersUpload):
    start: state.Battle

    def records(self) -> dict[str, tuple[str, Any]]:
        units = {each.key: (each.side, Unit(force=each.force, morale=each.morale)) for each in self.start.units}
        casters = {
            each.key: (each.side, Caster(spells=msgspec.to_builtins(list(each.spells)))) for each in self.start.casters
        }
        return {**units, **casters}

    def setup(self, keys: Mapping[str, str], sides: Mapping[str, Side]) -> Setup:
        entrants = [Entrant(keys[each.key], sides[each.side].key, place=each.place) for each in self.start.units]
        entrants += [Entrant(keys[each.key], sides[each.side].key) for each in self.start.casters]
        return Setup(tuple(sides[side.key].key for side in self.start.sides), tuple(entrants))

    def adopted(self, state: Any, records: Mapping[str, Combatant], sides: Mapping[str, Side]) -> Any:
        def own(force: Any) -> Any:
            return replace(force, origin=records[force.key].key, name=records[force.key].name)

        ours = tuple(sides[side.key] for side in state.sides)
        return replace(state, sides=ours, units=list(map(own, state.units)), casters=list(map(own, state.casters)))
