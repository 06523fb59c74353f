"""Uploading an order of battle. It is here because its hexes are checked against the map."""

from http import HTTPStatus
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from armies.barracks.divisions import orders_of_battle
from armies.barracks.divisions.forms import RosterForm
from armies.formats.orders_of_battle import read
from armies.models import Nation, nations_of, numbers_of
from campaigns.access import Seat, gm_view
from campaigns.web.forms import packed, refusals_on
from campaigns.web.pages import page
from theater.models import Map


@gm_view
def upload(request: HttpRequest, seat: Seat) -> HttpResponse:
    form = RosterForm(request.POST, request.FILES) if request.method == "POST" else RosterForm()
    nations = {key: each.name for key, each in nations_of(seat.campaign, numbers_of(seat.campaign)).items()}
    context: dict[str, Any] = {"form": form, "nations": nations}
    if form.is_valid():
        with refusals_on(form):
            roster = read(form.content, Nation.current(seat.campaign).values_list("key", "name"))
            trial = form.is_new
            found = Map.of(seat.campaign)
            imported = orders_of_battle.import_roster(
                seat=seat, roster=roster, hex_map=found.hex_map if found else None, trial=trial
            )
            is_valid = not any(line.faults for line in roster.lines)
            if is_valid and not trial:
                messages.success(request, _("The order of battle was saved. The chronicle can undo that."))
                return redirect("divisions", seat.campaign.key)
            context |= {"roster": roster, "enrolled": imported, "source": packed(form.content) if is_valid else ""}
    is_refused = form.is_bound and not context.get("source")
    return page(
        request,
        "armies/divisions/upload.html",
        context,
        HTTPStatus.UNPROCESSABLE_ENTITY if is_refused else HTTPStatus.OK,
    )
