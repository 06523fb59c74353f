"""Views for the map's size, its terrain, and the picture under it."""

from http import HTTPStatus
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from battles.screen import hex_shapes
from campaigns.access import Seat, gm_view, member_view
from campaigns.files.pictures import response as picture_response
from campaigns.models import Faction
from campaigns.web.forms import refusals_on
from campaigns.web.pages import edit, page, posted_version, refusals_as_messages
from rulesets.core import distances
from rulesets.core.hex_map import TERRAIN_LETTERS, HexMap
from rulesets.kingdom.tables import TERRAINS
from theater.map import drawing, orders, pictures
from theater.map.forms import PaintForm, PictureForm, SizeForm
from theater.map.realms import Realms
from theater.map.sight import viewpoint_of
from theater.models import Map, Picture


def seen_map(seat: Seat) -> Map | None:
    """Return the campaign's map, or None if it has none or the seat may not open it."""
    found = Map.of(seat.campaign)
    return found if found and (found.is_shown or seat.is_gm) else None


def ground(of_map: Map, hex_map: HexMap, *, is_whole: bool = True) -> dict[str, Any]:
    """Return the template context for drawing this land on the map, without any force.

    The picture shows everything, so it is left out unless the viewer may see the whole land.
    """
    stamps = Picture.objects.filter(campaign=of_map.campaign).values_list("stamp", flat=True)
    return {
        "map": of_map,
        "hex_map": hex_map,
        "hex_size": distances.length(hex_map.km, of_map.campaign.distances),
        "frame": drawing.frame(hex_map),
        "sheet": hex_shapes.hex_canvas(hex_map.grid),
        "terrains": [(letter, slug, TERRAINS[slug]) for letter, slug in TERRAIN_LETTERS.items()],
        "picture": stamps.first() if is_whole else None,
    }


@gm_view
def size(request: HttpRequest, seat: Seat) -> HttpResponse:
    found = Map.of(seat.campaign)
    painter = reverse("map-paint", args=[seat.campaign.key])
    starts_blank = not found and request.method == "POST" and request.POST.get("start") != "generated"
    more: dict[str, Any] = {"then": painter} if starts_blank else {}
    return edit(request, seat, SizeForm, found or Map(campaign=seat.campaign), "theater/map/size.html", **more)


@gm_view
def paint(request: HttpRequest, seat: Seat) -> HttpResponse:
    if not (found := Map.of(seat.campaign)):
        return redirect("map-size", seat.campaign.key)
    return edit(request, seat, PaintForm, found, "theater/map/paint.html", **ground(found, found.hex_map))


@require_POST
@gm_view
def remove(request: HttpRequest, seat: Seat) -> HttpResponse:
    with refusals_as_messages(request):
        orders.remove_map(seat=seat, version=posted_version(request))
        messages.success(request, _("%(name)s was removed. The chronicle can undo that.") % {"name": _("The map")})
    return redirect("map", seat.campaign.key)


@gm_view
def change_picture(request: HttpRequest, seat: Seat) -> HttpResponse:
    form = PictureForm(request.POST, request.FILES) if request.method == "POST" else PictureForm()
    if "remove" in request.POST or form.is_valid():
        with refusals_on(form):
            pictures.replace(seat=seat, content=None if "remove" in request.POST else form.cleaned_data["file"].read())
            return redirect("map-paint", seat.campaign.key)
    context = {"form": form, "has_one": Picture.objects.filter(campaign=seat.campaign).exists()}
    status = HTTPStatus.UNPROCESSABLE_ENTITY if form.errors else HTTPStatus.OK
    return page(request, "theater/map/picture.html", context, status)


@member_view
def picture(request: HttpRequest, seat: Seat) -> HttpResponse:
    viewpoint = viewpoint_of(seat)
    sides = set(Faction.current(seat.campaign).values_list("key", flat=True))
    if not seen_map(seat) or Realms(seat.campaign, viewpoint.viewer, viewpoint.sides).explored(sides) is not None:
        raise Http404
    return picture_response(request, get_object_or_404(Picture.objects.defer("content"), campaign=seat.campaign))
