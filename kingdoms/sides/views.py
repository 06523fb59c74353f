from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaigns.access import Seat, gm_view
from campaigns.models import Faction, Penalty, Settlement
from campaigns.web.pages import edit, local_address, posted_version, refusals_as_messages, remove
from kingdoms import treasury
from kingdoms.sides.forms import FactionForm, SettlementForm


@gm_view
def edit_faction(request: HttpRequest, seat: Seat, key: str = "") -> HttpResponse:
    faction = seat.get(Faction, key) if key else Faction.next_in(seat.campaign)
    return edit(request, seat, FactionForm, faction, "campaigns/faction_form.html", save=treasury.save_faction)


@require_POST
@gm_view
def remove_faction(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    faction = seat.get(Faction, key, even_retired=True)
    if faction.is_built and not faction.retired:
        messages.error(request, _("A built kingdom must go back to typed stats first."))
        return redirect("kingdom-edit", seat.campaign.key, key, "typed")
    return remove(
        request, seat, faction, then=reverse("overview", args=[seat.campaign.key]), otherwise=faction.get_absolute_url()
    )


@gm_view
def edit_settlement(request: HttpRequest, seat: Seat, key: str = "", faction: str = "") -> HttpResponse:
    settlement = (
        seat.get(Settlement, key) if key else Settlement(campaign=seat.campaign, faction=seat.get(Faction, faction))
    )
    then = local_address(request.GET.get("then", ""))
    return edit(request, seat, SettlementForm, settlement, "campaigns/settlement_form.html", then=then)


@require_POST
@gm_view
def remove_settlement(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    settlement = seat.get(Settlement, key, even_retired=True)
    return remove(
        request, seat, settlement, then=settlement.get_absolute_url(), otherwise=settlement.get_absolute_url()
    )


@require_POST
@gm_view
def lift_penalty(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    penalty = seat.get(Penalty, key)
    with refusals_as_messages(request):
        treasury.lift(seat=seat, penalty=penalty, version=posted_version(request))
    return redirect(penalty.faction)
