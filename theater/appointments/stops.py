"""Stopping time on the day of an appointment. These are registered with `day_phases.register_after_day`."""

from campaigns.access import Seat
from campaigns.models import Campaign
from rulesets.core.text import Text
from theater.models import Appointment


def _reason(campaign: Campaign, day: int) -> Text:
    return tuple(each.words for each in Appointment.waiting(campaign).filter(day=day)) or ""


def due_today(seat: Seat) -> Text:
    return _reason(seat.campaign, seat.campaign.today.day)


def next_stop(campaign: Campaign, days: int) -> tuple[int, Text] | None:
    today = campaign.today.day
    first = Appointment.waiting(campaign).filter(day__gt=today, day__lte=today + days).first()
    return (first.day - today, _reason(campaign, first.day)) if first else None


def is_settled(campaign: Campaign) -> bool:
    """Say whether today's are all dismissed. An earlier one holds nothing up, since the GM chose to go past it."""
    return not Appointment.waiting(campaign).filter(day=campaign.today.day).exists()
