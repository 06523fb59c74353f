from http import HTTPStatus

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from armies.barracks.registry import kinds_in
from armies.models import Army, Fighter
from battles.engine.start import combatants
from battles.models import Battle
from campaigns import fog
from campaigns.access import Seat, gm_view
from campaigns.accounts import members
from campaigns.models import Faction
from campaigns.web.listing import searched
from campaigns.web.pages import page, refusals_as_messages
from theater.players.forms import DisclosureForm


def _side_of(subject: Faction | Army | Fighter) -> Faction:
    return subject if isinstance(subject, Faction) else subject.faction


@gm_view
def show(request: HttpRequest, seat: Seat) -> HttpResponse:
    if key := request.GET.get("battle"):
        keys = seat.get(Battle, key).forces.values()
        fighting = combatants(seat.campaign, list(keys)).values()
        return page(
            request, "members/fog_dialog.html", {"armies": [DisclosureForm(None, seat, army) for army in fighting]}
        )
    armies = Army.roster(seat.campaign).order_by("faction_id", "name__natural")
    fighters = (each for kind in kinds_in(seat.campaign).values() for each in kind.model.roster(seat.campaign))
    subjects: list[Faction | Army | Fighter] = [*Faction.current(seat.campaign), *armies, *fighters]
    opened = {*seat.fog.exceptions, request.GET.get("add")}
    shown = searched(request, sorted(subjects, key=lambda each: (each.key not in opened, _side_of(each).pk)))
    context = {
        "page": shown,
        "presets": fog.PRESETS,
        "exceptions": [DisclosureForm(None, seat, each) for each in shown if each.key in opened],
        "others": [{"side": _side_of(each), "subject": each} for each in shown if each.key not in opened],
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
