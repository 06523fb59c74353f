"""Combining, splitting and reforming armies."""

from collections.abc import Iterator

from armies.change_types import COMBINED, REFORMED, SPLIT
from armies.equipment.services import kits_of, put_in_store
from armies.models import Army
from armies.morale import save_or_disband
from armies.raising.services import free_name
from campaigns.access import Seat
from campaigns.accounts import members
from campaigns.history import chronicle, records
from campaigns.models import new_key
from catalogue.models import catalogue_of
from commanders.models import Commander
from rulesets.core.text import Refusal, phrase
from rulesets.kingdom.army import army as rules
from rulesets.kingdom.army import sheet, validation
from rulesets.kingdom.campaign import equipment, reshaping


def partners(army: Army) -> Iterator[Army]:
    """Yield the armies that this army could be combined with."""
    friends = (
        Army.available(army.campaign)
        .filter(faction=army.faction, size=army.size, mercenary=army.mercenary)
        .exclude(pk=army.pk)
    )
    return (other for other in friends.iterator(chunk_size=5) if reshaping.are_alike(army.in_rules, other.in_rules))


def _resize(army: Army, steps: int, before: rules.Army) -> None:
    army.size = reshaping.resized(army.size, steps)
    army.rescale(before)
    validation.check_army(army.in_rules, catalogue_of(army.campaign))


def combine(*, seat: Seat, army: Army, version: int, other: Army, commander: Commander | None) -> None:
    with chronicle.change(seat, COMBINED, army) as recorder:
        records.require_current_and_editable(army, version)
        if other not in list(partners(army)):
            raise Refusal(phrase("Only two free armies of one side, type and size can be combined."), "other")
        if army.place and other.place and army.place != other.place:
            raise Refusal(phrase("They stand in different hexes. March one to the other first."), "other")
        if commander not in (None, army.commander, other.commander):
            raise Refusal(phrase("Its commander must be one of theirs."), "commander")
        before = army.in_rules
        wounds = [(each.hp, each.hp_max) for each in (army, other)]
        ours, theirs = kits_of(army), kits_of(other)
        for slug in sorted(ours.keys() ^ theirs.keys()):
            put_in_store(recorder, army.faction, (ours | theirs)[slug])
        shared = [(kit, theirs[slug]) for slug, kit in ours.items() if slug in theirs]
        army.resources = [
            f"{kit.held.entry.slug}:{kit.held.number + twin.held.number}" if kit.is_counted else kit.reference
            for kit, twin in shared
        ]
        if any(equipment.is_ridden(kit.held) and slug not in theirs for slug, kit in ours.items()):
            army.mount_cr = ""
        _merge_condition(army, other)
        members.copy_players_and_fog(seat.campaign, other.key, army.key)
        army.commander = commander
        _resize(army, +1, before)
        army.hp = reshaping.mean_hp(wounds, army.hp_max)
        other.status = Army.Status.MERGED
        other.arrears = other.payments_missed = 0
        save_or_disband(recorder, other)
        save_or_disband(recorder, army)


def _merge_condition(army: Army, other: Army) -> None:
    army.morale = (army.morale + other.morale) // 2
    army.tactics = [tactic for tactic in army.tactics if tactic in other.tactics]
    army.arrears += other.arrears
    army.weeks_prepaid = min(army.weeks_prepaid, other.weeks_prepaid)
    for name in ("payments_missed", "potions_drunk", "infected", "illness", "drained"):
        setattr(army, name, max(getattr(army, name), getattr(other, name)))
    army.fought_on = max((each.fought_on for each in (army, other) if each.fought_on is not None), default=None)
    if other.status == Army.Status.ROUTED:
        army.status = other.status
    army.reserve = None


def split(*, seat: Seat, army: Army, version: int, name: str = "") -> None:
    with chronicle.change(seat, SPLIT, army) as recorder:
        records.require_current_and_editable(army, version)
        wounds = army.hp, army.hp_max
        halves = [equipment.shares(kit, 2, catalogue_of(seat.campaign)) for kit in kits_of(army).values()]
        second = Army.objects.get(pk=army.pk)
        second.pk = None
        second.key = new_key()
        second.name = free_name(army.faction, name or army.name)
        members.copy_players_and_fog(seat.campaign, army.key, second.key)
        second.commander = second.reserve = None
        # What is owed is shared, and what has been earned is not doubled.
        second.arrears = army.arrears // 2
        second.tactics_owed = 0
        army.arrears -= second.arrears
        if not second.arrears:
            second.payments_missed = 0
        for place, half in enumerate((army, second)):
            half.resources = [kit.reference for pair in halves if (kit := pair[place])]
            _resize(half, -1, half.in_rules)
            half.hp = sheet.same_wounds(*wounds, half.hp_max)
            half.morale -= 1
            save_or_disband(recorder, half)


def reform(*, seat: Seat, army: Army, version: int) -> None:
    with chronicle.change(seat, REFORMED, army) as recorder:
        records.require_current_and_editable(army, version)
        if not reshaping.can_reform(army.hp, army.hp_max):
            raise Refusal(phrase("Only an army at half its hp or less can be reformed."))
        _resize(army, -1, army.in_rules)
        army.hp = army.hp_max
        army.days_rested = 0
        army.morale -= 1
        save_or_disband(recorder, army)
