"""Raising an army from a unit type."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from armies.figures_preview import preview_page
from armies.models import Army, UnitType
from armies.raising import services as raising
from armies.raising.forms import RaiseForm
from armies.stat_blocks import block_of
from armies.views import needs_faction, with_requested_side
from campaigns.access import Seat, gm_view
from campaigns.web.pages import edit
from catalogue.models import catalogue_of
from rulesets.kingdom.tables import SIZES


def _new_army(request: HttpRequest, seat: Seat, unit_type: UnitType) -> Army:
    """Return the army to offer, of the side and the size that the link asked for."""
    size = request.GET.get("size", "")
    army = Army(campaign=seat.campaign, unit_type=unit_type, size=size if size in SIZES else unit_type.size)
    return with_requested_side(request, seat, army)


@gm_view
def raise_army(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    unit_type = seat.get(UnitType, key)
    context = {
        "unit_type": unit_type,
        "troops_key": key,
        "sheet": block_of(unit_type, seat.campaign, catalogue_of(seat.campaign), seat.viewer),
    }
    return needs_faction(request, seat) or edit(
        request,
        seat,
        RaiseForm,
        _new_army(request, seat, unit_type),
        "armies/unit_type.html",
        save=raising.save_army,
        **context,
    )


@require_POST
@gm_view
def preview_raising(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    return preview_page(
        request, RaiseForm, _new_army(request, seat, seat.get(UnitType, key)), seat.campaign, seat.viewer
    )
