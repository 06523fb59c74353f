"""The map, with its orders. The page is a function of its address, so that it can keep itself up to date."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaigns.access import Seat, gm_view, member_view
from campaigns.web.listing import searched
from campaigns.web.pages import page, refusals_as_messages
from kingdoms.sieges.front import Front
from rulesets.core.calendar import HOUR, MINUTES_A_DAY
from theater import overview
from theater.map import interruptions, meetings, orders, realms
from theater.map.order_forms import order_form
from theater.map.painting_views import ground, seen_map
from theater.map.planner_form import PlannerForm
from theater.map.sight import MapView, viewpoint_of
from theater.map.stacks import stacks_of
from theater.time.views import progress_of
from theater.war.alerts import town_alerts


def _hours_to_dawn_or_dusk(map_view: MapView) -> int:
    """Return the hours until dawn if it is night, or else until dusk."""
    theater = map_view.theater
    hour = theater.numbers.whole("day.dawn.hours" if theater.is_night else "day.dusk.hours")
    return (hour * HOUR - theater.minute) % MINUTES_A_DAY // HOUR


def _forces_context(seat: Seat, map_view: MapView, mail_page: str) -> dict[str, Any]:
    """Return the part of the page's context that depends on the forces."""
    by_the_hour = bool(map_view.theater.formations)
    context: dict[str, Any] = {
        "forces": [*map_view.pieces, *map_view.unplaced],
        "pieces": map_view.pieces,
        "towns": map_view.towns,
        "sightings": map_view.sightings,
        "enemy_color": map_view.enemy_color,
        "mail": map_view.mail(mail_page),
        "now": seat.campaign.today.at(seat.campaign.minute) if by_the_hour else seat.campaign.now,
        "is_night": by_the_hour and map_view.theater.is_night,
        "sees_truth": map_view.sees_truth,
    }
    front = Front(map_view.loaded)
    context["besieged"] = map_view.besieged(front)
    if seat.is_gm:
        context |= {"sides": map_view.sides, "hours": by_the_hour and _hours_to_dawn_or_dusk(map_view)}
    if map_view.sees_truth:
        context["meetings"] = meetings.meetings(seat.campaign, map_view.marches, map_view.loaded_divisions)
        context["notices"] = list(town_alerts(front))
        context |= overview.news(seat)
    return context


def _selection_context(request: HttpRequest, seat: Seat, map_view: MapView) -> dict[str, Any]:
    """Return the part of the page's context that depends on which forces are selected, and which stack is open."""
    form = order_form(request.GET, seat, map_view)
    selected = {piece.key for piece in form.pieces} if form else set()
    stacks = stacks_of(map_view.pieces, map_view.hex_map, selected)
    orderable = [each for each in map_view.pieces if each.is_commanded and (seat.is_gm or each.kind == "army")]
    tickable = {each.key for each in (*orderable, *map_view.unplaced)}
    return {
        "form": form,
        "plan": form and form.plan,
        "selected": selected,
        "tickable": tickable if len(tickable) > 1 else set(),
        "stacks": stacks,
        "opened": next((each for each in stacks if each.place == request.GET.get("stack")), None),
    }


@member_view
def show(request: HttpRequest, seat: Seat) -> HttpResponse:
    if not (found := seen_map(seat)):
        return page(request, "theater/map/none.html")
    map_view = MapView(seat, found, viewpoint_of(seat, request.GET.get("as", "")))
    known = map_view.known_land
    context = ground(found, map_view.shown_map, is_whole=known is None)
    context["realms"] = map_view.realms.drawn(map_view.hex_map, known)
    if known is not None:
        context["veil"] = realms.shape(map_view.hex_map, known) or " "
    context |= _forces_context(seat, map_view, request.GET.get("mail", ""))
    context |= _selection_context(request, seat, map_view)
    shown = searched(request, context["forces"])
    context |= {
        "page": shown,
        "placed": [each for each in shown if each.place],
        "unplaced": [each for each in shown if not each.place],
    }
    context["interruptions"] = interruptions.notices(seat)
    return page(request, "theater/map/map.html", context | (progress_of(seat) if seat.is_gm else {}))


@require_POST
@member_view
def give_order(request: HttpRequest, seat: Seat) -> HttpResponse:
    found = seen_map(seat)
    if not (found and (form := order_form(request.POST, seat, MapView(seat, found, viewpoint_of(seat))))):
        raise Http404
    if len(form.pieces) < len(set(request.POST.getlist("force"))):
        raise Http404
    with refusals_as_messages(request):
        if form.is_complete:
            form.carry_out()
            return redirect(found)
        messages.error(request, _("No order was sent. Say where to go, or correct the marked field."))
    typed = request.POST.copy()
    typed.pop("csrfmiddlewaretoken", None)
    return redirect(f"{found.get_absolute_url()}?{typed.urlencode()}")


@require_POST
@gm_view
def set_weather(request: HttpRequest, seat: Seat) -> HttpResponse:
    with refusals_as_messages(request):
        orders.set_rain(seat=seat, rain=request.POST.get("rain") == "1")
    return redirect("map", seat.campaign.key)


@require_POST
@gm_view
def prepare_battle(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    with refusals_as_messages(request):
        return redirect(meetings.prepare(seat=seat, key=key, refill="refill" in request.POST))
    return redirect("map", seat.campaign.key)


@member_view
def planner(request: HttpRequest, seat: Seat) -> HttpResponse:
    form = PlannerForm(request.GET, seat.campaign)
    return page(request, "theater/map/planner.html", {"form": form, "facts": form.is_valid() and form.facts})
