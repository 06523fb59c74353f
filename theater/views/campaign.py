from django.http import HttpRequest, HttpResponse

from armies.books import OpenBooks
from battles.models import Battle
from campaigns.access import Seat
from campaigns.models import ChronicleEntry
from campaigns.pages import page
from theater import clock, overview
from theater.chronicle_lines import Teller
from theater.models import Schedule
from theater.views.time import progress_of

NEWS_DAYS, NEWS_LINES = 28, 5


def show(request: HttpRequest, seat: Seat) -> HttpResponse:
    campaign, opened = seat.campaign, OpenBooks(seat.campaign)
    context = {
        "sides": overview.sides(seat, opened),
        "concerns": overview.concerns(seat, opened),
        "can_fight": len(opened.armies) > 1,
        "battles": Battle.listed(campaign).exclude(status=Battle.Status.SETTLED),
        "schedule": Schedule.objects.filter(campaign=campaign, due__isnull=False).first(),
        **progress_of(seat),
    }
    latest = ChronicleEntry.current(campaign).first()
    if latest and latest.deed == clock.TIME_PASSED.slug:
        days = Teller(seat).days(list(latest.passages.reverse()[:NEWS_DAYS])[::-1])
        news = [line for day in days for line in day.lines if line.tone in ("hit", "turn", "")]
        context |= {"latest": latest, "news": news[-NEWS_LINES:]}
    return page(request, "theater/overview.html", context)
