from functools import partial

import msgspec
from django.http import HttpRequest, HttpResponse

from battles.engine import participants
from campaigns.access import Seat, gm_view
from campaigns.models import Campaign
from campaigns.web.listing import page_of
from campaigns.web.pages import edit, page
from rulesets.core.stock_calendars import PRESETS
from rulesets.kingdom.options import BOOK, HOUSE_RULES
from theater import overview
from theater.alerts import next_step
from theater.campaign_forms import SettingsForm
from theater.models import Schedule
from theater.time.calendar_form import CalendarForm
from theater.time.views import progress_of


def show(request: HttpRequest, seat: Seat) -> HttpResponse:
    summary = overview.build_overview(seat)
    battles = participants.unsettled_battles(seat)
    context = {
        "sides": summary.sides,
        "own": min(summary.sides, key=lambda side: not side.faction.keeps_books, default=None),
        "next": next_step(seat.campaign, [len(side.armies) for side in summary.sides], summary.alerts, battles),
        "alerts": page_of(request, summary.alerts, overview.ROWS),
        "can_fight": len(summary.sides) > 1,
        "battles": battles,
        "schedule": Schedule.objects.filter(campaign=seat.campaign, due__isnull=False).first(),
        "coming": summary.coming[: overview.COMING],
        "more_coming": len(summary.coming) > overview.COMING,
        "meetings": summary.meetings,
        **summary.news,
        **progress_of(seat),
    }
    return page(request, "theater/overview.html", context)


@gm_view
def settings(request: HttpRequest, seat: Seat) -> HttpResponse:
    presets = {
        name: msgspec.json.encode(
            {option: str(value) for option, value in msgspec.structs.asdict(options).items()}
        ).decode()
        for name, options in (("table", HOUSE_RULES), ("book", BOOK))
    }
    return edit(
        request,
        seat,
        SettingsForm,
        Campaign.objects.get(pk=seat.campaign.pk),
        "campaigns/settings.html",
        presets=presets,
    )


@gm_view
def calendar(request: HttpRequest, seat: Seat) -> HttpResponse:
    form = partial(CalendarForm, preset=request.GET.get("preset", ""))
    campaign = Campaign.objects.get(pk=seat.campaign.pk)
    return edit(request, seat, form, campaign, "campaigns/calendar.html", presets=PRESETS)
