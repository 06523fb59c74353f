"""Setting a kingdom battle up from a file: its armies join the campaign, or stand for those that are there."""

from collections.abc import Mapping
from itertools import islice
from typing import Any

import msgspec
from msgspec.structs import asdict, replace

from armies.importing import services as importing
from armies.models import Army
from battles.change_types import UPLOADED
from battles.engine import drafts, serialization, start, steps
from battles.engine.uploading import BattleUpload, Choices, UploadedForce
from battles.games.kingdom import setup
from battles.models import Battle
from campaigns.access import Seat
from campaigns.history import chronicle
from campaigns.history.recorder import Recorder
from campaigns.models import Campaign
from campaigns.names import numbered
from catalogue.models import CatalogueEntry, catalogue_of
from rulesets.core.dice import Dice
from rulesets.core.text import Refusal, Text, phrase
from rulesets.kingdom.army import sheet
from rulesets.kingdom.battle import state
from rulesets.kingdom.battle.commands import Deploy, Reinforce
from rulesets.kingdom.catalogue.entries import Entry
from rulesets.kingdom.catalogue.stock import STOCK
from rulesets.kingdom.files.renaming import Renaming
from rulesets.kingdom.ruleset import KINGDOM
from rulesets.kingdom.tables import ALIGNMENTS


class KingdomUpload(BattleUpload):
    start: state.Battle

    def __init__(self, document: dict[str, Any]) -> None:
        super().__init__(document)
        self.army_notes = {army["name"]: army.get("notes", "") for army in document["armies"]}
        late = [step.command.force for step in self.steps if isinstance(step.command, Reinforce)]
        self.forces = [*self.start.forces, *late]

    @property
    def uploaded_forces(self) -> list[UploadedForce]:
        return [UploadedForce(force.key, force.side, Army, _describe(force, self)) for force in self.forces]

    def set_up(self, *, seat: Seat, choices: Choices, key: str) -> Battle:
        return _set_up(seat, self, choices, key)

    def new_entries(self, campaign: Campaign) -> list[Entry]:
        known = catalogue_of(campaign).by_key
        return [entry for entry in self.start.catalogue.entries if entry.key not in known]

    def differences(self, campaign: Campaign) -> list[Text]:
        """List what a prepared battle cannot take from the file, since it follows the campaign until it starts."""
        start = self.start
        known = catalogue_of(campaign).by_key
        changed = tuple(
            entry.name
            for entry in start.catalogue.entries
            if entry != known.get(entry.key, entry) and entry != STOCK.by_key.get(entry.key)
        )
        found = [
            (start.options != campaign.house_rules, phrase("The file’s house rules differ from the campaign’s.")),
            (changed, phrase("The file has its own version of: {entries}.", entries=changed)),
            (
                len(start.fortifications) > 1,
                phrase("The file has several fortifications, and a prepared battle keeps the first."),
            ),
            (
                any(force.army.burdens for force in self.forces),
                phrase("Some armies bring penalties from another campaign."),
            ),
        ]
        return [words for holds, words in found if holds] + super().differences(campaign)


def _stated(force: state.Force, name: str, side: str, notes: str) -> dict[str, Any]:
    troops = {field: value for field, value in asdict(force.army).items() if value not in (None, "")}
    stated = troops | {"name": name, "side": side, "hp": force.hp, "notes": notes, "infected": force.infected}
    stated["adjustments"] = msgspec.to_builtins(list(force.army.adjustments))
    stated["alignment"] = force.army.alignment if force.army.alignment in ALIGNMENTS else ""
    if commander := force.army.commander:
        stated |= {field: value for field, value in asdict(commander).items() if value is not None} | {"name": name}
        stated |= {"commander": commander.name, "boons": list(commander.boons)}
    return stated


def _free_commander(campaign: Campaign, stated: dict[str, Any]) -> dict[str, Any]:
    """Give the army's commander an unused name, so that a copy of an army does not take the original's commander.

    In a built kingdom they get no role either, since that would unseat a leader or change its stats.
    """
    if "commander" not in stated:
        return stated
    if campaign.faction_set.filter(retired=False, is_built=True, name__natural=stated["side"]).exists():
        stated = {field: value for field, value in stated.items() if field != "role"}
    taken = set(campaign.commander_set.filter(retired=False).values_list("name", flat=True))
    return stated | {"commander": numbered(stated["commander"], taken)}


