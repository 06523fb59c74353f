"""Whatever is done on the map: placing forces, and giving them orders."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import replace

from django.core.exceptions import PermissionDenied
from django.utils.functional import lazy

from armies.models import Army, Division, General, Siege
from armies.payroll.day import LoadedDay
from campaigns.access import Seat
from campaigns.history import chronicle, records
from campaigns.i18n import translate
from kingdoms.sieges import services as sieges
from rulesets.core.hexes import Hex
from rulesets.core.text import Refusal, Text, phrase, plural
from rulesets.divisions.campaign import couriers, orders
from rulesets.divisions.campaign.state import Formation, Order, Theater
from rulesets.kingdom.campaign import marching
from rulesets.kingdom.campaign.marching import Marcher
from theater.change_types import ORDERED, PLACED
from theater.map import prepared
from theater.map.columns import LoadedDivisions
from theater.map.marches import LoadedMarches
from theater.models import Dispatch, Map

NAMES_LISTED = 3
MOST_MARCHING = 50
"""The most armies in one order to march. Each needs its own search for a route."""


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
        return {"place": label, "march": {}, "days_camped": 0}
    return {"place": label, "column": {"idle": 0} if label else {}}


def _subject(forces: Sequence[Army | Division]) -> object:
    """Name the forces for the chronicle's headline, which stores it in both languages."""
    names: Text = tuple(force.name for force in forces[:NAMES_LISTED])
    if others := len(forces[NAMES_LISTED:]):
        names = plural("{names} and {count} other", "{names} and {count} others", names=names, count=others)
    return lazy(translate, str)(names)


@contextmanager
def _naming(force: Army | Division, among: Sequence[object]) -> Iterator[None]:
    """Make a refusal say which force it is about, if the order is for several."""
    try:
        yield
    except Refusal as refusal:
        raise (refusal.within(force.name) if len(among) > 1 else refusal) from None


def place(*, seat: Seat, forces: Sequence[Army | Division], label: str) -> None:
    """Put forces in a hex, assembled and with no orders. An empty label takes them off the map."""
    with chronicle.change(seat, PLACED, _subject(forces)) as recorder:
        label = label and _map(seat).hex_map.find(label, "to").label
        for force in forces:
            force.refresh_from_db()
            with _naming(force, forces):
                force.require_editable()
            recorder.update_all([(force, _put(force, label))])
        prepared.call_off_lapsed(recorder)
        sieges.reconcile(recorder, [force.key for force in forces])


def _planned_march(marches: LoadedMarches, key: str, stops: Sequence[Hex], *, may_stay: bool) -> Marcher:
    if not (marcher := marches.marchers.get(key)):
        raise Refusal(phrase("It is not on the map."))
    marches.armies[key].require_editable()
    if not stops or (may_stay and set(stops) == {marcher.place}):
        return replace(marcher, march=marcher.march.halted())
    if marcher.force.in_reserve:
        raise Refusal(phrase("It is in reserve. Call it up before it marches."))
    if (held := marches.armies[key].garrison_id) and Siege.objects.filter(settlement=held, retired=False).exists():
        raise Refusal(phrase("It is besieged, and can only get out by a sortie."))
    return replace(marcher, march=marching.plan(marches.hex_map, marcher, stops))


def planned_marches(marches: LoadedMarches, armies: Sequence[Army], stops: Sequence[str]) -> dict[str, Marcher]:
    """Return the armies as they would march by way of these stops, or halted if there are none. Nothing is saved.

    Of several armies, one that is already at the destination waits there for the others.
    """
    if stops and len(armies) > MOST_MARCHING:
        raise Refusal(
            phrase("There are too many {what}: the limit is {most}.", what=phrase("armies"), most=MOST_MARCHING)
        )
    places = [marches.hex_map.find(label, "to") for label in stops]
    planned = {}
    for army in armies:
        with _naming(army, armies):
            planned[army.key] = _planned_march(marches, army.key, places, may_stay=len(armies) > 1)
    return planned


def march(*, seat: Seat, armies: Sequence[Army], stops: Sequence[str]) -> None:
    """Give one order to all these armies, or to none if any of them cannot obey it."""
    for army in armies:
        _require_command(seat, army)
    with chronicle.change(seat, ORDERED, _subject(armies)) as recorder:
        marches = LoadedMarches(LoadedDay(seat.campaign), _map(seat).hex_map)
        marches.marchers |= planned_marches(marches, armies, stops)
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
