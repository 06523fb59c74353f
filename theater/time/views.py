"""Advancing time: the preview, the progress, and the schedule."""

from http import HTTPStatus
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect

from armies.models import Army
from campaigns import day_phases
from campaigns.access import Seat, gm_view
from campaigns.history import chronicle
from campaigns.jobs import queue
from campaigns.models import Campaign, Job, Settlement
from campaigns.web.dice_forms import DiceForm, DieSlot
from campaigns.web.forms import refusals_on
from campaigns.web.pages import local_address, page, posted_version, refusals_as_messages
from rulesets.core.calendar import HOUR, MINUTES_A_DAY
from rulesets.core.text import Text, signed
from rulesets.kingdom.campaign.wordings import PURPOSES
from theater.map.forecast import movements
from theater.models import Advance, Schedule
from theater.time import clock
from theater.time.forms import AdvanceForm, ScheduleForm, SpanForm, purposes_in
from theater.time.preview import fingerprint, paged, preview
from theater.war.preview import war_preview


def _up_to_first_stop(campaign: Campaign, days: int, hours: int) -> tuple[int, int, list[Text]]:
    """Cut an advance's days, or its hours, to those that will pass, and return them with the reasons."""
    last_day = campaign.date_at(campaign.minute + days * MINUTES_A_DAY + hours * HOUR).day
    if not (stop := day_phases.first_stop(campaign, last_day - campaign.today.day)):
        return days, hours, []
    ahead, reasons = stop
    if hours:
        return 0, ((campaign.today.day + ahead) * MINUTES_A_DAY - campaign.minute) // HOUR, reasons
    return ahead, 0, reasons


def _preview(request: HttpRequest, seat: Seat, days: int, hours: int) -> dict[str, Any]:
    campaign = seat.campaign
    days, hours, reasons = _up_to_first_stop(campaign, *clock.span(campaign, days, hours))
    clock.check_hours(hours)
    until = campaign.minute + days * MINUTES_A_DAY + hours * HOUR
    last = Advance.objects.filter(campaign=campaign, scheduled=False).last()
    initial: dict[str, Any] = {"days": days, "hours": hours, "from_minute": campaign.minute}
    initial |= {"asks": last.asks, "stops_for_news": last.stops_for_news} if last else {"stops_for_news": True}
    asked = (campaign.date_at(until).day - campaign.today.day, hours)
    moves = movements(seat, *asked)
    if moves and moves.halts_at and moves.halts_at < until:
        until = moves.halts_at
        reasons = []
    midnights = campaign.date_at(until).day - campaign.today.day
    every_account = preview(campaign, midnights) if midnights else []
    shown, accounts = paged(request, every_account)
    initial["previewed"] = fingerprint(until, every_account)
    return {
        "form": AdvanceForm(initial=initial, campaign=campaign),
        "days": days,
        "hours": hours,
        "until": campaign.words_for(until),
        "stops_for": reasons,
        "accounts": accounts,
        "page": shown,
        "movements": moves,
        "war_lines": war_preview(campaign, midnights),
    }


def _start_as_previewed(request: HttpRequest, seat: Seat, previewed: str, **chosen: Any) -> HttpResponse:
    """Start the advance, unless it would now do something else than its preview showed. Then show the new one."""
    with chronicle.locked(seat.campaign):
        if previewed and chosen["from_minute"] == seat.campaign.minute:
            context = _preview(request, seat, chosen["days"], chosen["hours"])
            if context["form"].initial["previewed"] != previewed:
                context["form"].initial.update(asks=chosen["asks"], stops_for_news=chosen["stops_for_news"])
                messages.warning(request, _("No time has passed: the campaign has changed. Here is the new preview."))
                return page(request, "theater/advance.html", context | {"asked": SpanForm(chosen)}, HTTPStatus.CONFLICT)
        advance = clock.start(seat=seat, **chosen)
        return redirect(local_address(request.GET.get("then", "")) or advance)


