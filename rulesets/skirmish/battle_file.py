"""Skirmishes written down: reading a file, writing one, and the report of where it leads."""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec
from msgspec.structs import asdict, replace

from rulesets.core import files, limits, sides
from rulesets.core.hexes import HexGrid, labels
from rulesets.core.interface import Played, Script
from rulesets.core.play import End
from rulesets.core.scripts import ScriptReader, Written, list_steps, without_blanks
from rulesets.core.text import Text, phrase
from rulesets.skirmish import decisions, setup, turns
from rulesets.skirmish.commands import Adjust, Attack, Begin, Command, Move
from rulesets.skirmish.glossary import FACINGS, PURPOSES
from rulesets.skirmish.state import Battle, Character, CharacterSheet, Options, Weapon


class WrittenBoard(Written, frozen=True):
    width: int = 16
    height: int = 12
    blocked: tuple[str, ...] = ()


class WrittenCharacter(Written, frozen=True):
    name: str
    side: str
    hp_max: int
    movement: int
    attack: int
    hp: int | None = None
    dodge: int = 0
    block: int = 0
    armor: int = 0
    initiative: int = 0
    weapons: tuple[Weapon, ...] = ()
    at: str = ""
    facing: int | None = None


class BattleFile(Written, frozen=True):
    format: int
    ruleset: str
    characters: tuple[WrittenCharacter, ...]
    name: str = ""
    notes: str = ""
    seed: int | str | None = None
    board: WrittenBoard = WrittenBoard()
    options: Options = Options()
    steps: tuple[dict[str, Any], ...] = ()
    """The commands to play, each with its `dice`."""


def read(document: dict[str, Any]) -> Script[Battle, Command]:
    file = files.convert_to(document, BattleFile)
    limits.require_at_most(len(file.characters), limits.ARMIES_IN_A_BATTLE, phrase("characters in this skirmish"))
    grid = HexGrid(file.board.width, file.board.height)
    setup.check_grid(grid)
    blocked = frozenset(map(grid.find, file.board.blocked))
    stances = setup.stances(grid, [(each.side, each.at, each.facing) for each in file.characters], blocked)
    characters = []
    for each, stance in zip(file.characters, stances, strict=True):
        sheet = CharacterSheet(**{name: getattr(each, name) for name in CharacterSheet.__struct_fields__})
        hp = each.hp_max if each.hp is None else each.hp
        characters.append(Character(each.name, each.side, sheet, hp, *stance))
    battle = Battle(sides.named(each.side for each in file.characters), characters, grid, blocked, file.options)
    setup.check_battle(battle)
    reader = ScriptReader(battle, file.seed, turns.apply, decisions.turn)
    steps = reader.listed(file.steps, Command, lambda now: [each.key for each in now.characters], PURPOSES)
    return Script(battle, steps, reader.random)


def _renamed(command: Command, names: Mapping[str, str], side_names: Mapping[str, str]) -> Command:
    match command:
        case Begin(places):
            return Begin({names[key]: stance for key, stance in places.items()})
        case Move():
            return replace(command, unseen=tuple(names[key] for key in command.unseen))
        case Attack(target):
            return replace(command, target=names[target])
        case Adjust(character):
            return replace(command, character=names[character])
        case End(winner):
            return replace(command, winner=side_names.get(winner or ""))
    return command


def write(start: Battle, steps: Sequence[Played[Battle, Command]]) -> dict[str, Any]:
    names = {each.key: each.name for each in start.characters}
    side_names = {side.key: side.name for side in start.sides}
    return without_blanks(
        {
            "format": files.FORMAT,
            "ruleset": "skirmish",
            "board": asdict(start.grid) | {"blocked": labels(start.blocked)},
            "options": start.options,
            "characters": [
                msgspec.to_builtins(each.sheet)
                | {"side": side_names[each.side], "hp": each.hp, "at": each.at.label, "facing": each.facing}
                for each in start.characters
            ],
            "steps": list_steps(steps, names, lambda command: _renamed(command, names, side_names)),
        }
    )


def report(battle: Battle) -> dict[str, Any]:
    return {
        "finished": battle.stage == "over",
        "winner": battle.winner,
        "characters": {
            each.name: {
                "side": each.side,
                "status": status(each),
                "hp": each.hp,
                "hp_max": each.sheet.hp_max,
                "at": each.at.label,
                "facing": each.facing,
            }
            for each in battle.characters
        },
    }


def status(character: Character) -> str:
    return "fighting" if character.hp else "down"


def summary(battle: Battle) -> list[Text]:
    return [
        phrase(
            "{character} ({side}): {hp}/{hp_max} hp, at {hex}, facing {facing}",
            character=each.name,
            side=each.side,
            hp=each.hp,
            hp_max=each.sheet.hp_max,
            hex=each.at.label,
            facing=FACINGS[each.facing],
        )
        for each in battle.characters
    ]
