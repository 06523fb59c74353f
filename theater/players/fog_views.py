from http import HTTPStatus
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from armies.barracks.registry import kinds_in
from armies.models import Army
from battles.engine.start import combatants
from battles.models import Battle
from campaigns import fog
from campaigns.access import Seat, gm_view
from campaigns.accounts import members
from campaigns.models import Faction
from campaigns.web.listing import searched
from campaigns.web.pages import page, refusals_as_messages
from theater.players.forms import DisclosureForm


class Listed(NamedTuple):
    """A side or one of its forces, without the cost of loading it whole."""

    key: str
    name: str
    side: Faction


@gm_view
def show(request: HttpRequest, seat: Seat) -> HttpResponse:
    if key := request.GET.get("battle"):
        keys = seat.get(Battle, key).forces.values()
        fighting = combatants(seat.campaign, list(keys)).values()
        return page(
            request, "members/fog_dialog.html", {"armies": [DisclosureForm(None, seat, army) for army in fighting]}
        )
    sides = {side.pk: side for side in Faction.current(seat.campaign)}
    rosters: list[QuerySet[Any]] = [
        Army.roster(seat.campaign).order_by("faction_id", "name__natural"),
        *(kind.model.roster(seat.campaign) for kind in kinds_in(seat.campaign).values()),
    ]
    listed = [Listed(side.key, side.name, side) for side in sides.values()]
    for roster in rosters:
        listed += [Listed(key, name, sides[side]) for key, name, side in roster.values_list("key", "name", "faction")]
    opened = {*seat.fog.exceptions, request.GET.get("add")}
    listed.sort(key=lambda each: (each.key not in opened, each.side.pk))
    shown = searched(request, listed, words=lambda each: each.name)
    exceptions = [each for each in shown if each.key in opened]
    forces = combatants(seat.campaign, [each.key for each in exceptions]) if exceptions else {}
    context = {
        "page": shown,
        "presets": fog.PRESETS,
        "exceptions": [DisclosureForm(None, seat, forces.get(each.key, each.side)) for each in exceptions],
        "others": [each for each in shown if each.key not in opened],
    }
    return page(request, "members/fog.html", context)


@require_POST
@gm_view
def set_preset(request: HttpRequest, seat: Seat) -> HttpResponse:
    with refusals_as_messages(request):
        members.set_fog_preset(seat=seat, preset=request.POST.get("preset", ""))
    return redirect("fog", seat.campaign.key)


@require_POST
@gm_view
def drop_exception(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    members.drop_exception(seat=seat, subject=key)
    return redirect("fog", seat.campaign.key)


@require_POST
@gm_view
def disclose(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    subject = Faction.current(seat.campaign).filter(key=key).first() or combatants(seat.campaign, [key]).get(key)
    if not subject:
        raise Http404
    form = DisclosureForm(request.POST, seat, subject)
    if not form.is_valid():
        return page(request, "members/disclosure.html", {"form": form}, HTTPStatus.UNPROCESSABLE_ENTITY)
    members.disclose(seat=seat, subject=key, **form.cleaned_data)
    return page(request, "members/disclosure.html", {"form": form, "saved": True})