@gm_view
def advance_time(request: HttpRequest, seat: Seat) -> HttpResponse:
    if request.method == "POST":
        form = AdvanceForm(request.POST, campaign=seat.campaign)
        if form.is_valid():
            with refusals_as_messages(request):
                return _start_as_previewed(request, seat, **form.cleaned_data)
            return redirect(seat.campaign)
    asked = SpanForm(request.POST or request.GET)
    context: dict[str, Any] = {"asked": asked}
    if asked.is_valid():
        with refusals_on(asked):
            context |= _preview(request, seat, **asked.cleaned_data)
    return page(
        request, "theater/advance.html", context, HTTPStatus.UNPROCESSABLE_ENTITY if asked.errors else HTTPStatus.OK
    )


def _dice_form(advance: Advance, posted: Any) -> DiceForm:
    dice = clock.wanted_dice(advance)
    armies = {army.key: army for army in Army.roster(advance.campaign).filter(key__in=[die.force for die in dice])}
    names = {key: army.name for key, army in armies.items()}
    if advance.campaign.war_rules.sieges:
        names |= dict(Settlement.current(advance.campaign).values_list("key", "name"))
    form = DiceForm(posted, [DieSlot("day", die) for die in dice], names, purposes_in(advance.campaign))
    for name, slot in form.slots.items():
        army = armies.get(slot.die.force)
        if army and slot.die.purpose in (*PURPOSES, "muster") and (realm := army.faction.realm()):
            # Today's worsening comes before the check, and is not yet saved.
            bonus = realm.bonus(slot.die.purpose, army.illness + 1).value
            form.fields[name].help_text = _("%(bonus)s against DC %(dc)s") % {"bonus": signed(bonus), "dc": realm.dc}
    return form


def progress_of(seat: Seat, posted: Any = None) -> dict[str, Any]:
    """Return the template context for the advance that is under way, or an empty one."""
    advance = Advance.under_way(seat.campaign)
    if not advance:
        return {}
    job = queue.outstanding(advance)
    return {
        "advance": advance,
        "job": job,
        "failed": job and job.state == Job.State.FAILED,
        "dice": _dice_form(advance, posted) if advance.wanted else None,
        "overdue": Schedule.objects.filter(campaign=seat.campaign, due__lte=timezone.now()).first(),
        "deserters": Army.roster(seat.campaign).filter(key__in=advance.deserters),
    }


@gm_view
def progress(request: HttpRequest, seat: Seat) -> HttpResponse:
    context = progress_of(seat)
    if not getattr(request, "htmx", False):
        return redirect(seat.campaign)
    # Once the advance stops, for good or to ask the GM, the whole overview is out of date.
    if not context or context["dice"] or context["advance"].deserters or context["advance"].paused_for:
        return HttpResponseClientRedirect(seat.campaign.get_absolute_url())
    return page(request, "theater/progress.html", context)


@require_POST
@gm_view
def stop_or_resume(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    """Stop an advance, or resume it with the GM's dice and choices."""
    advance = seat.get(Advance, key)
    posted = request.POST
    dice = _dice_form(advance, posted)
    with refusals_as_messages(request):
        if "stop" in posted:
            clock.stop(seat=seat, advance=advance)
        elif dice.is_valid():
            options = {"roll_the_rest": "rest" in posted, "let_desert": "desert" in posted}
            clock.resume(seat=seat, advance=advance, version=posted_version(request), typed=dice.by_die(), **options)
        else:
            return page(request, "theater/question.html", progress_of(seat, posted), HTTPStatus.UNPROCESSABLE_ENTITY)
    return redirect(advance)


@gm_view
def schedule(request: HttpRequest, seat: Seat) -> HttpResponse:
    stored = Schedule.objects.filter(campaign=seat.campaign).first() or Schedule(campaign=seat.campaign)
    form = ScheduleForm(request.POST or None, instance=stored)
    if form.is_valid():
        clock.set_schedule(seat=seat, schedule=form.instance, running=form.cleaned_data["running"])
        return redirect(seat.campaign)
    return page(
        request,
        "theater/schedule.html",
        {"form": form},
        HTTPStatus.UNPROCESSABLE_ENTITY if form.errors else HTTPStatus.OK,
    )
