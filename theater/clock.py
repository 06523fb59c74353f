"""The passing of time. A day is committed whole or not at all, so an advance can stop after any of them."""

from collections.abc import Callable, Mapping, Sequence

import msgspec
from django.utils import timezone

from armies.books import OpenBooks
from campaigns import chronicle, jobs
from campaigns.access import Seat
from campaigns.models import ChronicleEntry
from campaigns.speech import say_lazily
from rulesets.dice import Dice, DiceNeeded, Die, Roll, answered
from rulesets.kingdom.campaign.books import Books
from rulesets.kingdom.campaign.calendar import MINUTES_A_DAY
from rulesets.words import Refusal
from rulesets.words import phrase as _
from theater.models import Advance, Schedule

RECOVERY = "theater.daily_recovery"
UPKEEP = "theater.weekly_upkeep"
NEW_TURN = "theater.upkeep_phase"


def _guard_undo(entry: ChronicleEntry) -> None:
    if Advance.under_way(entry.campaign):
        raise Refusal(_("Time is still passing. Stop it first."))


TIME_PASSED = chronicle.Deed("time-passed", _("Time passed, up to: {subject}."), "time", guard=_guard_undo)


def start(*, seat: Seat, days: int, from_minute: int, asks: Sequence[str] = (), scheduled: bool = False) -> Advance:
    """`from_minute` is the time that the GM saw, so that a second tab cannot advance again."""
    with chronicle.locked(seat.campaign):
        if from_minute != seat.campaign.minute or Advance.under_way(seat.campaign):
            raise chronicle.Stale
        advance = Advance(campaign=seat.campaign, days=days, asks=list(asks), scheduled=scheduled)
        _go_on(seat, advance)
        return advance


def _go_on(seat: Seat, advance: Advance) -> None:
    advance.finished = advance.days_done >= advance.days
    advance.move_on()
    if not advance.finished:
        today = seat.campaign.today
        jobs.enqueue(
            seat=seat, name=NEW_TURN if today.ends_turn else UPKEEP if today.ends_week else RECOVERY, subject=advance
        )


def pass_day(seat: Seat, advance: Advance, *phases: Callable[[Books], None]) -> None:
    campaign = seat.campaign
    opened = OpenBooks(campaign)
    books = opened.books
    books.dice = Dice(msgspec.convert(advance.rolls, list[Roll]), asks=lambda die: die.purpose in advance.asks)
    try:
        for phase in phases:
            phase(books)
    except DiceNeeded as stop:
        advance.rolls, advance.wanted = (
            msgspec.to_builtins(list(books.dice.known.values())),
            msgspec.to_builtins(stop.dice),
        )
        advance.move_on()
        return
    deserters = [troop.key for troop in books.troops if troop.now.status == "disbanded"]
    if advance.scheduled and deserters and not advance.lets_desert:
        advance.rolls, advance.deserters = msgspec.to_builtins(books.dice.used), deserters
        advance.move_on()
        return

    # One entry holds the whole advance, unless somebody did something else between two of its days.
    latest = ChronicleEntry.within(campaign).first()
    resuming = latest if latest and latest.pk == advance.entry_id else None
    with chronicle.change(seat, TIME_PASSED, say_lazily(campaign.today.after(1).words), resuming=resuming) as recorder:
        opened.save(recorder)
        recorder.update_all([(campaign, {"minute": campaign.minute + MINUTES_A_DAY})])
    advance.entry, advance.days_done = recorder.entry, advance.days_done + 1
    advance.rolls, advance.lets_desert = [], False
    _go_on(seat, advance)


def wanted_dice(advance: Advance) -> list[Die]:
    return msgspec.convert(advance.wanted, list[Die])


def resume(
    *,
    seat: Seat,
    advance: Advance,
    version: int,
    typed: Mapping[Die, int | None],
    roll_the_rest: bool = False,
    let_desert: bool = False,
) -> None:
    """After a question, a pause or a failure. A die that was asked for and not typed is rolled."""
    with chronicle.locked_at(seat.campaign, advance, version):
        if advance.finished:
            raise chronicle.Stale
        advance.rolls += msgspec.to_builtins(answered(wanted_dice(advance), typed))
        advance.asks = [] if roll_the_rest else advance.asks
        advance.wanted, advance.deserters, advance.lets_desert = [], [], let_desert
        _go_on(seat, advance)


def stop(*, seat: Seat, advance: Advance) -> None:
    """The days that have passed stay passed. It takes no version, since each of them makes a new one."""
    with chronicle.locked(seat.campaign):
        advance.refresh_from_db()
        jobs.cancel(advance)
        advance.finished = True
        advance.move_on()


def set_schedule(*, seat: Seat, schedule: Schedule, running: bool) -> None:
    with chronicle.locked(seat.campaign):
        schedule.due = schedule.next_after(timezone.now()) if running else None
        schedule.save()


def keep_schedules() -> None:
    """However many ticks were missed, one advance makes up for them."""
    now = timezone.now()
    for schedule in Schedule.objects.filter(due__lte=now, campaign__retired=False).select_related("campaign"):
        campaign = schedule.campaign
        with chronicle.locked(campaign):
            claimed = Schedule.objects.filter(pk=schedule.pk, due=schedule.due).update(due=schedule.next_after(now))
            if claimed and not Advance.under_way(campaign):
                start(seat=Seat(campaign), days=schedule.days, from_minute=campaign.minute, scheduled=True)
