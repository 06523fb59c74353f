from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from armies.payroll.day import LoadedDay
from campaigns import day_phases
from campaigns.history import chronicle
from campaigns.i18n import translate
from campaigns.jobs import queue
from campaigns.models import Campaign, ChronicleEntry
from campaigns.names import natural
from campaigns.web.dice_forms import DieField
from campaigns.web.pages import page, posted_version, refusals_as_messages
from kingdoms import log
from kingdoms.access import KingdomView, kingdom_view
from kingdoms.sheet import figures
from kingdoms.turn import services, unattended
from kingdoms.turn.waiting import Waiting
from rulesets.core.dice import Die
from rulesets.core.text import Text, listed
from rulesets.kingdom.campaign import upkeep
from rulesets.kingdom_building import leaders
from rulesets.kingdom_building.events.phase import event_chance
from rulesets.kingdom_building.orders.trading import deposit_rate
from rulesets.kingdom_building.tables import ADVENTURERS
from rulesets.kingdom_building.turn import PHASE_NAMES

STEPS_LOGGED = 6
MOST_NAMED = 5
ANY_DIE = Die("", "", sides=999)
"""A die that takes any number. The phase itself says whether it fits the die that is wanted."""


def _phase_context(kingdom: KingdomView) -> dict[str, Any]:
    now = kingdom.state
    waiting = Waiting(kingdom)
    context: dict[str, Any] = {
        "waiting": waiting,
        "job": queue.outstanding(kingdom.record),
        "has_enforcer": "royal-enforcer" in leaders.present(now),
        "has_leaders": any(each.role for each in now.leaders),
        "adventurers": ADVENTURERS,
        "deposit_rate": deposit_rate(now),
        "withdrawal_rate": deposit_rate(now) // 2,
        "event_chance": event_chance(now),
    }
    if waiting.check:
        context["bonus"] = kingdom.breakdown(waiting.check.bonus)
        context["score"] = kingdom.glossary(waiting.check.score).name
    if waiting.phase == "event" and kingdom.seat.is_gm:
        entries = sorted(now.catalogue.events.values(), key=lambda each: natural(translate(each.name)))
        context["event_groups"] = [
            (_("Good events"), [each for each in entries if each.is_good]),
            (_("Harmful events"), [each for each in entries if not each.is_good]),
        ]
    return context


def _stops(campaign: Campaign) -> dict[str, Any]:
    """Return the context that says where time stops short of the next turn, and who will desert before it."""
    ahead, reasons = day_phases.first_stop(campaign, campaign.today.days_to_turn - 1) or (0, [])
    return {
        "has_stopped": not day_phases.is_settled(campaign),
        "stops_on": campaign.today.after(ahead),
        "stops_for": tuple(reasons),
        "deserters": _deserters(campaign),
    }


def _deserters(campaign: Campaign) -> Text:
    """Name the armies that will disband before the next turn, if nothing is done."""
    loaded = LoadedDay(campaign)
    coming = upkeep.preview_days(loaded.today, campaign.today.days_to_turn)
    keys = [
        each.reveals.force for _date, events in coming for each in events if each.kind == "deserted" and each.reveals
    ]
    names = loaded.names
    return listed([names[key] for key in keys], MOST_NAMED)


@kingdom_view("planners")
def show(request: HttpRequest, kingdom: KingdomView) -> HttpResponse:
    record = kingdom.record
    campaign = record.campaign
    context = figures.summary(kingdom) | {
        "phases": PHASE_NAMES,
        "steps": log.latest(kingdom.seat, kingdom.key, kingdom.state.catalogue, STEPS_LOGGED),
        "undoable": chronicle.change_types_of("kingdom") if kingdom.seat.is_gm else (),
        "events": list(figures.events(kingdom)),
    }
    if record.phase:
        context |= _phase_context(kingdom)
    else:
        context["next_turn"] = campaign.today.after(campaign.today.days_to_turn)
        context["advance"] = campaign.advance_set.filter(finished=False).first()
        context |= _stops(campaign) if kingdom.seat.is_gm else {}
    return page(request, "kingdoms/turn.html", context)


@require_POST
@kingdom_view("planners")
def play(request: HttpRequest, kingdom: KingdomView) -> HttpResponse:
    posted = request.POST
    with refusals_as_messages(request):
        if "restart" in posted and kingdom.seat.is_gm:
            services.restart(seat=kingdom.seat, kingdom=kingdom.key, seen=posted.get("seen", ""))
            return redirect(kingdom.record.url("turn"))
        try:
            die = DieField(ANY_DIE).clean(posted.get("die.due", ""))
        except forms.ValidationError:
            messages.error(request, _("Type the number that the die shows, or leave it blank."))
            return redirect(kingdom.record.url("turn"))
        move = services.Move(
            **{name: posted.get(name, "") for name in ("seen", "answer", "help", "event", "plan")},
            die=die,
            enforce="enforce" in posted,
            rolls_the_rest="rest" in posted,
        )
        services.play(seat=kingdom.seat, kingdom=kingdom.key, move=move)
    return redirect(kingdom.record.url("turn"))


@require_POST
@kingdom_view("gm")
def play_unattended(request: HttpRequest, kingdom: KingdomView) -> HttpResponse:
    with refusals_as_messages(request):
        unattended.start(seat=kingdom.seat, kingdom=kingdom.key, version=posted_version(request))
    return redirect(kingdom.record.url("turn"))


@require_POST
@kingdom_view("gm")
def undo(request: HttpRequest, kingdom: KingdomView, entry: str) -> HttpResponse:
    found = kingdom.seat.get(ChronicleEntry, entry, even_retired=True)
    with refusals_as_messages(request):
        services.undo_back_to(seat=kingdom.seat, kingdom=kingdom.key, entry=found)
    return redirect(kingdom.record.url("turn"))
