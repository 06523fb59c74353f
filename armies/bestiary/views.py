"""The bestiary's page, and raising an army from it."""

from functools import partial
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from armies.bestiary import index, listing, services
from armies.bestiary.forms import SoldiersForm
from armies.figures_preview import preview_page
from armies.models import Army
from armies.raising import services as raising
from armies.views import needs_faction, with_requested_side
from campaigns.access import Seat, as_key, gm_view
from campaigns.models import Faction
from campaigns.web.listing import page_of
from campaigns.web.pages import edit, page
from catalogue.models import catalogue_of
from rulesets.kingdom.tables import SIZES


def found_in(request: HttpRequest, seat: Seat) -> dict[str, Any]:
    """Return the context for one page of the soldiers that the request searches for."""
    wanted = listing.wanted_in(request.GET)
    shown = page_of(request, listing.keys_for(wanted))
    catalogue = catalogue_of(seat.campaign)
    side = as_key(request.GET.get("side", ""))
    return {
        "wanted": wanted,
        "page": shown,
        "creatures": listing.rows_of(shown, wanted, catalogue, side),
    }


@gm_view
def show(request: HttpRequest, seat: Seat) -> HttpResponse:
    return page(request, "armies/bestiary.html", found_in(request, seat))


def _form_and_army(request: HttpRequest, seat: Seat, key: str) -> tuple[partial[SoldiersForm], Army]:
    if not (soldiers := index.soldiers_of(key)):
        raise Http404
    size = request.GET.get("size", "")
    army = Army(campaign=seat.campaign, size=size if size in SIZES else "medium")
    # A creature is most often an enemy.
    if key in index.creatures() and (side := Faction.current(seat.campaign).filter(kind=Faction.Kind.FACTION).first()):
        army.faction = side
    with_requested_side(request, seat, army)
    return partial(SoldiersForm, soldiers=soldiers, mount=request.GET.get("mount", "")), army


@gm_view
def raise_army(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    form, army = _form_and_army(request, seat, key)
    soldiers = form.keywords["soldiers"]
    context = {
        "soldiers": soldiers,
        "troops_key": key,
        "creature": index.creatures().get(key),
        "remarks": services.remarks(soldiers),
    }
    return needs_faction(request, seat) or edit(
        request, seat, form, army, "armies/soldiers.html", save=raising.save_army, **context
    )


@require_POST
@gm_view
def preview(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    return preview_page(request, *_form_and_army(request, seat, key), seat.campaign, seat.viewer)
