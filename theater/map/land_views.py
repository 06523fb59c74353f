"""The page that shows a generated land before it replaces the map's."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from campaigns.access import Seat, gm_view
from campaigns.web.pages import page, posted_version, refusals_as_messages
from theater.map import land, towns
from theater.map.forms import LandForm
from theater.map.painting_views import ground
from theater.map.sight import MapView, viewpoint_of
from theater.map.stacks import stacks_of
from theater.models import Map


@gm_view
def generate(request: HttpRequest, seat: Seat) -> HttpResponse:
    campaign = seat.campaign
    if not (found := Map.of(campaign)):
        return redirect("map-size", campaign.key)
    form = LandForm.asked(request.POST if request.method == "POST" else request.GET)
    if request.method == "POST" and form.is_valid():
        with refusals_as_messages(request):
            land.replace(seat=seat, version=posted_version(request), **form.cleaned_data)
            messages.success(request, _("The land was generated. The chronicle can undo that."))
            return redirect(found)
    before = found.hex_map
    shown = land.generated(campaign, before, **form.cleaned_data) if form.is_valid() else before
    held = towns.settlements_on(campaign, shown)
    context = ground(found, shown) | {
        "form": form,
        "picture": None,
        "towns": towns.as_drawn(shown, held),
        "stacks": stacks_of(MapView(seat, found, viewpoint_of(seat)).pieces, shown),
        "kept": [each.name for each in towns.settlements_on(campaign, before).values()],
        "lost": [town.name for label, town in before.towns.items() if shown.towns.get(label) != town],
        "unplaced": land.unplaced_settlements(campaign, before),
    }
    return page(request, "theater/map/land.html", context)
