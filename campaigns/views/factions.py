from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaigns.access import Seat, gm_view
from campaigns.campaign_forms import FactionForm, SettlementForm
from campaigns.models import Faction, Penalty, Settlement
from campaigns.pages import edit, remove


@gm_view
def edit_faction(request: HttpRequest, seat: Seat, key: str = "") -> HttpResponse:
    if key:
        return edit(request, seat, FactionForm, seat.get(Faction, key), "campaigns/faction_form.html")
    # Each new side gets a look of its own, and the first is most likely the party's kingdom.
    count = Faction.current(seat.campaign).count()
    color, emblem = (kind.values[count % len(kind.values)] for kind in (Faction.Color, Faction.Emblem))
    faction = Faction(
        campaign=seat.campaign, color=color, emblem=emblem, kind=Faction.Kind.FACTION if count else Faction.Kind.KINGDOM
    )
    return edit(request, seat, FactionForm, faction, "campaigns/faction_form.html")


@require_POST
@gm_view
def remove_faction(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    faction = seat.get(Faction, key)
    return remove(
        request, seat, faction, then=reverse("overview", args=[seat.campaign.key]), otherwise=faction.get_absolute_url()
    )


@gm_view
def edit_settlement(request: HttpRequest, seat: Seat, key: str = "", faction: str = "") -> HttpResponse:
    settlement = (
        seat.get(Settlement, key) if key else Settlement(campaign=seat.campaign, faction=seat.get(Faction, faction))
    )
    return edit(request, seat, SettlementForm, settlement, "campaigns/settlement_form.html")


@require_POST
@gm_view
def remove_holding(request: HttpRequest, seat: Seat, key: str, model: type[Settlement | Penalty]) -> HttpResponse:
    record = seat.get(model, key)
    assert isinstance(record, Settlement | Penalty)
    back = record.faction.get_absolute_url()
    return remove(request, seat, record, then=back, otherwise=back)
