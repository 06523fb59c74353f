"""Battles for three zones, written down: reading a file, writing one, and the report of where it leads."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from rulesets.core import files, limits, sides
from rulesets.core.interface import Played, Script
from rulesets.core.play import End
from rulesets.core.scripts import ListedDice, ScriptReader, Written, list_dice, within, without_blanks
from rulesets.core.text import Refusal, Text, phrase, require_between, require_one_of
from rulesets.zones import decisions, deployment, rounds
from rulesets.zones.commands import Adjust, Cast, Command, Deploy, Fight
from rulesets.zones.glossary import PURPOSES, STATUSES, ZONE_NAMES
from rulesets.zones.state import BARRACKS, RANKS, STOCK_SPELLS, ZONES, Battle, Caster, Spell, Unit


class WrittenUnit(Written, frozen=True):
    name: str
    force: int
    morale: int


class WrittenCaster(Written, frozen=True):
    name: str
    spells: tuple[str | Spell, ...]


class WrittenSide(Written, frozen=True):
    name: str
    left: tuple[WrittenUnit, ...] = ()
    center: tuple[WrittenUnit, ...] = ()
    right: tuple[WrittenUnit, ...] = ()
    barracks: tuple[WrittenUnit, ...] = ()
    casters: tuple[WrittenCaster, ...] = ()


class WrittenCast(Written, frozen=True, omit_defaults=True):
    caster: str
    target: str
    spell: str = ""
    force: int = 0
    morale: int = 0
    test: bool = False


class WrittenRound(Written, frozen=True):
    gm: tuple[Adjust | End, ...] = ()
    spells: tuple[WrittenCast, ...] = ()
    zones: int | None = None
    """How many zones are fought, if not all that are left in the round."""
    dice: ListedDice = {}


class BattleFile(Written, frozen=True):
    format: int
    ruleset: str
    sides: tuple[WrittenSide, ...]
    name: str = ""
    notes: str = ""
    seed: int | str | None = None
    deployed: int = 2
    """How many of the sides deploy. With fewer than both, all that `rounds` can do is end the battle."""
    rounds: tuple[WrittenRound, ...] = ()


def read(document: dict[str, Any]) -> Script[Battle, Command]:
    file = files.convert_to(document, BattleFile)
    limits.require_at_most(
        sum(1 + len(each.gm) for each in file.rounds), limits.STEPS_IN_A_FILE, phrase("rounds and rulings")
    )
    battle = Battle(
        sides.named(side.name for side in file.sides),
        [unit for side in file.sides for unit in _units(side)],
        [
            Caster(each.name, each.name, side.name, tuple(map(_spell, each.spells)))
            for side in file.sides
            for each in side.casters
        ],
    )
    if len(file.sides) != len(battle.sides):
        raise Refusal(phrase("A battle for three zones has two different sides."))
    deployment.check_battle(battle)
    require_between(file.deployed, 0, len(battle.sides), phrase("The number of sides that have deployed"))
    reader = _ScriptReader(battle, file.seed, rounds.apply, decisions.turn)
    return Script(battle, reader.steps(file), reader.random)


def _units(side: WrittenSide) -> Iterator[Unit]:
    placed = [(BARRACKS, unit) for unit in side.barracks]
    for zone in ZONES:
        if len(line := getattr(side, zone)) > len(RANKS):
            too_many = phrase("{zone}: a zone takes one front unit and one reserve.", zone=ZONE_NAMES[zone])
            raise Refusal(too_many).within(side.name)
        placed += [(f"{zone}-{rank}", unit) for rank, unit in zip(RANKS, line, strict=False)]
    for place, unit in sorted(placed, key=lambda each: each[0] == BARRACKS):
        yield Unit(unit.name, unit.name, side.name, unit.force, unit.morale, place, mustered_morale=unit.morale)


def _spell(written: str | Spell) -> Spell:
    if isinstance(written, Spell):
        return written
    require_one_of(written, STOCK_SPELLS, phrase("spell"))
    return STOCK_SPELLS[written]


class _ScriptReader(ScriptReader[Battle, Command]):
    def steps(self, file: BattleFile) -> Iterator[Played[Battle, Command]]:
        for _side in range(file.deployed):
            yield self.play(Deploy())
        for number, written in enumerate(file.rounds, 1):
            with within(phrase("Round {number}", number=number)):
                yield from self._round(written)

    def _round(self, written: WrittenRound) -> Iterator[Played[Battle, Command]]:
        for ruling in written.gm:
            if self.battle.stage in ("deploy", "fight"):
                yield self.play(ruling)
        require_between(written.zones or 0, 0, len(ZONES), phrase("The number of zones"))
        if written.zones == 0 and (written.spells or written.dice):
            raise Refusal(phrase("Spells and dice need at least one zone to be fought."))
        if self.battle.stage not in ("deploy", "fight") or written.zones == 0:
            return
        dice = self.dice(written.dice, [unit.key for unit in self.battle.units], PURPOSES)
        yield self.play(Fight(tuple(map(self._cast, written.spells)), one_zone=written.zones is not None), dice)
        for _zone in range(1, written.zones or 0):
            if self.battle.stage == "fight" and self.battle.zones_fought:
                yield self.play(Fight(one_zone=True), dice)

    def _cast(self, written: WrittenCast) -> Cast:
        """Find the spell that a written cast means. It may be given by its name, by its effects, or by both."""
        stated = Spell(written.spell, written.force, written.morale, written.test)
        known = [spell for caster in self.battle.casters if caster.key == written.caster for spell in caster.spells]
        alike = (
            spell
            for spell in known or STOCK_SPELLS.values()
            if stated in (spell, Spell(spell.name), replace(spell, name=""))
        )
        return Cast(written.caster, written.target, next(alike, stated))


def write(start: Battle, steps: Sequence[Played[Battle, Command]]) -> dict[str, Any]:
    names = {unit.key: unit.name for unit in start.units} | {caster.key: caster.name for caster in start.casters}
    side_names = {side.key: side.name for side in start.sides}
    listed: list[dict[str, Any]] = []
    deployed = start
    for step in steps:
        match step.command:
            case Deploy():
                deployed = step.state
            case Fight(casts, one_zone):
                spells = [
                    WrittenCast(
                        names.get(each.caster, each.caster),
                        names[each.target],
                        each.spell.name,
                        each.spell.force,
                        each.spell.morale,
                        each.spell.test,
                    )
                    for each in casts
                ]
                listed.append(
                    without_blanks({"spells": spells, "zones": int(one_zone), "dice": list_dice(step.rolls, names)})
                )
            case Adjust(unit):
                listed.append({"gm": [replace(step.command, unit=names[unit])], "zones": 0})
            case End(winner):
                listed.append({"gm": [replace(step.command, winner=side_names.get(winner or ""))], "zones": 0})
    written = [_side(deployed, key, name) for key, name in side_names.items()]
    document = without_blanks({"format": files.FORMAT, "ruleset": "zones", "sides": written, "rounds": listed})
    # A battle with no steps is written to be played from its proposed places.
    return document | ({"deployed": deployed.deployed} if steps and deployed.stage == "deploy" else {})


def _side(battle: Battle, key: str, name: str) -> dict[str, Any]:
    units = sorted((unit for unit in battle.units if unit.side == key), key=lambda unit: unit.place)
    places = {
        zone: [WrittenUnit(unit.name, unit.force, unit.morale) for unit in units if unit.zone == zone]
        for zone in (*ZONES, BARRACKS)
    }
    casters = [
        WrittenCaster(
            caster.name, tuple(spell.name if spell in STOCK_SPELLS.values() else spell for spell in caster.spells)
        )
        for caster in battle.casters
        if caster.side == key
    ]
    return without_blanks({"name": name, **places, "casters": casters})


def report(battle: Battle) -> dict[str, Any]:
    return {
        "finished": battle.stage == "over",
        "winner": battle.winner,
        "units": {
            unit.name: {"side": unit.side, "force": unit.force, "morale": unit.morale, "status": unit.status}
            for unit in battle.units
        },
    }


def summary(battle: Battle) -> list[Text]:
    return [
        phrase(
            "{unit} ({side}): {status}, Force {force}, Morale {morale}",
            unit=unit.name,
            side=unit.side,
            status=STATUSES[unit.status],
            force=unit.force,
            morale=unit.morale,
        )
        for unit in battle.units
    ]
