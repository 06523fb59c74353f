"""Carrying out an arrival."""

from campaigns.access import Seat
from campaigns.history import chronicle
from rulesets.core.text import Refusal, phrase
from theater.change_types import PLACED
from theater.map import prepared
from theater.models import Appointment, Map


def bring_on(*, seat: Seat, appointment: Appointment, version: int) -> None:
    """Put the arriving army in its hex and dismiss the appointment, as one entry."""
    army = appointment.army
    with chronicle.change(seat, PLACED, army) as recorder:
        chronicle.expect_version(appointment, version)
        if not (army and appointment.place) or appointment.day > seat.campaign.today.day:
            raise chronicle.Stale
        if not (found := Map.of(seat.campaign)):
            raise Refusal(phrase("The map has been removed, so the army cannot be placed."))
        army.refresh_from_db()
        army.require_editable()
        if not army.is_standing:
            raise Refusal(phrase("{army} is no longer in the field.", army=army.name))
        recorder.update_all([(army, {"place": found.hex_map.find(appointment.place).label, "march": {}})])
        recorder.update_all([(appointment, {"retired": True})])
        prepared.call_off_lapsed(recorder)
