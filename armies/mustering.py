"""Raising an army, and the changes that are an army's own."""

from copy import deepcopy

from armies.models import UNIT_FIELDS, Army, UnitType
from campaigns import chronicle, records
from campaigns.access import Seat
from campaigns.models import Campaign, Faction
from catalogue.models import catalogue_of
from rulesets.kingdom import earning, muster
from rulesets.words import Refusal, require_one_of
from rulesets.words import phrase as _

RAISED = chronicle.Deed("army-raised", _("{subject} was raised."))
DETACHED = chronicle.Deed("army-detached", _("{subject} was detached from its unit type."))
TACTIC_LEARNED = chronicle.Deed("tactic-learned", _("{subject} learned a tactic."))


def free_name(campaign: Campaign, wanted: str) -> str:
    taken = set(Army.current(campaign).filter(status__in=Army.STANDING).values_list("name", flat=True))
    return next(
        name
        for number in range(1, len(taken) + 2)
        if (name := wanted if number == 1 else f"{wanted[:75]} {number}") not in taken
    )


def of_type(unit_type: UnitType, faction: Faction, size: str, name: str = "") -> Army:
    """A fresh army at full strength, not yet saved."""
    army = Army(campaign=faction.campaign, faction=faction, unit_type=unit_type, size=size)
    army.name = free_name(faction.campaign, name or unit_type.army_name)
    army.tactics, army.resources = list(unit_type.tactics), list(unit_type.resources)
    muster.check_army(army.in_rules, catalogue_of(army.campaign))
    army.hp = army.hp_max
    return army


def save_army(*, seat: Seat, record: Army, version: int = 0) -> None:
    with chronicle.change(seat, chronicle.EDITED if record.pk else RAISED, record) as recorder:
        records.check_editable(record, version)
        if not record.is_standing:
            record.commander = None
        if record.commander and (
            other := Army.objects.filter(commander=record.commander).exclude(pk=record.pk).first()
        ):
            if other.engaged:
                raise Refusal(
                    _("{name} is leading {army} in a battle.", name=record.commander.name, army=other.name), "commander"
                )
            other.commander = None
            recorder.save(other)
        recorder.save(record)


def take_on_figures(army: Army) -> None:
    """Copy the unit type's figures into the army, which then stops following it."""
    if army.unit_type:
        army.adjustments = [*army.inherited_adjustments, *army.adjustments]
        for name in UNIT_FIELDS:
            setattr(army, name, deepcopy(getattr(army.unit_type, name)))
        army.creature, army.unit_type = army.unit_type.troops, None


def detach(*, seat: Seat, army: Army, version: int) -> None:
    with chronicle.change(seat, DETACHED, army) as recorder:
        records.check_editable(army, version)
        take_on_figures(army)
        recorder.save(army)


def earned_tactics(army: Army) -> list[str]:
    return (
        earning.learnable_tactics(army.in_rules, catalogue_of(army.campaign))
        if army.tactics_owed and army.is_standing
        else []
    )


def learn_tactic(*, seat: Seat, army: Army, version: int, tactic: str) -> None:
    with chronicle.change(seat, TACTIC_LEARNED, army) as recorder:
        records.check_editable(army, version)
        require_one_of(tactic, earned_tactics(army), _("tactic"))
        army.tactics, army.tactics_owed = [*army.tactics, tactic], army.tactics_owed - 1
        recorder.save(army)
