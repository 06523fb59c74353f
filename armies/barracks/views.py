from collections.abc import Iterable
from typing import Any

from django.contrib import messages
from django.core.paginator import Page
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from armies.barracks.registry import FIGHTER_KINDS, barracks_kinds
from armies.models import Fighter
from campaigns.access import Seat, gm_view, member_view
from campaigns.models import Faction
from campaigns.names import numbered
from campaigns.web.listing import A_PAGE, names_of, searched
from campaigns.web.pages import edit, page, remove


def page_of_fighters(request: HttpRequest, seat: Seat, kinds: Iterable[str], size: int = A_PAGE) -> "Page[Any]":
    """Return the requested page of the fighters that the viewer knows in full. Only that page is loaded whole."""
    rosters = [FIGHTER_KINDS[kind].model.roster(seat.campaign) for kind in kinds]
    known = [each for roster in rosters for each in names_of(roster) if seat.viewer.knows(each.key)]
    shown: Page[Any] = searched(request, known, size, lambda each: each.name)
    keys = [each.key for each in shown]
    shown.object_list = [each for roster in rosters for each in roster.filter(key__in=keys)]
    return shown


@member_view
def show(request: HttpRequest, seat: Seat) -> HttpResponse:
    kinds = barracks_kinds(seat.campaign)
    shown = page_of_fighters(request, seat, kinds, 2 * A_PAGE)
    lists = [(kind, [each for each in shown if each.kind == name]) for name, kind in kinds.items()]
    context = {
        "halves": [half for half in (lists[: len(lists) // 2], lists[len(lists) // 2 :]) if half],
        "page": shown,
        "has_kinds": bool(kinds),
    }
    return page(request, "armies/barracks/barracks.html", context)


def _model(kind: str) -> type[Fighter]:
    if kind not in FIGHTER_KINDS:
        raise Http404
    return FIGHTER_KINDS[kind].model


def _copy(seat: Seat, fighter: Fighter) -> Fighter:
    taken = list(fighter.name_rivals().values_list("name", flat=True))
    fighter.reset_as_new()
    fighter.name = numbered(fighter.name, taken)
    return fighter


@gm_view
def edit_fighter(request: HttpRequest, seat: Seat, kind: str, key: str = "") -> HttpResponse:
    model = _model(kind)
    if not Faction.current(seat.campaign).exists():
        messages.info(request, _("Everyone here serves a kingdom or a faction. Add one first."))
        return redirect("faction-new", seat.campaign.key)
    if key:
        fighter = seat.get(model, key)
    elif "from" in request.GET:
        fighter = _copy(seat, seat.get(model, request.GET["from"]))
    else:
        fighter = model(campaign=seat.campaign)
    return edit(request, seat, FIGHTER_KINDS[kind].form, fighter, "armies/barracks/form.html")


@require_POST
@gm_view
def remove_fighter(request: HttpRequest, seat: Seat, kind: str, key: str) -> HttpResponse:
    fighter = seat.get(_model(kind), key, even_retired=True)
    back = fighter.get_absolute_url().partition("#")[0]
    return remove(request, seat, fighter, then=back, otherwise=back)
