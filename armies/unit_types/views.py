"""Unit types: the library, raising an army from one, and a campaign's own."""

from copy import copy

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from armies.bestiary.views import found_in
from armies.figures_preview import preview_page
from armies.forms import UnitTypeForm
from armies.models import UnitType
from armies.rulebook import rule_edits
from armies.stat_blocks import block_of
from campaigns.access import Seat, as_key, gm_view
from campaigns.i18n import translate
from campaigns.models import new_key
from campaigns.names import natural
from campaigns.web.listing import matching
from campaigns.web.pages import edit, page, remove
from catalogue.models import catalogue_of
from rulesets.kingdom.army.stat_block import StatBlock


def _words(row: tuple[UnitType, StatBlock]) -> str:
    unit_type, block = row
    terms = tuple(term.name for term in (*block.abilities, *block.resources, *block.tactics))
    return translate((unit_type.name, unit_type.name_fr, block.makeup, terms))


@gm_view
def library(request: HttpRequest, seat: Seat) -> HttpResponse:
    catalogue = catalogue_of(seat.campaign)
    every = UnitType.current(seat.campaign)
    own_first = sorted(every, key=lambda each: (each.campaign_id is None, natural(str(each))))
    rows = [(each, block_of(each, seat.campaign, catalogue, seat.viewer)) for each in own_first]
    side = as_key(request.GET.get("side", ""))
    context = {"rows": matching(rows, request.GET.get("q", ""), _words), "for_side": f"?side={side}" if side else ""}
    found = found_in(request, seat) if request.GET.get("q", "").strip() else {}
    return page(request, "armies/library.html", context | found)


def _own_type(request: HttpRequest, seat: Seat, key: str) -> UnitType:
    if key:
        unit_type = seat.get(UnitType, key)
        if unit_type.campaign is None:
            raise Http404
        return unit_type
    if model := request.GET.get("from"):
        unit_type = copy(seat.get(UnitType, model))
        unit_type.pk = None
        unit_type.key = new_key()
        unit_type.version = 0
        unit_type.campaign = seat.campaign
        unit_type.name = unit_type.name_fr = ""
        unit_type._state.adding = True
        return unit_type
    return UnitType(campaign=seat.campaign, cr="1")


@gm_view
def edit_type(request: HttpRequest, seat: Seat, key: str = "") -> HttpResponse:
    return edit(
        request,
        seat,
        UnitTypeForm,
        _own_type(request, seat, key),
        "armies/unit_type_form.html",
        save=rule_edits.save_homebrew,
    )


@require_POST
@gm_view
def preview_type(request: HttpRequest, seat: Seat, key: str = "") -> HttpResponse:
    return preview_page(request, UnitTypeForm, _own_type(request, seat, key), seat.campaign, seat.viewer)


@require_POST
@gm_view
def remove_type(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    unit_type = seat.get(UnitType, key, even_retired=True)
    if unit_type.campaign is None:
        raise Http404
    return remove(
        request,
        seat,
        unit_type,
        then=reverse("library", args=[seat.campaign.key]),
        otherwise=unit_type.get_absolute_url(),
    )
