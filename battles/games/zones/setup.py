"""The setup of a battle for three zones: its units, its casters, and the armies that are mustered as units."""

import msgspec
from msgspec import Struct

from armies.models import Army, Caster, Unit
from battles.engine import start
from battles.engine.start import Combatant
from battles.models import Battle
from campaigns.models import Faction
from rulesets.core.text import Refusal, Text, phrase
from rulesets.zones import deployment, state


class Entrant(Struct, frozen=True, omit_defaults=True):
    key: str
    side: str
    figures: tuple[int, int] | None = None
    """The Force and Morale of a kingdom army."""
    place: str = ""
    """The place that a battle file gave the unit, if any."""


class Setup(Struct, frozen=True, omit_defaults=True):
    sides: tuple[str, ...] = ()
    """The keys of the sides. The first side deploys first."""
    entrants: tuple[Entrant, ...] = ()


def setup_of(battle: Battle) -> Setup:
    return msgspec.convert(battle.setup, Setup)


def _present(battle: Battle) -> list[tuple[Entrant, Combatant]]:
    standing = {each.key: each for model in (Unit, Caster, Army) for each in model.standing(battle.campaign)}
    return [(each, standing[each.key]) for each in setup_of(battle).entrants if each.key in standing]


def initial_state(battle: Battle) -> state.Battle:
    factions = {faction.key: faction for faction in Faction.current(battle.campaign)}
    sides = tuple(start.side_of(factions[key]) for key in setup_of(battle).sides if key in factions)
    initial = state.Battle(sides, [])
    placed = set()
    present = _present(battle)
    names = start.names_in_battle(record for _entrant, record in present)
    for entrant, record in present:
        if isinstance(record, Caster):
            initial.casters.append(state.Caster(record.key, names[record.key], entrant.side, record.in_rules))
            continue
        force, morale = record.figures if isinstance(record, Unit) else entrant.figures or (0, 0)
        unit = state.Unit(record.key, names[record.key], entrant.side, force, morale, entrant.place or state.BARRACKS)
        unit.mustered_morale = morale
        unit.is_army = isinstance(record, Army)
        initial.units.append(unit)
        if entrant.place:
            placed.add(entrant.side)
    deployment.check_battle(initial)
    for side in sides:
        if not initial.of_side(side):
            raise Refusal(phrase("{side} has no unit to field.", side=side.name))
        if side.key not in placed:
            deployment.propose(initial.of_side(side))
    return initial


def warnings(battle: Battle) -> list[Text]:
    named = [each.key for each in setup_of(battle).entrants]
    return start.warnings(battle.campaign, named, (record for _entrant, record in _present(battle)))
