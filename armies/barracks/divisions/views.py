"""Orders of battle, with their nations, their tables and their rosters."""

from collections import defaultdict
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from armies.barracks.divisions import orders_of_battle
from armies.barracks.divisions.forms import DivisionTablesForm, NationForm
from armies.barracks.views import page_of_fighters
from armies.downloads import spreadsheet
from armies.models import DivisionTables, General, Nation, nations_of, numbers_of
from campaigns.access import Seat, gm_view, member_view
from campaigns.models import Faction
from campaigns.web.pages import edit, page, remove
from rulesets.divisions.tables import KINDS, NATIONS


@member_view
def show(request: HttpRequest, seat: Seat) -> HttpResponse:
    numbers = numbers_of(seat.campaign)
    nations = nations_of(seat.campaign, numbers)
    sides: dict[Faction, dict[str, list[Any]]] = defaultdict(lambda: defaultdict(list))
    shown = page_of_fighters(request, seat, ("generals", "divisions"))
    for each in shown:
        if isinstance(each, General):
            division_is_known = each.rides_with and seat.viewer.knows(each.rides_with.key)
            sides[each.faction]["generals"].append((each, each.rides_with if division_is_known else None))
        else:
            sides[each.faction]["divisions"].append(
                (each, (nations[each.nation].name, each.in_rules.condition(numbers)))
            )
    context = {"sides": dict(sides), "page": shown, "nations": nations, "stock": NATIONS, "kinds": KINDS}
    return page(request, "armies/divisions/orders_of_battle.html", context)


@gm_view
def edit_tables(request: HttpRequest, seat: Seat) -> HttpResponse:
    return edit(request, seat, DivisionTablesForm, DivisionTables.of(seat.campaign), "armies/barracks/tables.html")


@gm_view
def edit_nation(request: HttpRequest, seat: Seat, key: str = "") -> HttpResponse:
    nation = seat.get(Nation, key) if key else Nation(campaign=seat.campaign)
    return edit(request, seat, NationForm, nation, "armies/divisions/nation.html")


@require_POST
@gm_view
def remove_nation(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    back = reverse("divisions", args=[seat.campaign.key])
    return remove(request, seat, seat.get(Nation, key, even_retired=True), then=back, otherwise=back)


@gm_view
def export(request: HttpRequest, seat: Seat, kind: str) -> HttpResponse:
    return spreadsheet(orders_of_battle.rows(seat.campaign), f"{seat.campaign.name} " + _("Divisions"), kind)
