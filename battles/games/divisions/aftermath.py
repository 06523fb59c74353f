"""A divisions battle's aftermath: losses, morale and fatigue go back to the campaign, and the loser falls back."""

from collections.abc import Callable
from typing import Any

import msgspec
from django import forms
from django.utils.translation import gettext_lazy as _
from msgspec import Struct

from armies.models import Division
from battles.engine import aftermath, serialization, start
from battles.engine.aftermath import Amendments
from battles.forms.validators import checked_by
from battles.games.divisions.setup import setup_of
from battles.models import Battle
from campaigns.access import Seat
from campaigns.history.recorder import Recorder
from campaigns.web.forms import refusals_on
from rulesets.core.calendar import HOUR
from rulesets.core.dice import Dice
from rulesets.core.hex_map import HexMap
from rulesets.core.text import Refusal, phrase
from rulesets.core.visibility import Viewer
from rulesets.divisions import state, troops
from rulesets.divisions.campaign import travel
from rulesets.divisions.campaign.state import Column
from rulesets.divisions.play import Play


class ForceResult(Struct, frozen=True, forbid_unknown_fields=True):
    men: int
    morale: int
    fatigue: float


class Aftermath(Struct, forbid_unknown_fields=True):
    results: dict[str, ForceResult] = msgspec.field(name="lots")
    fall_back: list[str]
    """The keys of the sides that fall back on the map."""
    rears: dict[str, str] = {}
    """The hex that each side falls back to, where the GM has chosen another than the map proposed."""


AFTERMATH_HOOKS: list[Callable[[Recorder, state.Battle], None]] = []
"""Functions by which the apps above this one add to the aftermath's entry in the chronicle."""


def proposed(battle: Battle) -> Aftermath:
    return msgspec.convert(battle.aftermath, Aftermath)


def _result(division: state.Division) -> ForceResult:
    men = division.men + division.on_the_road - division.lost - division.captured
    return ForceResult(men, division.morale, float(division.fatigue))


def propose_aftermath(seat: Seat, battle: Battle) -> None:
    ended: state.Battle = battle.state()
    beaten = [side for side in setup_of(battle).positions if ended.winner not in (None, side)]
    aftermath.propose(
        battle, lambda dice: (Aftermath({each.key: _result(each) for each in ended.divisions}, beaten), [])
    )


def _campaign_map(battle: Battle) -> HexMap | None:
    found = battle.campaign.map_set.filter(retired=False).first()
    return found.hex_map if found else None


class ResultsForm(Amendments):
    def __init__(self, data: Any, battle: Battle, viewer: Viewer) -> None:
        super().__init__(data)
        self.ended: state.Battle = battle.state()
        proposal = proposed(battle)
        for number, division in enumerate(self.ended.divisions):
            fields = {
                "men": forms.IntegerField(label=_("Men, or guns")),
                "morale": forms.IntegerField(label=_("Morale")),
                "fatigue": forms.FloatField(label=_("Fatigue")),
            }
            for name, field in fields.items():
                field.validators += checked_by(troops.check_figure, division, self.ended.catalogue, name)
                field.initial = getattr(proposal.results[division.key], name)
                self.fields[f"result{number}-{name}"] = field
        self.hex_map = _campaign_map(battle)
        self.positions = setup_of(battle).positions if self.hex_map else {}
        self.sides = [side for side in self.ended.sides if side.key in self.positions]
        if self.sides:
            self.fields["fall_back"] = forms.MultipleChoiceField(
                label=_("Falls back on the map"),
                choices=[(side.key, side.name) for side in self.sides],
                initial=proposal.fall_back,
                widget=forms.CheckboxSelectMultiple,
                required=False,
            )
        for side in self.sides:
            self.fields[f"rear-{side.key}"] = forms.CharField(
                label=_("%(side)s falls back to hex") % {"side": side.name},
                initial=proposal.rears.get(side.key, self.positions[side.key].rear),
                max_length=8,
                required=False,
            )

    @property
    def rows(self) -> list[tuple[state.Division, list[forms.BoundField]]]:
        return [
            (each, [self[f"result{number}-{name}"] for name in ForceResult.__struct_fields__])
            for number, each in enumerate(self.ended.divisions)
        ]

    @property
    def rears(self) -> list[forms.BoundField]:
        return [self[f"rear-{side.key}"] for side in self.sides]

    def clean(self) -> None:
        if self.errors:
            return
        for side in self.sides:
            with refusals_on(self):
                self._clean_rear(side.key)

    def _clean_rear(self, side: str) -> None:
        """Turn what was typed into a hex's label. The hex must be passable only if the side does fall back to it."""
        assert self.hex_map
        name = f"rear-{side}"
        label = self.cleaned_data[name] = self.cleaned_data[name].upper() or self.positions[side].rear
        if side in self.cleaned_data["fall_back"]:
            place = self.hex_map.find(label, name)
            if label != self.positions[side].rear and (what := travel.obstacle(self.hex_map, place)):
                raise Refusal(phrase("{hex} cannot be entered: it is {what}.", hex=place.label, what=what), name)
            self.cleaned_data[name] = place.label

    def amended(self) -> Aftermath:
        results = {
            each.key: ForceResult(*(self.cleaned_data[field.name] for field in fields)) for each, fields in self.rows
        }
        typed = {side.key: self.cleaned_data[f"rear-{side.key}"] for side in self.sides}
        rears = {side: label for side, label in typed.items() if label != self.positions[side].rear}
        return Aftermath(results, self.cleaned_data.get("fall_back", []), rears)


def apply_aftermath(seat: Seat, battle: Battle) -> None:
    records = {each.key: each for each in Division.roster(seat.campaign).filter(key__in=battle.forces.values())}
    ended = battle.state()
    proposal = proposed(battle)
    positions = setup_of(battle).positions
    rears = {side: proposal.rears.get(side, positions[side].rear) for side in proposal.fall_back}
    play = Play(ended.fork(), Dice())
    for division in play.battle.divisions:
        if (result := proposal.results[division.key]) != _result(division):
            division.men = result.men
            division.morale = result.morale
            division.fatigue = result.fatigue
            play.tell_change(division)
    play.tell("applied")
    began = battle.steps.get(number=0).entry
    over_at = (began or seat.campaign).minute + ended.fought * ended.catalogue.whole("day.round.hours") * HOUR
    with aftermath.applying(seat, battle, play.events) as recorder:
        for division in ended.divisions:
            record = records[battle.forces[division.key]]
            result = proposal.results[division.key]
            record.men = result.men
            record.morale = result.morale
            record.fatigue = result.fatigue
            if division.place != state.COMING:
                record.has_fought = True
                if record.place and (position := positions.get(division.side)):
                    record.place = rears.get(division.side, position.field)
                record.column = (
                    serialization.as_json(_after_battle(record.on_the_road, over_at)) if record.place else {}
                )
            start.release(recorder, record)
        for hook in AFTERMATH_HOOKS:
            hook(recorder, ended)


def _after_battle(column: Column, over_at: int) -> Column:
    """Return the column assembled, with no orders, and busy until the campaign's clock reaches the battle's end."""
    return msgspec.structs.replace(
        column,
        route=[],
        progress=0,
        toward="",
        interruption=None,
        trail=[],
        tail=0,
        company="",
        idle=0,
        busy_until=over_at,
    )
