"""A skirmish's aftermath: characters keep their wounds, unless the GM says otherwise."""

from typing import Any

import msgspec
from django import forms

from armies.models import Character
from battles.engine import aftermath, start
from battles.engine.aftermath import Amendments
from battles.forms.validators import checked_by
from battles.models import Battle
from campaigns.access import Seat
from rulesets.core.events import Event
from rulesets.core.visibility import PUBLIC, Viewer
from rulesets.skirmish.setup import check_hp


def proposed(battle: Battle) -> dict[str, int]:
    """Return the hp with which each character goes back to the campaign."""
    return msgspec.convert(battle.aftermath, dict[str, int])


def propose_aftermath(seat: Seat, battle: Battle) -> None:
    aftermath.propose(battle, lambda dice: ({each.key: each.hp for each in battle.state().characters}, []))


class WoundsForm(Amendments):
    def __init__(self, data: Any, battle: Battle, viewer: Viewer) -> None:
        super().__init__(data)
        self.characters = battle.state().characters
        hp = proposed(battle)
        for number, each in enumerate(self.characters):
            self.fields[f"hp{number}"] = forms.IntegerField(
                label=each.name, validators=checked_by(check_hp, each.sheet), initial=hp[each.key]
            )

    def amended(self) -> dict[str, int]:
        return {each.key: self.cleaned_data[f"hp{number}"] for number, each in enumerate(self.characters)}


def apply_aftermath(seat: Seat, battle: Battle) -> None:
    records = {each.key: each for each in Character.roster(seat.campaign).filter(key__in=battle.forces.values())}
    with aftermath.applying(seat, battle, [Event("applied", PUBLIC)]) as recorder:
        for key, hp in proposed(battle).items():
            record = records[battle.forces[key]]
            record.hp = min(hp, record.hp_max)
            record.has_fought = True
            start.release(recorder, record)