def _set_up(seat: Seat, file: KingdomUpload, choices: Choices, key: str) -> Battle:
    battle = Battle(campaign=seat.campaign, key=key, name=choices.name, notes=file.notes)
    with chronicle.writing(seat.campaign):
        with chronicle.change(seat, UPLOADED, battle) as recorder:
            _add_entries(recorder, file.new_entries(seat.campaign))
            importer = importing.ImportRun(recorder)
            armies = {name: army for name, army in choices.existing.items() if isinstance(army, Army)}
            sides = {side: importer.side(name) for side, name in choices.sides.items()}
            for force in (force for force in file.forces if force.key not in armies):
                stated = _stated(
                    force, choices.names[force.key], choices.sides[force.side], file.army_notes.get(force.key, "")
                )
                try:
                    imported = importing.ImportedArmy(_free_commander(seat.campaign, stated))
                    armies[force.key] = importer.import_army(imported)
                except Refusal as refusal:
                    raise refusal.within(force.key) from None
                # Nobody levied it, so it must not take its kingdom past its manpower.
                if seat.campaign.war_rules.recruiting:
                    armies[force.key].is_foreign = True
                    recorder.save(armies[force.key])
            names = Renaming(
                {name: army.key for name, army in armies.items()},
                {side: start.side_of(each) for side, each in sides.items()},
            )
            battle.setup = serialization.as_json(_setup(names.start(file.start)))
            recorder.save(battle)
        if choices.replays:
            _replay(seat, battle, file, armies, names)
        else:
            setup.initial_state(battle)
            drafts.save_answers(battle, KINGDOM.turn(file.start)[0], _opening_orders(file, names))
    return battle


def _add_entries(recorder: Recorder, entries: list[Entry]) -> None:
    # One entry may name another, so those that stand alone go first.
    for entry in sorted(entries, key=lambda entry: bool(entry.immune or entry.bars or entry.replaces)):
        row = CatalogueEntry(campaign=recorder.entry.campaign)
        row.entry = entry
        recorder.save(row)


def _setup(start: state.Battle) -> setup.Setup:
    fort = start.fortifications[0] if start.fortifications else None
    placements = tuple(
        setup.Placement(
            force.key,
            force.side,
            force.conditions,
            force.exempt,
            bool(fort) and force.fortification == getattr(fort, "name", ""),
            force.trapped,
        )
        for force in start.forces
    )
    return setup.Setup(placements, start.conditions, start.terrain, works=fort.parts if fort else ())


def _opening_orders(file: KingdomUpload, names: Renaming) -> dict[str, dict[str, str]]:
    deployed = next((step.state for step in file.steps if isinstance(step.command, Deploy)), file.start)
    chosen = islice(deployed.forces, len(file.start.forces))
    return {
        force.key: {"tactic": force.tactic, "withdraw_to": force.withdraw_to}
        | ({"target": force.target} if force.target else {})
        for force in map(names.force, chosen)
    }


def _replay(seat: Seat, battle: Battle, file: KingdomUpload, armies: Mapping[str, Army], names: Renaming) -> None:
    """Start the battle and play the file's steps.

    The battle copies the file's own armies and rules, whatever the campaign's are, so that it goes the same way.
    """

    def as_mustered(force: state.Force, written: state.Force) -> state.Force:
        army = replace(force.army, name=armies[written.key].name)
        return replace(force, army=army, mustered_morale=army.morale)

    now = names.start(file.start)
    now.forces = [as_mustered(*pair) for pair in zip(now.forces, file.start.forces, strict=True)]
    start.begin(seat, battle, now)
    dice = Dice()
    turn = ""
    written_steps = file.steps if file.has_rounds else []
    for step in written_steps:
        command = names.command(step.command)
        entry = None
        if isinstance(command, Reinforce) and isinstance(step.command, Reinforce):
            command = replace(command, force=as_mustered(command.force, step.command.force))
            entry = start.engage(seat, setup.REINFORCED, battle, [armies[step.command.force.key]])
        # An army that is raised in the course of a step rolls nothing in that step.
        if step.turn != turn:
            dice = Dice()
            turn = step.turn
        dice.known |= {roll.die.name: roll for roll in map(names.roll, step.rolls)}
        pending = KINGDOM.pending(now)
        played = KINGDOM.step(now, command, dice)
        steps.record(battle, [played], by_person=not (pending and pending.automatic), entry=entry)
        now = played.state
        names = Renaming(
            {theirs.key: ours.key for theirs, ours in zip(step.state.forces, now.forces, strict=True)}
            | dict(names.armies),
            names.sides,
        )
    if not file.has_rounds:
        drafts.save_answers(battle, KINGDOM.turn(now)[0], _opening_orders(file, names))
    steps.continue_battle(seat, battle)


def _describe(force: state.Force, file: KingdomUpload) -> Text:
    army = force.army
    catalogue = file.start.catalogue
    figures = {figure: sheet.total(army, catalogue, figure).value for figure in ("dv", "om")}  # type: ignore[arg-type]
    return phrase(
        "ACR {acr}, {hp}/{hp_max} hp, DV {dv}, OM {om}",
        acr=sheet.acr(army),
        hp=force.hp,
        hp_max=sheet.hp_max(army),
        **figures,
    )
