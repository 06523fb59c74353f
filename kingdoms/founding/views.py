from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns.access import Seat, gm_view
from campaigns.models import Faction
from campaigns.web.pages import edit
from kingdoms.founding import services
from kingdoms.founding.forms import FoundingForm


@gm_view
def found(request: HttpRequest, seat: Seat) -> HttpResponse:
    faction = Faction.next_in(seat.campaign, kind=Faction.Kind.KINGDOM)
    response = edit(request, seat, FoundingForm, faction, "kingdoms/founding.html", save=services.found)
    return redirect(faction.page_url) if faction.pk and "Location" in response else response
