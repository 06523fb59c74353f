from django.http import HttpRequest, HttpResponse

from battles.engine import participants
from campaigns.access import Seat
from campaigns.web.listing import page_of
from campaigns.web.pages import page
from theater import overview
from theater.models import Schedule
from theater.time.views import progress_of


def show(request: HttpRequest, seat: Seat) -> HttpResponse:
    survey = overview.survey(seat)
    context = {
        "sides": survey.sides,
        "alerts": page_of(request, survey.alerts, overview.ROWS),
        "can_fight": sum(len(side.armies) for side in survey.sides) > 1,
        "battles": participants.unsettled_battles(seat),
        "schedule": Schedule.objects.filter(campaign=seat.campaign, due__isnull=False).first(),
        "meetings": survey.meetings,
        **survey.news,
        **progress_of(seat),
    }
    return page(request, "theater/overview.html", context)
