"""The setup of a skirmish, which names its characters, its board and its settings."""

import msgspec
from msgspec import Struct

from armies.models import Character
from battles.engine import start
from battles.models import Battle
from rulesets.core.hexes import HexGrid
from rulesets.core.text import Text
from rulesets.skirmish import setup as rules
from rulesets.skirmish import state


class Entrant(Struct, frozen=True, omit_defaults=True):
    key: str
    at: str = ""
    """The hex where the character is proposed to stand, turned toward `facing`."""
    facing: int = 0


class Setup(Struct, frozen=True, omit_defaults=True):
    entrants: tuple[Entrant, ...] = ()
    grid: HexGrid = HexGrid(16, 12)
    blocked: tuple[str, ...] = ()
    options: state.Options = state.Options()


def setup_of(battle: Battle) -> Setup:
    return msgspec.convert(battle.setup, Setup)


def _present(battle: Battle) -> list[tuple[Entrant, Character]]:
    standing = {each.key: each for each in Character.standing(battle.campaign)}
    return [(each, standing[each.key]) for each in setup_of(battle).entrants if each.key in standing]


def initial_state(battle: Battle) -> state.Battle:
    setup = setup_of(battle)
    present = _present(battle)
    rules.check_grid(grid := setup.grid)
    blocked = frozenset(grid.find(label, "blocked") for label in setup.blocked)
    wanted = [(record.faction.key, entrant.at, entrant.facing if entrant.at else None) for entrant, record in present]
    characters = [
        state.Character(record.key, record.faction.key, record.in_rules, record.hp, *stance)
        for (_entrant, record), stance in zip(present, rules.stances(grid, wanted, blocked), strict=True)
    ]
    sides = tuple(dict.fromkeys(start.side_of(record.faction) for _entrant, record in present))
    initial = state.Battle(sides, characters, grid, blocked, setup.options)
    rules.check_battle(initial)
    return initial


def warnings(battle: Battle) -> list[Text]:
    named = [each.key for each in setup_of(battle).entrants]
    return start.warnings(battle.campaign, named, (record for _entrant, record in _present(battle)))
