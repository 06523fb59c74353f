from http import HTTPStatus

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from armies.barracks.registry import fighter_models
from armies.models import Army, Fighter
from battles.engine.start import combatants
from battles.models import Battle
from campaigns.access import Seat, gm_view
from campaigns.accounts import members
from campaigns.models import Faction
from campaigns.web.listing import searched
from campaigns.web.pages import page
from theater.players.forms import DisclosureForm


@gm_view
def show(request: HttpRequest, seat: Seat) -> HttpResponse:
    if key := request.GET.get("battle"):
        keys = seat.get(Battle, key).forces.values()
        fighting = combatants(seat.campaign, list(keys)).values()
        return page(
            request, "members/fog_dialog.html", {"armies": [DisclosureForm(None, seat, army) for army in fighting]}
        )
    armies = Army.roster(seat.campaign).order_by("faction_id", "name__natural")
    fighters = (each for model in fighter_models() for each in model.roster(seat.campaign))
    forces: list[Army | Fighter] = [*armies, *fighters]
    shown = searched(request, forces)
    context = {
        "page": shown,
        "armies": [DisclosureForm(None, seat, each) for each in shown if isinstance(each, Army)],
        "fighters": [DisclosureForm(None, seat, each) for each in shown if not isinstance(each, Army)],
        "sides": [DisclosureForm(None, seat, faction) for faction in Faction.current(seat.campaign)],
    }
    return page(request, "members/fog.html", context)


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
