"""Battles of knights written down: reading a file, writing one, and the report of where it leads."""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec
from msgspec.structs import asdict, replace

from rulesets.core import files, sides
from rulesets.core.interface import Played, Script
from rulesets.core.play import End
from rulesets.core.scripts import ScriptReader, Written, list_steps, without_blanks
from rulesets.core.text import Text, phrase
from rulesets.knights import decisions, rounds, setup
from rulesets.knights.commands import Act, Adjust, Command
from rulesets.knights.glossary import PURPOSES, STATUSES
from rulesets.knights.sheets import STOCK_FOES, KnightSheet
from rulesets.knights.state import ENEMY, OWN, Army, Band, Battle, Catalogue, Homeland, Officer, Opposition

STOCK = {key: sheet for key, (_name, sheet) in STOCK_FOES.items()}


class WrittenKnight(KnightSheet, frozen=True):
    hp: int | None = None
    chirurgery: bool = False
    unit: int = 1


class WrittenArmy(Army, frozen=True, kw_only=True):
    name: str


class WrittenUnit(Written, frozen=True):
    leader: Officer = Officer(battle=15)
    followers: int = 0
    battalion: int = 1


class BattleFile(Written, frozen=True):
    format: int
    ruleset: str
    armies: tuple[WrittenArmy, WrittenArmy]
    knights: tuple[WrittenKnight, ...]
    name: str = ""
    notes: str = ""
    seed: int | str | None = None
    units: tuple[WrittenUnit, ...] = (WrittenUnit(),)
    opposition: Opposition = Opposition()
    homeland: Homeland = ""
    length: int = 8
    tables: dict[str, int] = {}
    foes: dict[str, KnightSheet] = {}
    steps: tuple[dict[str, Any], ...] = ()


def _as_base_type(written: msgspec.Struct, shape: Any) -> Any:
    return shape(**{name: getattr(written, name) for name in shape.__struct_fields__})


def read(document: dict[str, Any]) -> Script[Battle, Command]:
    file = files.convert_to(document, BattleFile)
    knights = [
        setup.knight_of(
            each.name,
            _as_base_type(each, KnightSheet),
            each.hp_max if each.hp is None else each.hp,
            f"unit-{each.unit}",
            chirurgery=each.chirurgery,
        )
        for each in file.knights
    ]
    battle = Battle(
        sides.named(army.name for army in file.armies),
        (_as_base_type(file.armies[0], Army), _as_base_type(file.armies[1], Army)),
        knights,
        [
            Band(f"unit-{number}", each.leader, each.followers, each.battalion - 1)
            for number, each in enumerate(file.units, 1)
        ],
        Catalogue(file.tables, STOCK | file.foes),
        file.opposition,
        file.homeland,
        file.length,
    )
    setup.check_battle(battle)
    reader = ScriptReader(battle, file.seed, rounds.apply, decisions.turn)
    return Script(battle, reader.listed(file.steps, Command, forces, PURPOSES), reader.random)


def forces(battle: Battle) -> dict[str, str]:
    """Return the name of each roller of dice, by key: the knights, and the armies and units that the GM rolls for."""
    knights = {knight.key: knight.name for knight in battle.knights}
    units = {
        band.key: band.leader.name or f"{battle.sides[0].name} {band.key.removeprefix('unit-')}"
        for band in battle.bands
    }
    return knights | {OWN: battle.sides[0].name, ENEMY: battle.sides[1].name} | units


def _renamed(command: Command, names: Mapping[str, str], side_names: Mapping[str, str]) -> Command:
    def deed(given: str) -> str:
        name, _colon, whom = given.partition(":")
        return f"{name}:{names[whom]}" if name in ("aid", "rescue") else given

    match command:
        case Act(orders):
            return replace(
                command, orders={names[key]: replace(order, deed=deed(order.deed)) for key, order in orders.items()}
            )
        case Adjust(knight):
            return replace(command, knight=names[knight])
        case End(winner):
            return replace(command, winner=side_names.get(winner or ""))
    return command


def write(start: Battle, steps: Sequence[Played[Battle, Command]]) -> dict[str, Any]:
    last = steps[-1].state if steps else start
    side_names = {side.key: side.name for side in start.sides}
    names = {key: key for key in forces(last)} | {knight.key: knight.name for knight in start.knights}

    def officer(each: Officer) -> Officer:
        return replace(each, knight=names.get(each.knight, ""))

    armies = [
        {"name": side.name} | asdict(army.led_by(officer)) for side, army in zip(start.sides, start.armies, strict=True)
    ]
    document = {
        "format": files.FORMAT,
        "ruleset": "knights",
        "armies": armies,
        "knights": [
            WrittenKnight(
                **asdict(each.sheet), hp=each.hp, chirurgery=each.chirurgery, unit=int(each.band.removeprefix("unit-"))
            )
            for each in start.knights
        ],
        "units": [WrittenUnit(officer(band.leader), band.followers, band.battalion + 1) for band in start.bands],
        "opposition": start.opposition,
        "homeland": start.homeland,
        "tables": start.catalogue.tables,
        "foes": {key: foe for key, foe in start.catalogue.foes.items() if foe != STOCK.get(key)},
        "steps": list_steps(steps, names, lambda command: _renamed(command, names, side_names)),
    }
    return without_blanks(document) | {"length": start.rounds}


def report(battle: Battle) -> dict[str, Any]:
    fields = ("status", "hp", "mounted", "chirurgery", "results", "glory", "pounds")
    return {
        "finished": battle.stage == "over",
        "winner": battle.winner,
        "outcome": battle.verdict or None,
        "rounds": battle.round,
        "losses": asdict(battle.losses),
        "knights": {
            each.name: {name: getattr(each, name) for name in fields} | {"hp_max": each.sheet.hp_max}
            for each in battle.knights
        },
    }


def summary(battle: Battle) -> list[Text]:
    return [
        phrase(
            "{knight}: {status}, {hp}/{hp_max} hp, {glory} Glory",
            knight=each.name,
            status=STATUSES[each.status],
            hp=each.hp,
            hp_max=each.sheet.hp_max,
            glory=each.glory,
        )
        for each in battle.knights
    ]
