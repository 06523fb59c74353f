from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from armies.models import Store
from armies.payroll import services as payroll
from armies.payroll.day import LoadedDay
from armies.views import table_rows
from campaigns import fog
from campaigns.access import Seat, gm_view, member_view
from campaigns.models import Faction
from campaigns.web import actions
from campaigns.web.listing import page_of
from campaigns.web.pages import page, refusals_as_messages
from catalogue.models import catalogue_of
from kingdoms.access import view_of
from kingdoms.ledger import ledger_page
from rulesets.core.visibility import SecretTag
from theater import overview
from theater.faction_actions import FACTION_ACTIONS


def show(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    faction = seat.get(Faction, key)
    sides = overview.summarize_sides(seat, LoadedDay(seat.campaign))
    if not (side := next((each for each in sides if each.faction == faction), None)):
        raise Http404
    shown = page_of(request, side.armies, overview.ROWS)
    context = {
        "side": side,
        "sides": [each.faction for each in sides],
        "faction": side.faction,
        "kingdom": view_of(seat, side.faction),
        "actions": actions.offered(FACTION_ACTIONS, faction),
        "armies": table_rows(seat, shown, catalogue_of(seat.campaign)),
        "page": shown,
        "settlements": side.faction.settlement_set.filter(retired=False).prefetch_related("reserves"),
        "stores": Store.current(seat.campaign).filter(faction=faction).select_related("campaign"),
    }
    return page(request, "theater/faction.html", context)


@gm_view
def act(request: HttpRequest, seat: Seat, key: str, name: str) -> HttpResponse:
    return actions.act(request, seat, FACTION_ACTIONS, name, Faction, key)


@require_POST
@gm_view
def pay_arrears(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    with refusals_as_messages(request):
        if owed := payroll.pay_arrears(seat=seat, faction=seat.get(Faction, key)):
            messages.warning(
                request, _("The treasury ran out before these: %(armies)s.") % {"armies": ", ".join(map(str, owed))}
            )
    return redirect(seat.campaign)


def ledger(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    faction = seat.get(Faction, key)
    shown, rows = ledger_page(faction, request.GET.get("page"))
    return page(
        request,
        "theater/ledger.html",
        {"faction": faction, "kingdom": view_of(seat, faction), "page": shown, "rows": rows},
    )


@member_view
def own_side(request: HttpRequest, seat: Seat) -> HttpResponse:
    """Lead to the page of the viewer's kingdom, or else of the first side that they may see."""
    ours = seat.fog.sides_of(seat.member) if seat.member and not seat.is_gm else set()
    seen = [each for each in Faction.current(seat.campaign) if seat.viewer.sees(SecretTag(each.key, fog.PAGE))]
    if first := min(
        seen, key=lambda each: (each.key not in ours, not each.is_built, not each.is_kingdom), default=None
    ):
        return redirect(first.page_url)
    return page(request, "theater/no_side.html")
