"""Putting an army behind a settlement's walls, and taking it from its post."""

from armies.models import Army
from campaigns.access import Seat
from campaigns.history import chronicle, records
from campaigns.models import ChronicleEntry, Settlement
from kingdoms.change_types import GARRISONED, POST_LEFT
from kingdoms.sieges import services as sieges
from kingdoms.sieges.front import Front, is_hostile
from rulesets.core.text import Refusal, Text, phrase


def objection(front: Front, army: Army, settlement: Settlement) -> Text:
    """Say why an army cannot become a settlement's garrison, or return "" if it can."""
    names = {"army": army.name, "town": settlement.name}
    if is_hostile(army, settlement):
        return phrase("{town} is held by an enemy of {army}.", **names)
    if settlement.pk in (army.garrison_id, army.reserve_id):
        return phrase("{army} is in {town} already.", **names)
    if army.engaged:
        return phrase("{army} is in a battle.", **names)
    if army.siege_id or army.reserve_id or army.garrison_id in front.sieges:
        return phrase("{army} must leave its present post first.", **names)
    if front.is_elsewhere(army, settlement):
        reason = phrase("{army} is at {here}, and {town} is at {there}. March it there first.")
        return reason.filled({"here": army.place, "there": front.place_of(settlement), **names})
    if settlement.pk in front.sieges:
        return phrase("{town} is besieged. {army} can only come to its relief.", **names)
    return ""


def garrison(*, seat: Seat, army: Army, version: int, settlement: str) -> ChronicleEntry:
    with chronicle.change(seat, GARRISONED, army) as recorder:
        records.require_current_and_editable(army, version)
        front = Front.of(seat.campaign)
        town = front.settlement(settlement)
        if not army.is_standing:
            raise chronicle.Stale
        if reason := objection(front, army, town):
            raise Refusal(reason, "settlement")
        sieges.post(recorder, front, [army], town, garrison=town)
    return recorder.entry


def leave_post(*, seat: Seat, army: Army, version: int) -> ChronicleEntry:
    """Take an army out of its garrison or its siege. A siege that is then too weak ends."""
    with chronicle.change(seat, POST_LEFT, army) as recorder:
        records.require_current_and_editable(army, version)
        if not army.is_standing:
            raise chronicle.Stale
        recorder.update_all([(army, {"garrison": None, "siege": None})])
        sieges.reconcile(recorder)
    return recorder.entry
