"""Kingdom battles written down: reading a file, and the report of where it leads."""

from collections.abc import Iterator
from typing import Any, Literal

from msgspec import Struct

from rulesets.core import limits, sides
from rulesets.core.dice import Dice
from rulesets.core.files import convert_to
from rulesets.core.interface import Played, Script
from rulesets.core.play import End, Tagged
from rulesets.core.scripts import ListedDice, ScriptReader, Written, within
from rulesets.core.sides import Side
from rulesets.core.text import Refusal, Text, phrase
from rulesets.kingdom.army import ratings, sheet
from rulesets.kingdom.army.army import Adjustment, Army, Burden, Commander, SheetFigure
from rulesets.kingdom.army.validation import check_army, check_makeup
from rulesets.kingdom.battle import decisions, rounds
from rulesets.kingdom.battle.commands import (
    AddModifier,
    Adjust,
    CheckNerve,
    Command,
    Deploy,
    Fight,
    Heroics,
    Order,
    Reinforce,
    RemoveModifier,
    SetField,
    SetPhase,
    SettleMission,
    Stalemate,
)
from rulesets.kingdom.battle.setup import check_battle
from rulesets.kingdom.battle.state import Battle, Force, Fortification, Phase
from rulesets.kingdom.catalogue.catalogue import Catalogue
from rulesets.kingdom.catalogue.entries import Entry
from rulesets.kingdom.catalogue.homebrew import with_entries
from rulesets.kingdom.catalogue.stock import STOCK
from rulesets.kingdom.glossary import PURPOSES, STATUSES
from rulesets.kingdom.options import Options

Rating = str | int | float


class WrittenArmy(Written, frozen=True):
    name: str
    side: str
    size: str
    cr: Rating | None = None
    hit_die: int | None = None
    mount_cr: Rating | None = None
    hp: int | None = None
    morale: int = 0
    ranged: bool = False
    tactic: str = "standard"
    strategy: str = "standard"
    target: str | None = None
    withdraw_to: Literal["leave", "range"] = "leave"
    speed: int = 2
    alignment: str = ""
    creature: str = ""
    creature_type: str = ""
    notes: str = ""
    tactics: tuple[str, ...] = ()
    resources: tuple[str, ...] = ()
    abilities: tuple[str, ...] = ()
    conditions: tuple[str, ...] = ()
    exempt: tuple[str, ...] = ()
    fortification: str = ""
    trapped: bool = False
    commander: Commander | None = None
    adjustments: tuple[Adjustment, ...] = ()
    burdens: tuple[Burden, ...] = ()
    acr: Rating | None = None
    hp_max: int | None = None
    dv: int | None = None
    om: int | None = None
    consumption: int | None = None
    xp: int | None = None
    infected: bool = False
    campaign: dict[str, str | int] = {}
    """What the `read` command found that only a campaign has a use for. A battle ignores it."""


class WrittenReinforcement(Tagged, frozen=True, tag="reinforce"):
    army: WrittenArmy


GmCommand = (
    Adjust
    | SetField
    | AddModifier
    | RemoveModifier
    | WrittenReinforcement
    | Heroics
    | SettleMission
    | End
    | SetPhase
    | Stalemate
)


class WrittenRound(Written, frozen=True):
    phase: Phase | None = None
    """A round with no phase is not fought: it only holds what the GM did."""
    gm: tuple[GmCommand, ...] = ()
    orders: dict[str, Order] = {}
    dice: ListedDice = {}


class BattleFile(Written, frozen=True):
    format: int
    ruleset: str
    armies: tuple[WrittenArmy, ...]
    name: str = ""
    notes: str = ""
    options: Options = Options()
    conditions: tuple[str, ...] = ()
    terrain: str = "plains"
    fortifications: tuple[Fortification, ...] = ()
    catalogue: tuple[Entry, ...] = ()
    seed: int | str | None = None
    gm: tuple[GmCommand, ...] = ()
    """What the GM did in the tactical phase, to which `orders` and `dice` also belong."""
    orders: dict[str, Order] = {}
    dice: ListedDice = {}
    rounds: tuple[WrittenRound, ...] = ()


def read(document: dict[str, Any]) -> Script[Battle, Command]:
    file = convert_to(document, BattleFile)
    limits.require_at_most(len(file.armies), limits.ARMIES_IN_A_BATTLE, phrase("armies in this battle"))
    limits.require_at_most(len(file.catalogue), limits.ENTRIES_IN_A_FILE, phrase("catalogue entries"))
    steps = len(file.gm) + sum(1 + len(each.gm) for each in file.rounds)
    limits.require_at_most(steps, limits.STEPS_IN_A_FILE, phrase("rounds and rulings"))
    catalogue = with_entries(STOCK, file.catalogue) if file.catalogue else STOCK
    battle = Battle(
        sides=sides.named(army.side for army in file.armies),
        forces=[_force(army, catalogue) for army in file.armies],
        catalogue=catalogue,
        options=file.options,
        conditions=file.conditions,
        terrain=file.terrain,
        fortifications=file.fortifications,
    )
    check_battle(battle)
    reader = _ScriptReader(battle, file.seed, rounds.apply, decisions.turn)
    return Script(battle, reader.steps(file), reader.random)


