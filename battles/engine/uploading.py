"""Setting a battle up from a file: its forces join the campaign, or stand for those that are there."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from battles.change_types import UPLOADED
from battles.engine import serialization, start, steps
from battles.engine.start import Combatant
from battles.models import Battle
from campaigns.access import Seat
from campaigns.history import chronicle
from campaigns.history.recorder import Recorder
from campaigns.models import Campaign, Faction
from rulesets.core.interface import Played
from rulesets.core.scripts import within
from rulesets.core.sides import Side
from rulesets.core.text import Text, phrase
from rulesets.registry import RULESETS


class UploadedForce(NamedTuple):
    name: str
    side: str
    model: type[Combatant]
    summary: Text


@dataclass(frozen=True)
class Choices:
    """The GM's choices about how a battle file joins the campaign."""

    name: str
    sides: Mapping[str, str]
    """For each side of the file, the name of its faction."""
    existing: Mapping[str, Combatant]
    """The campaign's records that stand for some of the file's forces."""
    names: Mapping[str, str]
    """The names to give the file's other forces, which become new records."""
    replays: bool


class BattleUpload:
    """A battle file that has been read, ready to be set up in a campaign. Each ruleset has a subclass."""

    def __init__(self, document: dict[str, Any]) -> None:
        self.rules = RULESETS[document["ruleset"]]
        script = self.rules.read(document)
        self.name = document.get("name", "")
        self.notes = document.get("notes", "")
        self.start = script.start
        self.steps = list(script.steps)
        self.has_rounds = any(map(document.get, ("rounds", "steps", "gm")))

    @property
    def uploaded_forces(self) -> list[UploadedForce]:
        raise NotImplementedError

    def set_up(self, *, seat: Seat, choices: Choices, key: str) -> Battle:
        raise NotImplementedError

    def new_entries(self, campaign: Campaign) -> Sequence[object]:
        return []

    def differences(self, campaign: Campaign) -> list[Text]:
        """List what a prepared battle cannot take from the file."""
        return [phrase("The file lists rounds or rulings.")] if self.has_rounds else []


class FightersUpload(BattleUpload):
    """An upload for a ruleset whose forces keep the file's names as keys, with a campaign record as their origin."""

    def records(self) -> dict[str, tuple[str, Any]]:
        """Return the side and an unsaved record for each of the file's forces, by name."""
        raise NotImplementedError

    def add_others(self, recorder: Recorder, factions: Mapping[str, Faction]) -> dict[str, str]:
        """Save whatever else the setup names, and return the keys of those records."""
        return {}

    def setup(self, keys: Mapping[str, str], sides: Mapping[str, Side]) -> object:
        raise NotImplementedError

    def adopted(self, state: Any, records: Mapping[str, Combatant], sides: Mapping[str, Side]) -> Any:
        """Return a state from the file, with the campaign's records and sides in place of its own."""
        raise NotImplementedError

    @property
    def uploaded_forces(self) -> list[UploadedForce]:
        return [
            UploadedForce(name, side, type(record), record.summary) for name, (side, record) in self.records().items()
        ]

    def set_up(self, *, seat: Seat, choices: Choices, key: str) -> Battle:
        battle = Battle(campaign=seat.campaign, key=key, ruleset=self.rules.name, name=choices.name, notes=self.notes)
        with chronicle.writing(seat.campaign):
            with chronicle.change(seat, UPLOADED, battle) as recorder:
                factions = {side: _faction(recorder, name) for side, name in choices.sides.items()}
                records = dict(choices.existing)
                for name, (side, record) in self.records().items():
                    if name not in records:
                        record.campaign = seat.campaign
                        record.faction = factions[side]
                        record.name = choices.names[name]
                        with within(name):
                            recorder.save(records.setdefault(name, record))
                sides = {side: start.side_of(faction) for side, faction in factions.items()}
                keys = self.add_others(recorder, factions) | {name: each.key for name, each in records.items()}
                battle.setup = serialization.as_json(self.setup(keys, sides))
                recorder.save(battle)
            if choices.replays:
                self._replay(seat, battle, records, sides)
        return battle

    def _replay(self, seat: Seat, battle: Battle, records: Mapping[str, Combatant], sides: Mapping[str, Side]) -> None:
        file_sides = {key: Side(key, side.name, side.color, side.emblem) for key, side in sides.items()}
        start.begin(seat, battle, self.adopted(self.start, records, file_sides))
        for step in self.steps:
            state = self.adopted(step.state, records, file_sides)
            steps.record(battle, [Played(step.turn, step.title, step.command, state, step.events, step.rolls)])
        steps.continue_battle(seat, battle)


def _faction(recorder: Recorder, name: str) -> Faction:
    campaign = recorder.entry.campaign
    if not (faction := Faction.current(campaign).filter(name__natural=name).first()):
        recorder.save(faction := Faction.next_in(campaign, name=name, kind=Faction.Kind.FACTION))
    return faction
