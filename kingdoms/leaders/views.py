from django.http import HttpRequest, HttpResponse

from campaigns.names import natural
from campaigns.web.pages import page
from kingdoms.access import KingdomView, kingdom_view
from kingdoms.leaders.seats import seats_of


@kingdom_view("readers")
def show(request: HttpRequest, kingdom: KingdomView) -> HttpResponse:
    seat = kingdom.seat
    own = seat.member.charges if seat.member else []
    people = kingdom.basket.before.leaders if kingdom.may_plan else ()
    known = (each for each in people if seat.is_gm or each.role or each.key in own)
    context = {"seats": seats_of(kingdom), "people": sorted(known, key=lambda each: natural(each.name))}
    return page(request, "kingdoms/leaders.html", context)
