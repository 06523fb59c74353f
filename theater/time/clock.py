"""The passing of time. A day or an hour is committed whole or not at all, so an advance can stop after any of them."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

import msgspec
from django.utils import timezone

from armies.models import Division
from armies.payroll.day import LoadedDay
from campaigns import day_phases
from campaigns.access import Seat
from campaigns.history import chronicle
from campaigns.i18n import in_both_languages, translate_lazily
from campaigns.jobs import queue
from campaigns.models import Campaign, ChronicleEntry
from rulesets.core.calendar import HOUR, MINUTES_A_DAY
from rulesets.core.dice import Dice, DiceNeeded, Die, Roll, complete_rolls
from rulesets.core.text import Refusal, phrase
from rulesets.divisions.campaign import hours as hourly
from theater.change_types import TIME_PASSED
from theater.map import prepared
from theater.map.columns import LoadedDivisions
from theater.map.marches import LoadedMarches
from theater.models import MOST_HOURS, Advance, Map, Schedule
from theater.war.day import LoadedWar

ONE_HOUR = "theater.hour"
RECOVERY = "theater.daily_recovery"
UPKEEP = "theater.weekly_upkeep"
NEW_TURN = "theater.upkeep_phase"


def span(campaign: Campaign, days: int, hours: int) -> tuple[int, int]:
    """Return an advance's length as days or as hours, with 0 for the other.

    Time runs by the hour if hours are asked for, or if there are divisions on the map.
    """
    if not hours and not Division.standing(campaign).exclude(place="").exists():
        return days, 0
    return 0, hours + days * MINUTES_A_DAY // HOUR


def check_hours(hours: int) -> None:
    if hours > MOST_HOURS:
        reason = phrase(
            "With divisions on the map, time runs by the hour, and {most} days at most can pass at once.",
            most=MOST_HOURS // 24,
        )
        raise Refusal(reason, "days")


def start(
    *,
    seat: Seat,
    from_minute: int,
    days: int = 0,
    hours: int = 0,
    asks: Sequence[str] = (),
    stops_for_news: bool = False,
    scheduled: bool = False,
) -> Advance:
    """Start an advance. `from_minute` is the time that the GM saw, so that a second tab cannot advance again."""
    with chronicle.writing(seat.campaign):
        if from_minute != seat.campaign.minute or Advance.under_way(seat.campaign):
            raise chronicle.Stale
        advance = Advance(campaign=seat.campaign, asks=list(asks), stops_for_news=stops_for_news, scheduled=scheduled)
        advance.days, hours = span(seat.campaign, days, hours)
        check_hours(0 if scheduled else hours)
        advance.hours = min(hours, MOST_HOURS)
        _enqueue_next(seat, advance)
        return advance


def _enqueue_next(seat: Seat, advance: Advance, *, halted: bool = False) -> None:
    """Save the advance, and enqueue its next day or hour unless it is finished."""
    advance.finished = halted or advance.done >= advance.length
    advance.bump_version()
    if not advance.finished:
        queue.enqueue(seat=seat, name=_next_task(seat.campaign, advance), subject=advance)


def _next_task(campaign: Campaign, advance: Advance) -> str:
    ends_day = not advance.hours or (campaign.minute + HOUR) % MINUTES_A_DAY == 0
    if not ends_day:
        return ONE_HOUR
    if campaign.today.ends_turn:
        return NEW_TURN
    return UPKEEP if campaign.today.ends_week else RECOVERY


def pass_hour(seat: Seat, advance: Advance) -> None:
    _commit(seat, advance, Map.of(seat.campaign))


def pass_day(seat: Seat, advance: Advance) -> None:
    """Pass a whole day, or the last hour of one. Armies march first, since a day on the march heals nothing."""
    loaded = LoadedDay(seat.campaign)
    on_the_map = Map.of(seat.campaign)
    today = loaded.today
    marches = LoadedMarches(loaded, on_the_map.hex_map) if on_the_map else None
    met = bool(marches and marches.pass_day())
    today.dice = Dice(msgspec.convert(advance.rolls, list[Roll]), asks=lambda die: die.purpose in advance.asks)
    war = LoadedWar(loaded) if seat.campaign.war_rules.is_on else None
    try:
        for phase in day_phases.due_on(seat.campaign.today):
            phase.run(today)
        if war:
            war.pass_day()
    except DiceNeeded as stop:
        advance.rolls = msgspec.to_builtins(list(today.dice.known.values()))
        advance.wanted = msgspec.to_builtins(stop.dice)
        advance.bump_version()
        return
    deserters = [force.key for force in today.forces if force.now.status == "disbanded"]
    if advance.scheduled and deserters and not advance.lets_desert:
        advance.rolls = msgspec.to_builtins(today.dice.used)
        advance.deserters = deserters
        advance.bump_version()
        return

    _commit(seat, advance, on_the_map, [each for each in (loaded, marches, war) if each], halted=met)


def _commit(
    seat: Seat,
    advance: Advance,
    on_the_map: Map | None,
    loaded: Sequence[LoadedDay | LoadedMarches | LoadedDivisions | LoadedWar] = (),
    *,
    halted: bool = False,
) -> None:
    """Move the divisions if time runs by the hour, save everything, move the clock, and go on with the advance."""
    campaign = seat.campaign
    day = campaign.today.day
    until = campaign.minute + (HOUR if advance.hours else MINUTES_A_DAY)
    if advance.hours and on_the_map:
        loaded = [columns := LoadedDivisions(on_the_map), *loaded]
        alarms = hourly.pass_hour(columns.theater)
        halted |= alarms.contact or (alarms.news and advance.stops_for_news)
    # One entry holds the whole advance, unless somebody did something else between two of its steps.
    latest = ChronicleEntry.within(campaign).first()
    resuming = latest if latest and latest.pk == advance.entry_id else None
    with chronicle.change(
        seat, TIME_PASSED, translate_lazily(campaign.words_for(until)), resuming=resuming
    ) as recorder:
        for each in loaded:
            each.save(recorder)
        if on_the_map:
            prepared.call_off_lapsed(recorder)
        recorder.update_all([(campaign, {"minute": until})])
        recorder.minute = until
        for begin_day in day_phases.ON_NEW_DAY if campaign.today.day > day else ():
            begin_day(seat, recorder)
    if advance.days:
        advance.days_done += 1
    if advance.hours:
        advance.hours_done += 1
    advance.entry = recorder.entry
    advance.rolls = []
    advance.lets_desert = False
    stops = day_phases.run_after_day(seat) if campaign.today.day > day else []
    if stops and advance.scheduled and not halted:
        # It pauses even on its last day, or the next scheduled advance would run past what is waiting.
        advance.paused_for = [in_both_languages(translate_lazily(reason)) for _hook, reason in stops]
        advance.resumes_itself = all(hook.is_settled for hook, _reason in stops)
        advance.bump_version()
    else:
        _enqueue_next(seat, advance, halted=halted or bool(stops))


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
    """Resume an advance after a question, a pause or a failure. A die that was asked for and not typed is rolled."""
    with chronicle.writing_at(seat.campaign, advance, version):
        if advance.finished:
            raise chronicle.Stale
        advance.rolls += msgspec.to_builtins(complete_rolls(wanted_dice(advance), typed))
        if roll_the_rest:
            advance.asks = []
        advance.wanted = []
        advance.deserters = []
        advance.paused_for = []
        advance.resumes_itself = False
        advance.lets_desert = let_desert
        _enqueue_next(seat, advance)


def stop(*, seat: Seat, advance: Advance) -> None:
    """Stop an advance, keeping the days that have passed. This takes no version, since each day makes a new one."""
    with chronicle.writing(seat.campaign):
        advance.refresh_from_db()
        queue.cancel(advance)
        advance.finished = True
        advance.bump_version()


def set_schedule(*, seat: Seat, schedule: Schedule, running: bool) -> None:
    with chronicle.writing(seat.campaign):
        schedule.due = schedule.next_after(timezone.now()) if running else None
        schedule.save()


def resume_settled_advances() -> None:
    """Resume each scheduled advance that has nothing left to wait for, unless its schedule is switched off."""
    paused = Advance.objects.filter(
        finished=False, resumes_itself=True, campaign__retired=False, campaign__schedule__due__isnull=False
    )
    for advance in paused.select_related("campaign"):
        # Stale means that the GM has just resumed or stopped it.
        with suppress(chronicle.Stale), chronicle.locked(advance.campaign):
            if day_phases.is_settled(advance.campaign):
                resume(seat=Seat(advance.campaign), advance=advance, version=advance.version, typed={})


def start_due_advances() -> None:
    """Start each scheduled advance that is due.

    A schedule stays due while another advance is under way, and one advance makes up for all that were missed.
    """
    now = timezone.now()
    for schedule in Schedule.objects.filter(due__lte=now, campaign__retired=False).select_related("campaign"):
        campaign = schedule.campaign
        with chronicle.locked(campaign):
            unclaimed = Schedule.objects.filter(pk=schedule.pk, due=schedule.due)
            if not Advance.under_way(campaign) and unclaimed.update(due=schedule.next_after(now)):
                start(seat=Seat(campaign), days=schedule.days, from_minute=campaign.minute, scheduled=True)
