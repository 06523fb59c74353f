"""Raising an army, and the changes that are an army's own."""

from copy import deepcopy

import msgspec

from armies.change_types import DETACHED, EDITED, PROMOTED, RAISED, TACTIC_LEARNED, TRAINING
from armies.fields import owned_by
from armies.models import UNIT_FIELDS, Army, UnitType
from armies.morale import save_or_disband
from campaigns.access import Seat
from campaigns.history import chronicle, records
from campaigns.history.recorder import Recorder
from campaigns.models import Faction
from campaigns.names import numbered
from catalogue.models import catalogue_of
from commanders.models import Commander
from rulesets.core.text import Refusal, phrase, require_one_of
from rulesets.kingdom.army import army as rules
from rulesets.kingdom.army import learning, validation
from rulesets.kingdom.campaign import equipment
from rulesets.kingdom.campaign.settlements import ACADEMY


def free_name(faction: Faction, wanted: str) -> str:
    """Return the wanted name, numbered if a standing army of this side has it."""
    return numbered(
        wanted, faction.army_set.filter(retired=False, status__in=Army.STANDING).values_list("name", flat=True)
    )


def of_type(unit_type: UnitType, faction: Faction, size: str, name: str = "") -> Army:
    """Build a new army of this unit type, at full strength and not yet saved."""
    army = Army(campaign=faction.campaign, faction=faction, unit_type=unit_type, size=size)
    army.name = free_name(faction, name or unit_type.army_name)
    army.tactics = list(unit_type.tactics)
    army.resources = list(unit_type.resources)
    army.rescale(unit_type.in_rules)
    validation.check_army(army.in_rules, catalogue_of(army.campaign))
    army.hp = army.hp_max
    return army


def of_troops(troops: rules.Army, faction: Faction, name: str = "") -> Army:
    """Build a new army with these stats and no unit type, at full strength and not yet saved."""
    validation.check_army(troops, catalogue_of(faction.campaign))
    stats = msgspec.to_builtins(msgspec.structs.asdict(troops))
    army = Army(campaign=faction.campaign, faction=faction, name=free_name(faction, name or troops.name))
    for field in stats.keys() & {*owned_by("unit", "army"), "adjustments"}:
        value = stats[field]
        setattr(army, field, list(value) if isinstance(value, tuple) else value)
    army.cr = troops.cr or ""
    army.mount_cr = troops.mount_cr or ""
    army.hp = army.hp_max
    return army


def save_army(
    *,
    seat: Seat,
    record: Army,
    version: int = 0,
    change_type: chronicle.ChangeType | None = None,
    bought: bool = False,
    price: int = 0,
) -> None:
    """Save a new or an edited army. One that is `bought` costs its resources, and `price` is what the GM adds."""
    with chronicle.change(seat, change_type or (EDITED if record.pk else RAISED), record) as recorder:
        records.require_current_and_editable(record, version)
        if not record.is_lost and record.commander:
            _relieve(recorder, record.commander, but=record)
        if bought:
            price += sum(kit.price for kit in equipment.kits(record.in_rules, catalogue_of(seat.campaign)))
            if ACADEMY in record.faction.buildings:
                record.tactics_owed += 1
        if price:
            recorder.pay(record.faction, price, "raising", record.name, "bought")
        save_or_disband(recorder, record)


def _relieve(recorder: Recorder, commander: Commander, *, but: Army) -> None:
    """Take the commander from any other army that they lead, or raise a Refusal if that army is in a battle."""
    if other := Army.objects.filter(commander=commander).exclude(pk=but.pk).first():
        if other.engaged:
            raise Refusal(
                phrase("{name} is leading {army} in a battle.", name=commander.name, army=other.name), "commander"
            )
        other.commander = None
        recorder.save(other)


def promote(*, seat: Seat, army: Army, version: int, name: str, hit_dice: int) -> None:
    with chronicle.change(seat, PROMOTED, name) as recorder:
        records.require_current_and_editable(army, version)
        commander = Commander(campaign=seat.campaign, faction=army.faction, name=name, level=hit_dice)
        recorder.save(commander)
        army.commander = commander
        recorder.save(army)


def train(*, seat: Seat, army: Army, version: int, tactic: str, days: int, price: int) -> None:
    with chronicle.change(seat, TRAINING if days else TACTIC_LEARNED, army) as recorder:
        records.require_current_and_editable(army, version)
        recorder.pay(army.faction, price, "training", army.name, "price")
        if days:
            army.training = tactic
            army.trained_on = seat.campaign.today.day + days
        else:
            army.tactics = [*army.tactics, tactic]
        recorder.save(army)


def copy_unit_type_figures(army: Army) -> None:
    """Copy the unit type's figures into the army, which then stops following it."""
    if army.unit_type:
        army.adjustments = [*army.inherited_adjustments, *army.adjustments]
        own_mounts = army.mount_cr
        for name in UNIT_FIELDS:
            setattr(army, name, deepcopy(getattr(army.unit_type, name)))
        army.mount_cr = own_mounts or army.mount_cr
        army.creature = army.unit_type.troops
        army.unit_type = None


def detach(*, seat: Seat, army: Army, version: int) -> None:
    with chronicle.change(seat, DETACHED, army) as recorder:
        records.require_current_and_editable(army, version)
        copy_unit_type_figures(army)
        recorder.save(army)


def earned_tactics(army: Army) -> list[str]:
    if not (army.tactics_owed and army.is_standing):
        return []
    return learning.learnable_tactics(army.in_rules, catalogue_of(army.campaign))


def learn_tactic(*, seat: Seat, army: Army, version: int, tactic: str) -> None:
    with chronicle.change(seat, TACTIC_LEARNED, army) as recorder:
        records.require_current_and_editable(army, version)
        require_one_of(tactic, earned_tactics(army), phrase("tactic"))
        army.tactics = [*army.tactics, tactic]
        army.tactics_owed -= 1
        recorder.save(army)
