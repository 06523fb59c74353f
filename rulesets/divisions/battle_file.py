"""Battles of divisions, written down: reading a file, writing one, and the report of where it leads."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from rulesets.core import files, sides
from rulesets.core.interface import Played, Script
from rulesets.core.play import End
from rulesets.core.scripts import ScriptReader, Written, list_steps, require_distinct, within, without_blanks
from rulesets.core.text import Text, phrase, require_one_of
from rulesets.divisions import decisions, rounds, setup, tables
from rulesets.divisions.commands import Adjust, Command, Move
from rulesets.divisions.glossary import PURPOSES, STATUSES
from rulesets.divisions.state import Army, Battle, Division, General
from rulesets.divisions.tables import EXPERIENCE, Numbers
from rulesets.divisions.troops import USUAL_STRATEGY


class WrittenDivision(Written, frozen=True, omit_defaults=True):
    name: str
    men: int
    kind: str = "infantry"
    experience: str = "trained"
    morale: int | None = None
    fatigue: float = 0
    arrives: int = 0


class WrittenGeneral(Written, frozen=True):
    name: str
    bonus: int = 0


class WrittenSide(Written, frozen=True, omit_defaults=True):
    name: str
    divisions: tuple[WrittenDivision, ...]
    generals: tuple[WrittenGeneral, ...] = ()
    strategy: int = USUAL_STRATEGY


class BattleFile(Written, frozen=True):
    format: int
    ruleset: str
    sides: tuple[WrittenSide, ...]
    name: str = ""
    notes: str = ""
    seed: int | str | None = None
    sectors: int | None = None
    defender: str = ""
    ground: dict[str, str] = {}
    rain: bool = False
    length: int | None = None
    tables: dict[str, float] = {}
    steps: tuple[dict[str, Any], ...] = ()


def forces(battle: Battle) -> dict[str, str]:
    """Return the name of each division and each side, by key. A side counts as a force, since it rolls the dice."""
    return {side.key: side.name for side in battle.sides} | {each.key: each.name for each in battle.divisions}


def _division(written: WrittenDivision, side: str, numbers: Numbers) -> Division:
    with within(written.name):
        require_one_of(written.experience, EXPERIENCE, phrase("level of experience"))
    morale = numbers.whole(f"experience.{written.experience}.morale") if written.morale is None else written.morale
    figures = (written.kind, written.men, written.experience, morale, written.fatigue)
    return Division(written.name, written.name, side, *figures, arrives=written.arrives)


def read(document: dict[str, Any]) -> Script[Battle, Command]:
    file = files.convert_to(document, BattleFile)
    tables.check_tables(file.tables)
    require_distinct(side.name for side in file.sides)
    numbers = Numbers(file.tables)
    divisions = [_division(each, side.name, numbers) for side in file.sides for each in side.divisions]
    armies = {
        side.name: Army(side.strategy, [General(each.name, each.bonus) for each in side.generals])
        for side in file.sides
    }
    battle = Battle(
        sides.named(armies),
        armies,
        divisions,
        setup.sectors_for(divisions, armies, file.sectors),
        numbers,
        file.defender,
        file.ground,
        file.rain,
        numbers.whole("count.rounds.number") if file.length is None else file.length,
    )
    setup.check_battle(battle)
    setup.propose(battle)
    reader = ScriptReader(battle, file.seed, rounds.apply, decisions.turn)
    return Script(battle, reader.listed(file.steps, Command, lambda state: state.armies, PURPOSES), reader.random)


def _renamed(names: dict[str, str], command: Command) -> Command:
    match command:
        case Move(places, generals, ideas, retreat):
            return Move(
                {names[key]: place for key, place in places.items()},
                {names[side]: posts for side, posts in generals.items()},
                {names[side]: dice for side, dice in ideas.items()},
                tuple(names[side] for side in retreat),
            )
        case Adjust(division):
            return replace(command, division=names[division])
        case End(winner):
            return replace(command, winner=names.get(winner or ""))
    return command


def _side(start: Battle, key: str, name: str) -> WrittenSide:
    fields = WrittenDivision.__struct_fields__
    army = start.armies[key]
    divisions = (
        WrittenDivision(*(getattr(each, field) for field in fields)) for each in start.divisions if each.side == key
    )
    return WrittenSide(
        name, tuple(divisions), tuple(WrittenGeneral(each.name, each.bonus) for each in army.generals), army.strategy
    )


def write(start: Battle, steps: Sequence[Played[Battle, Command]]) -> dict[str, Any]:
    names = forces(start)
    return without_blanks(
        {
            "format": files.FORMAT,
            "ruleset": "divisions",
            "sides": [_side(start, side.key, side.name) for side in start.sides],
            "sectors": len(start.sectors),
            "defender": names.get(start.defender),
            "ground": start.ground,
            "rain": start.rain,
            "length": start.rounds,
            "tables": start.catalogue.changed,
            "steps": list_steps(steps, names, partial(_renamed, names)),
        }
    )


def report(battle: Battle) -> dict[str, Any]:
    figures = ("side", "men", "morale", "fatigue", "place", "lost", "captured")
    return {
        "finished": battle.stage == "over",
        "winner": battle.winner,
        "rounds": battle.fought,
        "divisions": {
            each.name: {"status": battle.status(each)} | {name: getattr(each, name) for name in figures}
            for each in battle.divisions
        },
    }


def summary(battle: Battle) -> list[Text]:
    return [
        phrase(
            "{division} ({side}): {facts}",
            division=each.name,
            side=each.side,
            facts=(
                STATUSES[battle.status(each)],
                each.condition(battle.catalogue),
                phrase("lost {lost}, captured {captured}", lost=each.lost, captured=each.captured),
            ),
        )
        for each in battle.divisions
    ]
