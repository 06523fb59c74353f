"""Buying, handing on, storing and selling resources, and disbanding an army with what it carries."""

from collections.abc import Mapping, Sequence

from armies.change_types import BOUGHT, DISBANDED, GIVEN_UP, TAKEN_OUT
from armies.models import Army, Store
from armies.morale import save_or_disband
from campaigns.access import Seat
from campaigns.history import chronicle, records
from campaigns.history.recorder import Recorder
from campaigns.i18n import translate
from campaigns.models import Faction
from catalogue.models import catalogue_of
from rulesets.core.text import Refusal, Text, phrase, require_one_of
from rulesets.kingdom.army import sheet
from rulesets.kingdom.campaign import equipment
from rulesets.kingdom.campaign.equipment import Kit
from rulesets.kingdom.catalogue.entries import Behavior

STORE = "store"
SELL = "sell"
Destination = str | Sequence[Army]
"""Where a resource goes: `STORE`, `SELL`, or the armies that will share it."""


def kits_of(army: Army) -> dict[str, Kit]:
    """Return the army's resources, by slug."""
    return {kit.held.entry.slug: kit for kit in equipment.kits(army.in_rules, catalogue_of(army.campaign))}


def _require_overruled(warnings: list[Text], *, overruled: bool) -> None:
    if warnings and not overruled:
        raise Refusal(" ".join(map(translate, warnings)), "overruled")


def _refit(army: Army, resources: list[str], kit: Kit, *, gained: bool) -> None:
    """Set the army's resources after it gains or loses a kit. Mounts can change its ACR, and so its hp."""
    before = army.in_rules
    army.resources = resources
    if equipment.is_ridden(kit.held):
        army.mount_cr = kit.mount_cr if gained else ""
    army.rescale(before)
    army.hp = sheet.same_wounds(army.hp, sheet.hp_max(before), army.hp_max)


def _equip(recorder: Recorder, army: Army, kit: Kit) -> None:
    army.refresh_from_db()
    army.require_editable()
    resources, spare = equipment.with_kit(army.in_rules, kit, catalogue_of(army.campaign))
    _refit(army, resources, kit, gained=True)
    recorder.save(army)
    for each in spare:
        put_in_store(recorder, army.faction, each)


def put_in_store(recorder: Recorder, faction: Faction, kit: Kit) -> None:
    recorder.save(
        Store(campaign=faction.campaign, faction=faction, resource=kit.reference, size=kit.size, mount_cr=kit.mount_cr)
    )


def _send(recorder: Recorder, faction: Faction, kit: Kit, destination: Destination, *, overruled: bool) -> None:
    catalogue = catalogue_of(faction.campaign)
    if destination == STORE:
        put_in_store(recorder, faction, kit)
    elif isinstance(destination, str):
        recorder.pay(faction, -kit.resale, "sale", translate(catalogue.term("resource", kit.reference).name))
    else:
        equipment.check_sharing(kit, [army.in_rules for army in destination], faction.campaign.house_rules)
        for army, share in zip(destination, equipment.shares(kit, len(destination), catalogue), strict=True):
            assert share
            _require_overruled(equipment.warnings(army.in_rules, share, catalogue, None), overruled=overruled)
            _equip(recorder, army, share)


def purchase_warnings(army: Army, kit: Kit) -> list[Text]:
    """List what the rules have against buying this, such as a building that the kingdom lacks."""
    catalogue = catalogue_of(army.campaign)
    friends = Army.standing(army.campaign).filter(faction=army.faction)
    brewers = any(sheet.constant_sources(friend.in_rules, catalogue, Behavior.BREWS) for friend in friends)
    buildings = army.faction.buildings if army.faction.is_kingdom else None
    return equipment.warnings(army.in_rules, kit, catalogue, buildings, brewers=brewers)


def buy(*, seat: Seat, army: Army, version: int, resource: str, mount_cr: str = "", overruled: bool = False) -> None:
    with chronicle.change(seat, BOUGHT, army) as recorder:
        records.require_current_and_editable(army, version)
        catalogue = catalogue_of(seat.campaign)
        faction = army.faction
        held = catalogue.held("resource", resource)
        kit = Kit(held, army.size, mount_cr if equipment.is_ridden(held) else "")
        _equip(recorder, army, kit)
        _require_overruled(purchase_warnings(army, kit), overruled=overruled)
        recorder.pay(
            faction,
            kit.price,
            "purchase",
            f"{translate(catalogue.term('resource', kit.reference).name)} · {army}",
            "resource",
        )


def give_up(
    *, seat: Seat, army: Army, version: int, resource: str, destination: Destination, overruled: bool = False
) -> None:
    with chronicle.change(seat, GIVEN_UP, army) as recorder:
        records.require_current_and_editable(army, version)
        kits = kits_of(army)
        require_one_of(resource, kits, phrase("resource"), "resource")
        kit = kits.pop(resource)
        _refit(army, [each.reference for each in kits.values()], kit, gained=False)
        army.morale -= 1
        save_or_disband(recorder, army)
        _send(recorder, army.faction, kit, destination, overruled=overruled)


def take_out(*, seat: Seat, store: Store, version: int, destination: Destination, overruled: bool = False) -> None:
    with chronicle.change(seat, TAKEN_OUT, store) as recorder:
        records.require_current_and_editable(store, version)
        store.retire()
        recorder.save(store)
        _send(recorder, store.faction, store.kit, destination, overruled=overruled)


def disband(*, seat: Seat, army: Army, version: int, destinations: Mapping[str, Destination]) -> None:
    """Disband an army, and send each of its resources to its destination, or to the store if it has none."""
    with chronicle.change(seat, DISBANDED, army) as recorder:
        records.require_current_and_editable(army, version)
        kits = kits_of(army)
        army.status = Army.Status.DISBANDED
        army.resources = []
        save_or_disband(recorder, army)
        for slug, kit in kits.items():
            _send(recorder, army.faction, kit, destinations.get(slug, STORE), overruled=True)
