from collections.abc import Iterable

from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from armies.action_menu import ARMY_ACTIONS, STORE_ACTIONS, menu_of
from armies.figures_preview import preview_page
from armies.forms import ArmyForm
from armies.models import Army, Store
from armies.payroll import services as payroll
from armies.payroll.day import force_of
from armies.raising import services as raising
from armies.stat_blocks import block_of
from campaigns.access import Seat, as_key, gm_view
from campaigns.models import Faction
from campaigns.web import actions
from campaigns.web.listing import searched_records
from campaigns.web.pages import edit, local_address, page, posted_version, refusals_as_messages, remove
from catalogue.models import catalogue_of
from rulesets.core.modifiers import break_down
from rulesets.kingdom.army.stat_block import StatBlock
from rulesets.kingdom.campaign import upkeep
from rulesets.kingdom.catalogue.catalogue import Catalogue
from rulesets.kingdom.glossary import Glossary


def table_rows(seat: Seat, armies: Iterable[Army], catalogue: Catalogue) -> list[tuple[Army, StatBlock]]:
    return [(army, block_of(army, seat.campaign, catalogue, seat.viewer)) for army in armies]


def roster(request: HttpRequest, seat: Seat) -> HttpResponse:
    catalogue = catalogue_of(seat.campaign)
    standing_first = (
        Army.roster(seat.campaign)
        .alias(is_last=~Q(status__in=[*Army.STANDING, *Army.WAITING]))
        .order_by("is_last", "faction_id", "name__natural", "pk")
    )
    shown = searched_records(request, standing_first, "faction__name", "commander__name")
    rows = table_rows(seat, shown, catalogue)
    context = {
        "page": shown,
        "standing": [row for row in rows if not row[0].is_lost],
        "lost": [row for row in rows if row[0].is_lost],
    }
    return page(request, "armies/roster.html", context)


def show(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    army = get_object_or_404(Army.roster(seat.campaign), key=key)
    catalogue = catalogue_of(seat.campaign)
    bill = upkeep.bill(force_of(army, None), catalogue, seat.campaign.today.day)
    context = {
        "army": army,
        "sheet": block_of(army, seat.campaign, catalogue, seat.viewer),
        "bill": break_down(bill, Glossary(catalogue), seat.viewer),
        "training": catalogue.term("tactic", army.training) if army.training else None,
        "earned": [(tactic, catalogue.term("tactic", tactic)) for tactic in raising.earned_tactics(army)],
        "actions": menu_of(army),
    }
    return page(request, "armies/army.html", context)


@gm_view
def act(request: HttpRequest, seat: Seat, key: str, name: str) -> HttpResponse:
    return actions.act(request, seat, ARMY_ACTIONS, name, Army, key)


@gm_view
def act_on_store(request: HttpRequest, seat: Seat, key: str, name: str) -> HttpResponse:
    return actions.act(request, seat, STORE_ACTIONS, name, Store, key)


@require_POST
@gm_view
def pay_arrears(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    army = seat.get(Army, key)
    with refusals_as_messages(request):
        payroll.pay_arrears(seat=seat, faction=army.faction, only=army)
    return redirect(local_address(request.GET.get("then", "")) or army)


def with_requested_side(request: HttpRequest, seat: Seat, army: Army) -> Army:
    """Give a new army the side that the address names, if there is such a side."""
    if faction := Faction.current(seat.campaign).filter(key=as_key(request.GET.get("side", ""))).first():
        army.faction = faction
    return army


def _army(request: HttpRequest, seat: Seat, key: str) -> Army:
    return seat.get(Army, key) if key else with_requested_side(request, seat, Army(campaign=seat.campaign, cr="1"))


def needs_faction(request: HttpRequest, seat: Seat) -> HttpResponse | None:
    """Return a redirect to the form for a new side if the campaign has none, and otherwise None."""
    if Faction.current(seat.campaign).exists():
        return None
    messages.info(request, _("An army serves a kingdom or a faction. Add one first."))
    return redirect("faction-new", seat.campaign.key)


@gm_view
def edit_army(request: HttpRequest, seat: Seat, key: str = "") -> HttpResponse:
    return needs_faction(request, seat) or edit(
        request, seat, ArmyForm, _army(request, seat, key), "armies/army_form.html", save=raising.save_army
    )


@require_POST
@gm_view
def preview(request: HttpRequest, seat: Seat, key: str = "") -> HttpResponse:
    return preview_page(request, ArmyForm, _army(request, seat, key), seat.campaign, seat.viewer)


@require_POST
@gm_view
def detach(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    army = seat.get(Army, key)
    with refusals_as_messages(request):
        raising.detach(seat=seat, army=army, version=posted_version(request))
    return redirect(army)


@require_POST
@gm_view
def learn(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    army = seat.get(Army, key)
    with refusals_as_messages(request):
        raising.learn_tactic(
            seat=seat, army=army, version=posted_version(request), tactic=request.POST.get("choice", "")
        )
    return redirect(army)


@require_POST
@gm_view
def remove_army(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    army = seat.get(Army, key, even_retired=True)
    return remove(
        request, seat, army, then=reverse("armies", args=[seat.campaign.key]), otherwise=army.get_absolute_url()
    )
