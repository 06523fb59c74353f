"""The setup of a kingdom battle, which names its armies and describes its field."""

from collections.abc import Callable, Iterable
from typing import Any, Literal

import msgspec
from msgspec import Struct

from armies.models import Army
from battles.engine import start, steps
from battles.engine.start import engage, side_of
from battles.models import Battle
from campaigns.access import Seat
from campaigns.fog import NOTHING, Fog
from campaigns.history import chronicle
from campaigns.i18n import current_translator
from campaigns.models import Campaign, Faction, Settlement
from catalogue.models import catalogue_of
from rulesets.core.dice import Dice
from rulesets.core.interface import Played
from rulesets.core.text import Text, phrase
from rulesets.kingdom.battle import state
from rulesets.kingdom.battle.commands import AddModifier, Command, Reinforce
from rulesets.kingdom.battle.setup import check_battle, paired_targets
from rulesets.kingdom.battle.steps.orders import legal_strategies, legal_tactics
from rulesets.kingdom.ruleset import KINGDOM

REINFORCED = chronicle.ChangeType(
    "battle-reinforced", phrase("Reinforcements joined {subject}."), "battles", undoable=False
)


class Placement(Struct, frozen=True, omit_defaults=True):
    army: str
    side: str
    """The key of the faction for which the army fights, which need not be its own."""
    conditions: tuple[str, ...] = ()
    exempt: tuple[str, ...] = ()
    fortified: bool = False
    trapped: bool = False
    tactic: str = "standard"
    strategy: str = "standard"
    """With `tactic`, what the army starts with, if it then can."""


class Setup(Struct, frozen=True, omit_defaults=True):
    placements: tuple[Placement, ...] = ()
    conditions: tuple[str, ...] = ()
    terrain: str = "plains"
    settlement: str = ""
    works: tuple[state.Work, ...] = ()
    """A typed fortification, or what is added to the settlement's."""
    modifiers: tuple[state.Ruling, ...] = ()
    siege: str = ""
    """The key of the siege that the battle is a part of."""
    move: Literal["", "assault", "sortie", "relief"] = ""


OPENERS: list[Callable[[Battle, state.Battle], Iterable[Command]]] = []
"""Functions that list what an app above this one has already done to a battle before it starts."""


def setup_of(battle: Battle) -> Setup:
    return msgspec.convert(battle.setup, Setup)


def fortification(campaign: Campaign, settlement_key: str, works: tuple[state.Work, ...]) -> state.Fortification | None:
    settlement = Settlement.current(campaign).filter(key=settlement_key).first()
    if settlement:
        return state.Fortification(settlement.name, settlement.works(current_translator()) + works)
    return state.Fortification(current_translator().translate(phrase("Fortifications")), works) if works else None


def force_of(army: Army, side: str, name: str = "", **placement: Any) -> state.Force:
    """Copy an army into a force for a battle."""
    troops = msgspec.structs.replace(army.in_rules, name=name or army.name)
    counted = army.hp if army.campaign.war_rules.counts_casualties else 0
    return state.Force(
        army.key,
        side,
        troops,
        army.hp,
        mustered_morale=army.morale,
        mustered_hp=counted,
        infected=army.infected,
        **placement,
    )


def _present(battle: Battle) -> list[tuple[Placement, Army, Faction]]:
    """List each placement with its army and its side.

    An army that has left the campaign since the battle was prepared drops out, and an army whose side has left fights
    for its own.
    """
    armies = {army.key: army for army in Army.roster(battle.campaign) if army.is_standing}
    factions = {faction.key: faction for faction in Faction.current(battle.campaign)}
    placements = [each for each in setup_of(battle).placements if each.army in armies]
    return [(each, armies[each.army], factions.get(each.side, armies[each.army].faction)) for each in placements]


def initial_state(battle: Battle) -> state.Battle:
    """Build the state in which the battle would start now."""
    laid_out, played = opening(battle)
    return played[-1].state if played else laid_out


def opening(battle: Battle) -> tuple[state.Battle, list[Played[state.Battle, Command]]]:
    """Return the armies as they take the field, and the steps for what was settled beforehand."""
    current = laid_out = _laid_out(battle)
    sides = {side.key for side in laid_out.sides}
    commands: list[Command] = [AddModifier(each) for each in setup_of(battle).modifiers if each.side in sides]
    played = []
    for command in (*commands, *(each for opener in OPENERS for each in opener(battle, laid_out))):
        if current.stage != "over":
            played.append(KINGDOM.step(current, command, Dice()))
            current = played[-1].state
    return laid_out, played


def _laid_out(battle: Battle) -> state.Battle:
    setup = setup_of(battle)
    present = _present(battle)
    fort = fortification(battle.campaign, setup.settlement, setup.works)
    fog = Fog(battle.campaign)
    hidden = {army.key for _placement, army, _side in present if fog.of_force(army.key).to_others == NOTHING}
    targets = paired_targets({army.key: side.key for _placement, army, side in present}, hidden)
    # The hidden are named last, so that no other's name shows that it has a namesake.
    names = start.names_in_battle(
        sorted((army for _placement, army, _side in present), key=lambda army: army.key in hidden)
    )
    forces = [
        force_of(
            army,
            side.key,
            names[army.key],
            target=targets.get(army.key),
            conditions=placement.conditions,
            exempt=placement.exempt,
            fortification=fort.name if fort and placement.fortified else "",
            trapped=placement.trapped,
        )
        for placement, army, side in present
    ]
    initial = state.Battle(
        sides=tuple(dict.fromkeys(side_of(side) for _placement, _army, side in present)),
        forces=forces,
        catalogue=catalogue_of(battle.campaign),
        options=battle.campaign.house_rules,
        conditions=setup.conditions,
        terrain=setup.terrain,
        fortifications=(fort,) if fort else (),
    )
    for force, (placement, _army, _side) in zip(forces, present, strict=True):
        _give_first_orders(initial, force, placement)
    check_battle(initial)
    return initial


def _give_first_orders(battle: state.Battle, force: state.Force, placement: Placement) -> None:
    if placement.tactic != force.tactic and placement.tactic in legal_tactics(battle, force):
        force.tactic = placement.tactic
    if placement.strategy != force.opening_strategy and placement.strategy in legal_strategies(battle, force):
        force.opening_strategy = placement.strategy


def warnings(battle: Battle) -> list[Text]:
    named = [each.army for each in setup_of(battle).placements]
    return start.warnings(battle.campaign, named, (army for _placement, army, _side in _present(battle)))


def reinforce(*, seat: Seat, battle: Battle, version: int, army: Army, side: Faction) -> None:
    with chronicle.writing_at(seat.campaign, battle, version):
        army.refresh_from_db()
        if army.retired or not army.is_standing:
            raise chronicle.Stale
        fought: state.Battle = battle.state()
        name = start.name_in_battle(army, [force.army.name for force in fought.forces])
        entries = catalogue_of(seat.campaign).entries
        new_entries = tuple(entry for entry in entries if entry.key not in fought.catalogue.by_key)
        command = Reinforce(force_of(army, side.key, name), side_of(side), new_entries)
        steps.override(
            seat=seat, battle=battle, version=version, command=command, entry=engage(seat, REINFORCED, battle, [army])
        )
