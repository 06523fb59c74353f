"""The aftermath in three zones: routed units are lost, others recover, and kingdom armies have their own."""

from typing import Any

import msgspec
from django import forms
from django.utils.translation import gettext_lazy as _
from msgspec import Struct
from msgspec.structs import replace

from armies.models import Army, Fighter, Unit
from battles.engine import aftermath, start
from battles.games.kingdom import aftermath as kingdom_aftermath
from battles.games.kingdom.aftermath_form import AftermathForm
from battles.games.kingdom.setup import force_of
from battles.models import Battle
from campaigns.access import Seat
from catalogue.models import catalogue_of
from rulesets.core.dice import Dice
from rulesets.core.events import Event
from rulesets.core.visibility import Viewer
from rulesets.kingdom.battle import aftermath as kingdom_rules
from rulesets.kingdom.battle import state as kingdom
from rulesets.kingdom.battle.amending import tell_amendments
from rulesets.kingdom.catalogue.catalogue import Catalogue
from rulesets.zones import aftermath as rules
from rulesets.zones import state


class Aftermath(Struct, forbid_unknown_fields=True):
    losses: rules.Losses
    fought: kingdom.Battle
    """The kingdom armies as they ended, without the catalogue."""
    armies: kingdom_rules.Aftermath


def proposed(battle: Battle) -> Aftermath:
    stored = msgspec.convert(battle.aftermath, Aftermath)
    stored.fought.catalogue = catalogue_of(battle.campaign)
    return stored


def _to_store(proposal: Aftermath) -> Aftermath:
    return replace(proposal, fought=replace(proposal.fought, catalogue=Catalogue()))


def propose_aftermath(seat: Seat, battle: Battle) -> None:
    ended: state.Battle = battle.state()
    armies = {army.key: army for army in Army.roster(seat.campaign).filter(key__in=[unit.key for unit in ended.armies])}
    forces = [force_of(armies[unit.key], unit.side) for unit in ended.armies]
    fought = rules.as_kingdom_battle(ended, forces, catalogue_of(seat.campaign), seat.campaign.house_rules)
    realms = kingdom_aftermath.realms_of(battle, fought)

    def roll(dice: Dice) -> tuple[Aftermath, list[Event]]:
        results, events = kingdom_rules.propose_aftermath(fought, realms, dice)
        return _to_store(Aftermath(rules.losses(ended), fought, results)), events

    def keep_amendments(fresh: Aftermath, former: dict[str, Any]) -> Aftermath:
        return replace(
            fresh,
            losses=msgspec.convert(former["losses"], rules.Losses),
            armies=kingdom_aftermath.keep_amendments(fought, realms, fresh.armies, former["armies"]),
        )

    aftermath.propose(battle, roll, keep_amendments)


class LossesForm(AftermathForm):
    carry_over = forms.BooleanField(label=_("Carry the losses over to the next battle"), required=False)

    def __init__(self, data: Any, battle: Battle, viewer: Viewer) -> None:
        self.whole = proposed(battle)
        ended = battle.state()
        super().__init__(data, battle, viewer, self.whole.fought, self.whole.armies)
        self.initial.update({"carry_over": self.whole.losses.carry_over, "lost": list(self.whole.losses.lost)})
        self.fields["lost"] = forms.MultipleChoiceField(
            label=_("Lost for good"),
            choices=[
                (unit.key, f"{unit.name} ({side.name})")
                for side in ended.sides
                for unit in ended.of_side(side)
                if unit.status != "benched" and not unit.is_army
            ],
            widget=forms.CheckboxSelectMultiple,
            required=False,
        )

    def amended(self) -> Any:
        losses = rules.Losses(tuple(self.cleaned_data["lost"]), self.cleaned_data["carry_over"])
        return _to_store(replace(self.whole, losses=losses, armies=super().amended()))


def apply_aftermath(seat: Seat, battle: Battle) -> None:
    ended = battle.state()
    proposal = proposed(battle)
    units = {each.key: each for each in Unit.roster(seat.campaign).filter(key__in=battle.forces.values())}
    weakened = {
        unit.key
        for unit in ended.units
        if (own := units.get(battle.forces[unit.key])) and _carried_over(own, unit, proposal.losses) != (None, None)
    }
    events = rules.tell_losses(ended, proposal.losses, weakened) + tell_amendments(proposal.fought, proposal.armies)
    with aftermath.applying(seat, battle, events) as recorder:
        kingdom_aftermath.apply_to_armies(recorder, battle, proposal.fought, proposal.armies)
        records = start.combatants(seat.campaign, list(battle.forces.values()))
        for force, origin in battle.forces.items():
            record = records[origin]
            unit = ended.unit(force)
            if isinstance(record, Fighter) and not (unit and unit.status == "benched"):
                record.has_fought = True
                if isinstance(record, Unit):
                    _recover(record, unit, proposal.losses)
            start.release(recorder, record)


def _carried_over(record: Unit, unit: state.Unit, losses: rules.Losses) -> tuple[int | None, int | None]:
    """Return the Force and Morale that a unit keeps for its next battle, with None for one that is back to full."""
    carries = losses.carry_over and unit.key not in losses.lost and unit.status != "benched"
    return (
        unit.force if carries and unit.force < record.force else None,
        unit.morale if carries and unit.morale < record.morale else None,
    )


def _recover(record: Unit, unit: state.Unit, losses: rules.Losses) -> None:
    record.lost = unit.key in losses.lost
    record.force_left, record.morale_left = _carried_over(record, unit, losses)
