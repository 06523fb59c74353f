"""Whatever is done on the map: placing forces, and giving them orders."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import replace

from django.core.exceptions import PermissionDenied

from armies.models import Army, Division, General
from armies.payroll.day import LoadedDay
from campaigns.access import Seat
from campaigns.history import chronicle, records
from rulesets.core.text import Refusal, phrase
from rulesets.divisions.campaign import couriers, orders
from rulesets.divisions.campaign.state import Formation, Order, Theater
from rulesets.kingdom.campaign import marching
from rulesets.kingdom.campaign.marching import Marcher
from theater.change_types import ORDERED, PLACED
from theater.map import prepared
from theater.map.columns import LoadedDivisions
from theater.map.marches import LoadedMarches
from theater.models import Dispatch, Map


def _map(seat: Seat) -> Map:
    if not (found := Map.of(seat.campaign)):
        raise chronicle.Stale
    return found


def _require_command(seat: Seat, force: Army | Division) -> None:
    if not seat.viewer.commands(force.key):
        raise PermissionDenied


def _put(force: Army | Division, label: str) -> dict[str, object]:
    """Return the fields of a force that has just arrived in this hex, or with no label, has left the map."""
    if isinstance(force, Army):
        return {"place": label, "march": {}}
    return {"place": label, "column": {"idle": 0} if label else {}}


def place(*, seat: Seat, force: Army | Division, label: str) -> None:
    """Put a force in a hex, assembled and with no orders. An empty label takes it off the map."""
    with chronicle.change(seat, PLACED, force) as recorder:
        force.refresh_from_db()
        force.require_editable()
        recorder.update_all([(force, _put(force, label and _map(seat).hex_map.find(label, "to").label))])
        prepared.call_off_lapsed(recorder)


def planned_march(marches: LoadedMarches, army: Army, stops: Sequence[str]) -> Marcher:
    """Return the army as it would march by way of these stops, or halted if there are none. Nothing is saved."""
    if not (marcher := marches.marchers.get(army.key)):
        raise Refusal(phrase("It is not on the map."))
    marches.armies[army.key].require_editable()
    if stops and marcher.force.in_reserve:
        raise Refusal(phrase("It is in reserve. Call it up before it marches."))
    places = [marches.hex_map.find(label, "to") for label in stops]
    return replace(marcher, march=marching.plan(marches.hex_map, marcher, places) if stops else marcher.march.halted())


def march(*, seat: Seat, army: Army, stops: Sequence[str]) -> None:
    _require_command(seat, army)
    with chronicle.change(seat, ORDERED, army) as recorder:
        marches = LoadedMarches(LoadedDay(seat.campaign), _map(seat).hex_map)
        marches.marchers[army.key] = planned_march(marches, army, stops)
        marches.save(recorder)


def simulate_order(theater: Theater, key: str, order: Order) -> tuple[Theater, Formation]:
    """Return copies of the theater and of the division, as they would stand if it had the order now."""
    copied = replace(theater, formations=deepcopy(theater.formations), mail=[], events=[])
    if not (formation := copied.formation(key)):
        raise Refusal(phrase("It is not on the map."))
    orders.obey(copied, formation, order)
    return copied, formation


def is_with(seat: Seat, division: str) -> bool:
    """Say whether a player is there in person: they play the division itself, or a general who rides with it."""
    charges = seat.member.charges if seat.member and not seat.is_gm else []
    generals = General.current(seat.campaign).filter(key__in=charges, rides_with__key=division)
    return division in charges or generals.exists()


def needs_no_courier(seat: Seat, division: str, *, at_once: bool) -> bool:
    return at_once if seat.is_gm else is_with(seat, division)


def send(*, seat: Seat, division: Division, order: Order, at_once: bool = False) -> None:
    """Send an order by courier from headquarters, unless its giver is with the division or the GM says `at_once`."""
    _require_command(seat, division)
    with chronicle.change(seat, ORDERED, division) as recorder:
        loaded = LoadedDivisions(_map(seat))
        theater = loaded.theater
        simulate_order(theater, division.key, order)
        formation = theater.formation(division.key)
        at_once = needs_no_courier(seat, division.key, at_once=at_once)
        assert formation
        last = Dispatch.current(seat.campaign).filter(contents__division=division.key).last()
        # A second click sends no second courier.
        if (
            last
            and (last.letter.sent, last.letter.order) == (theater.minute, order)
            and not (at_once and not last.delivered)
        ):
            return
        couriers.send_order(theater, formation, order, at_once=at_once)
        couriers.deliver(theater)
        loaded.save(recorder)


def set_rain(*, seat: Seat, rain: bool) -> None:
    with chronicle.writing(seat.campaign):
        found = _map(seat)
        found.rain = rain
        records.save(seat=seat, record=found, version=found.version)


def remove_map(*, seat: Seat, version: int) -> None:
    with chronicle.change(seat, chronicle.RETIRED, found := _map(seat)) as recorder:
        records.require_current_and_editable(found, version)
        recorder.update_all([(found, {"retired": True})])
        for model in (Army, Division):
            recorder.update_all([(each, _put(each, "")) for each in model.current(seat.campaign).exclude(place="")])
        recorder.update_all([(each, {"retired": True}) for each in Dispatch.current(seat.campaign)])
        prepared.call_off_lapsed(recorder)
