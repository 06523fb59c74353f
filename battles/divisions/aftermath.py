"""Losses, morale and fatigue go back to the campaign, as the GM amends them. The beaten side falls back."""

from typing import Any

import msgspec
from django import forms
from django.utils.translation import gettext_lazy as _
from msgspec import Struct

from armies.models import Division
from battles import aftermath, engaging, stored
from battles.aftermath import Amendments
from battles.divisions.setup import setup_of
from battles.models import Battle
from campaigns.access import Seat
from rulesets.dice import Dice
from rulesets.divisions import state, troops
from rulesets.divisions.campaign.state import Column
from rulesets.divisions.play import Play
from rulesets.kingdom.campaign.calendar import HOUR
from rulesets.secrets import Reader


class Lot(Struct, frozen=True, forbid_unknown_fields=True):
    men: int
    morale: int
    fatigue: float


class Aftermath(Struct, forbid_unknown_fields=True):
    lots: dict[str, Lot]
    fall_back: list[str]
    """Sides."""


def proposed(battle: Battle) -> Aftermath:
    return msgspec.convert(battle.aftermath, Aftermath)


def _lot(division: state.Division) -> Lot:
    return Lot(division.men - division.lost - division.captured, division.morale, float(division.fatigue))


def reckon(seat: Seat, battle: Battle) -> None:
    ended: state.Battle = battle.state()
    beaten = [side for side in setup_of(battle).positions if ended.winner not in (None, side)]
    aftermath.propose(battle, lambda dice: (Aftermath({each.key: _lot(each) for each in ended.divisions}, beaten), []))


class LotsForm(Amendments):
    def __init__(self, data: Any, battle: Battle, reader: Reader) -> None:
        super().__init__(data)
        ended, proposal, positions = battle.state(), proposed(battle), setup_of(battle).positions
        self.divisions: list[state.Division] = ended.divisions
        for number, division in enumerate(self.divisions):
            most = troops.MOST_GUNS if division.is_artillery else troops.MOST_MEN
            fields = {
                "men": forms.IntegerField(label=_("Men, or guns"), min_value=0, max_value=most),
                "morale": forms.IntegerField(label=_("Morale"), min_value=0, max_value=troops.MOST_MORALE),
                "fatigue": forms.FloatField(label=_("Fatigue"), min_value=0, max_value=troops.MOST_FATIGUE),
            }
            for name, field in fields.items():
                field.initial, self.fields[f"lot{number}-{name}"] = getattr(proposal.lots[division.key], name), field
        if positions:
            self.fields["fall_back"] = forms.MultipleChoiceField(
                label=_("Falls back on the map"),
                choices=[
                    (side.key, f"{side.name} → {positions[side.key].rear}")
                    for side in ended.sides
                    if side.key in positions
                ],
                initial=proposal.fall_back,
                widget=forms.CheckboxSelectMultiple,
                required=False,
            )

    @property
    def rows(self) -> list[tuple[state.Division, list[forms.BoundField]]]:
        return [
            (each, [self[f"lot{number}-{name}"] for name in Lot.__struct_fields__])
            for number, each in enumerate(self.divisions)
        ]

    def amended(self) -> Aftermath:
        lots = {each.key: Lot(*(self.cleaned_data[field.name] for field in fields)) for each, fields in self.rows}
        return Aftermath(lots, self.cleaned_data.get("fall_back", []))


def settle(seat: Seat, battle: Battle) -> None:
    records = {each.key: each for each in Division.roster(seat.campaign).filter(key__in=battle.forces.values())}
    ended, proposal, positions = battle.state(), proposed(battle), setup_of(battle).positions
    play = Play(ended.fork(), Dice())
    for division in play.battle.divisions:
        if (lot := proposal.lots[division.key]) != _lot(division):
            division.men, division.morale, division.fatigue = lot.men, lot.morale, lot.fatigue
            play.tell_change(division)
    play.tell("applied")
    began = battle.steps.get(number=0).entry
    over_at = (began or seat.campaign).minute + ended.fought * ended.catalogue.whole("day.round.hours") * HOUR
    with aftermath.settling(seat, battle, play.events) as recorder:
        for division in ended.divisions:
            record, lot = records[battle.forces[division.key]], proposal.lots[division.key]
            record.men, record.morale, record.fatigue = lot.men, lot.morale, lot.fatigue
            if division.place != state.COMING:
                record.has_fought = True
                if record.place and (position := positions.get(division.side)):
                    record.place = position.rear if division.side in proposal.fall_back else position.field
                record.column = stored.as_json(_after_battle(record.on_the_road, over_at)) if record.place else {}
            engaging.release(recorder, record)


def _after_battle(column: Column, over_at: int) -> Column:
    """Assembled, with no orders, and busy until the campaign's clock has caught up with the battle's."""
    return msgspec.structs.replace(
        column, route=[], progress=0, trail=[], tail=0, company="", idle=0, busy_until=over_at
    )
