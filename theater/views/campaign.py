from django.http import HttpRequest, HttpResponse

from armies.books import OpenBooks
from battles.models import Battle
from campaigns.access import Seat
from campaigns.pages import page
from theater import overview
from theater.map import meetings
from theater.models import Schedule
from theater.views.time import progress_of


def show(request: HttpRequest, seat: Seat) -> HttpResponse:
    campaign, opened = seat.campaign, OpenBooks(seat.campaign)
    context = {
        "meetings": meetings.on_the_map(campaign, opened),
        "sides": overview.sides(seat, opened),
        "concerns": overview.concerns(seat, opened),
        "can_fight": len(opened.armies) > 1,
        "battles": Battle.listed(campaign).exclude(status=Battle.Status.SETTLED),
        "schedule": Schedule.objects.filter(campaign=campaign, due__isnull=False).first(),
        **progress_of(seat),
        **overview.news(seat),
    }
    return page(request, "theater/overview.html", context)
