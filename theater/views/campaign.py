from django.http import HttpRequest, HttpResponse

from battles.engine import participants
from campaigns.access import Seat
from campaigns.web.listing import page_of
from campaigns.web.pages import page
from theater import overview
from theater.models import Schedule
from theater.time.views import progress_of


def show(request: HttpRequest, seat: Seat) -> HttpResponse:
    summary = overview.build_overview(seat)
    context = {
        "sides": summary.sides,
        "alerts": page_of(request, summary.alerts, overview.ROWS),
        "can_fight": sum(len(side.armies) for side in summary.sides) > 1,
        "battles": participants.unsettled_battles(seat),
        "schedule": Schedule.objects.filter(campaign=seat.campaign, due__isnull=False).first(),
        "meetings": summary.meetings,
        **summary.news,
        **progress_of(seat),
    }
    return page(request, "theater/overview.html", context)
