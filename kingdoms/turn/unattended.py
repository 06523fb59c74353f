"""Turns that play themselves, and the stopping of time for those that do not."""

from campaigns.access import Seat
from campaigns.history import chronicle
from campaigns.history.recorder import Recorder
from campaigns.jobs import queue
from campaigns.models import Campaign
from kingdoms import storage
from kingdoms.change_types import TURN_PLAYED
from kingdoms.models import Kingdom, TurnDraft
from kingdoms.turn import phase
from rulesets.core.text import Text, phrase

TASK = "kingdoms.play_turn"


def start(*, seat: Seat, kingdom: str, version: int) -> None:
    """Have the rest of the due turn played as a job."""
    with chronicle.writing(seat.campaign):
        record = storage.locked_kingdom(seat, kingdom)
        if record.version != version or not record.phase:
            raise chronicle.Stale
        queue.cancel(record)
        queue.enqueue(seat=seat, name=TASK, subject=record)


def _play_turn(seat: Seat, recorder: Recorder, record: Kingdom) -> Kingdom:
    """Play the rest of the due turn, with the dice and answers that a started phase has. Return the kingdom after."""
    number = record.turn_number
    while record.phase and record.turn_number == number:
        draft = TurnDraft.of(record)
        if not draft.is_started:
            draft = TurnDraft(phase=draft.phase)
        phase.commit(seat, recorder, record, phase.attempt(record, draft, None))
        record = storage.locked_kingdom(seat, record.key)
    return record


def play_turn(seat: Seat, key: str) -> None:
    record = storage.locked_kingdom(seat, key)
    with chronicle.change(seat, TURN_PLAYED, record) as recorder:
        _play_turn(seat, recorder, record)


def play_due_turns(seat: Seat, recorder: Recorder) -> None:
    """Play the turns of the kingdoms that nobody attends, as a part of the day that opens them."""
    if not seat.campaign.today.day_of_turn:
        for record in Kingdom.of(seat.campaign, is_unattended=True):
            while record.phase:
                record = _play_turn(seat, recorder, record)


def _attended(campaign: Campaign) -> list[Kingdom]:
    return [each for each in Kingdom.of(campaign, is_unattended=False) if not each.rest.get("has_ended")]


def _reason(kingdoms: list[Kingdom]) -> Text:
    return phrase("A kingdom turn begins: {names}.", names=tuple(map(str, kingdoms))) if kingdoms else ""


def opened_today(seat: Seat) -> Text:
    return "" if seat.campaign.today.day_of_turn else _reason([each for each in _attended(seat.campaign) if each.phase])


def next_opening(campaign: Campaign, days: int) -> tuple[int, Text] | None:
    ahead = campaign.today.days_to_turn
    reason = _reason(_attended(campaign)) if ahead <= days else ""
    return (ahead, reason) if reason else None


def is_settled(campaign: Campaign) -> bool:
    """Say whether every turn that opened today has been played. An older one holds nothing up: the GM went past it."""
    return not opened_today(Seat(campaign))
