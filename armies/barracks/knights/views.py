"""The foes that knights meet, and the tables of those rules."""

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from armies.barracks.knights.forms import FoeForm, KnightTablesForm
from armies.models import Foe, KnightTables, knights_catalogue
from campaigns.access import Seat, gm_view
from campaigns.web.pages import edit, page, remove
from rulesets.knights.sheets import STOCK_FOES


@gm_view
def show(request: HttpRequest, seat: Seat) -> HttpResponse:
    catalogue = knights_catalogue(seat.campaign)
    edited = {foe.stock for foe in Foe.current(seat.campaign)}
    rows = [(key, foe.name or STOCK_FOES[key][0], foe, key in edited) for key, foe in catalogue.foes.items()]
    return page(request, "armies/barracks/foes.html", {"rows": rows, "changed": len(catalogue.tables)})


def _find(seat: Seat, key: str) -> Foe:
    if key not in STOCK_FOES:
        return seat.get(Foe, key)
    return Foe.current(seat.campaign).filter(stock=key).first() or Foe.of(
        STOCK_FOES[key][1], campaign=seat.campaign, stock=key
    )


@gm_view
def edit_foe(request: HttpRequest, seat: Seat, key: str = "") -> HttpResponse:
    if key:
        foe = _find(seat, key)
    else:
        foe = Foe.of(
            _find(seat, request.GET.get("from", "notable-knight")).sheet_with(), campaign=seat.campaign, name=""
        )
    return edit(request, seat, FoeForm, foe, "armies/barracks/foe.html")


@require_POST
@gm_view
def remove_foe(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    back = reverse("foes", args=[seat.campaign.key])
    if key in STOCK_FOES:
        foe = Foe.within(seat.campaign).filter(stock=key).order_by("retired").first()
    else:
        foe = seat.get(Foe, key, even_retired=True)
    if not foe:
        raise Http404
    return remove(request, seat, foe, then=back, otherwise=back)


@gm_view
def edit_tables(request: HttpRequest, seat: Seat) -> HttpResponse:
    return edit(request, seat, KnightTablesForm, KnightTables.of(seat.campaign), "armies/barracks/tables.html")