def _rating(value: Rating | None) -> str | None:
    return None if value is None else ratings.normalize(str(value))


def _common_fields(written: WrittenArmy, shape: type[Struct], **instead: object) -> dict[str, Any]:
    """Return the written army's values for the fields that `shape` also has, with some given `instead`."""
    names = set(shape.__struct_fields__) & set(written.__struct_fields__)
    return {name: getattr(written, name) for name in names} | instead


def _force(written: WrittenArmy, catalogue: Catalogue) -> Force:
    army = Army(**_common_fields(written, Army, cr=_rating(written.cr), mount_cr=_rating(written.mount_cr)))
    try:
        if not written.side.strip():
            raise Refusal(phrase("An army needs a side."))
        check_makeup(army, catalogue)
        acr = _rating(written.acr)
        printed: dict[SheetFigure, int | None] = {"acr": ratings.rung(acr) if acr else None, "hp_max": written.hp_max}
        printed |= {"dv": written.dv, "om": written.om, "consumption": written.consumption, "xp": written.xp}
        army = sheet.with_totals(
            army, catalogue, {figure: value for figure, value in printed.items() if value is not None}
        )
        check_army(army, catalogue)
    except Refusal as refusal:
        raise refusal.within(written.name) from None
    hp = sheet.hp_max(army) if written.hp is None else written.hp
    return Force(
        key=written.name,
        army=army,
        opening_strategy=written.strategy,
        **_common_fields(written, Force, hp=hp, strategy="standard"),
    )


class _ScriptReader(ScriptReader[Battle, Command]):
    def steps(self, file: BattleFile) -> Iterator[Played[Battle, Command]]:
        yield from self._rulings(file.gm)
        if self.battle.stage != "over":
            yield self.play(Deploy(file.orders), self._dice(file.dice))
        for number, written in enumerate(file.rounds, 1):
            with within(phrase("Round {number}", number=number)):
                yield from self._round(written)

    def _rulings(self, commands: tuple[GmCommand, ...]) -> Iterator[Played[Battle, Command]]:
        for command in commands:
            if self.battle.stage != "over":
                yield self.play(self._command(command))

    def _round(self, written: WrittenRound) -> Iterator[Played[Battle, Command]]:
        yield from self._rulings(written.gm)
        if self.battle.stage == "over":
            return
        if written.phase is None:
            if written.orders or written.dice or not written.gm:
                raise Refusal(phrase("A round needs a phase: ranged or melee."))
            return
        if written.phase != self.battle.phase:
            yield self.play(SetPhase(written.phase))
        dice = self._dice(written.dice)
        yield self.play(Fight(written.orders), dice)
        if self.battle.stage == "nerve":
            yield self.play(CheckNerve(), dice)

    def _command(self, command: GmCommand) -> Command:
        if isinstance(command, WrittenReinforcement):
            return Reinforce(_force(command.army, self.battle.catalogue), Side(command.army.side, command.army.side))
        return command

    def _dice(self, listed: ListedDice) -> Dice:
        return self.dice(listed, [force.key for force in self.battle.forces], PURPOSES)


def report(battle: Battle) -> dict[str, Any]:
    return {
        "finished": battle.stage == "over",
        "winner": battle.winner,
        "rounds": battle.round - 1,
        "armies": {force.army.name: _reported(battle, force) for force in battle.forces},
    }


def _reported(battle: Battle, force: Force) -> dict[str, Any]:
    figures: tuple[SheetFigure, ...] = ("dv", "om", "consumption", "xp")
    return {
        "side": force.side,
        "status": force.status,
        "hp": force.hp,
        "hp_max": sheet.hp_max(force.army),
        "acr": sheet.acr(force.army),
        **{figure: sheet.total(force.army, battle.catalogue, figure).value for figure in figures},
        "tactic": force.tactic,
        "strategy": force.strategy,
    }


def summary(battle: Battle) -> list[Text]:
    return [
        phrase(
            "{army} ({side}): {status}, {hp}/{hp_max} hp",
            army=force.army.name,
            side=force.side,
            status=STATUSES[force.status],
            hp=force.hp,
            hp_max=sheet.hp_max(force.army),
        )
        for force in battle.forces
    ]
