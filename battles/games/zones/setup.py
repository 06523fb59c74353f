"""A prepared battle for three zones names its units, its casters and the armies that are mustered as units."""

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
    """Where a battle file had it."""


class Setup(Struct, frozen=True, omit_defaults=True):
    sides: tuple[str, ...] = ()
    """The first deploys first."""
    entrants: tuple[Entrant, ...] = ()


def setup_of(battle: Battle) -> Setup:
    return msgspec.convert(battle.setup, Setup)


def _present(battle: Battle) -> list[tuple[Entrant, Combatant]]:
    standing = {each.key: each for model in (Unit, Caster, Army) for each in model.standing(battle.campaign)}
    return [(each, standing[each.key]) for each in setup_of(battle).entrants if each.key in standing]


def initial_state(battle: Battle) -> state.Battle:
    factions = {faction.key: faction for faction in Faction.current(battle.campaign)}
    sides = tuple(start.side_of(factions[key]) for key in setup_of(battle).sides if key in factions)
    laid_out, placed = state.Battle(sides, []), set()
    present = _present(battle)
    names = start.names_in_battle(record for _entrant, record in present)
    for entrant, record in present:
        if isinstance(record, Caster):
            laid_out.casters.append(state.Caster(record.key, names[record.key], entrant.side, record.in_rules))
            continue
        force, morale = record.figures if isinstance(record, Unit) else entrant.figures or (0, 0)
        unit = state.Unit(record.key, names[record.key], entrant.side, force, morale, entrant.place or state.BARRACKS)
        unit.mustered_morale, unit.is_army = morale, isinstance(record, Army)
        laid_out.units.append(unit)
        placed |= {entrant.side} if entrant.place else set()
    deployment.check_battle(laid_out)
    for side in sides:
        if not laid_out.of_side(side):
            raise Refusal(phrase("{side} has no unit to field.", side=side.name))
        if side.key not in placed:
            deployment.propose(laid_out.of_side(side))
    return laid_out


def warnings(battle: Battle) -> list[Text]:
    named = [each.key for each in setup_of(battle).entrants]
    return start.warnings(battle.campaign, named, (record for _entrant, record in _present(battle)))
