from http import HTTPStatus
from typing import Any

from django.db import transaction
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect

from campaigns.access import Seat, gm_view
from campaigns.history import chronicle
from campaigns.models import Faction
from campaigns.web.forms import refusals_on, unpacked
from campaigns.web.pages import edit, page
from kingdoms.access import KingdomView
from kingdoms.founding import importing, services
from kingdoms.founding.forms import FoundingForm, ImportForm, UploadForm
from kingdoms.leaders.seats import seats_of
from kingdoms.models import Kingdom
from kingdoms.sheet import figures


@gm_view
def found(request: HttpRequest, seat: Seat) -> HttpResponse:
    faction = Faction.next_in(seat.campaign, kind=Faction.Kind.KINGDOM)
    response = edit(request, seat, FoundingForm, faction, "kingdoms/founding.html", save=services.found)
    return redirect(faction.page_url) if faction.pk and "Location" in response else response


def _tried(seat: Seat, upload: importing.Upload, form: ImportForm) -> dict[str, Any]:
    """Import the kingdom, describe it, and take it all back, so that the preview shows just what would be saved."""
    with transaction.atomic():
        kingdom = KingdomView(seat, importing.take_in(seat=seat, upload=upload, **form.chosen))
        now = kingdom.state
        context = figures.summary(kingdom) | {
            "seats": [each for each in seats_of(kingdom) if each.holders],
            "towns": [figures.town_row(kingdom, now, town) for town in now.own_towns],
            "effects": list(figures.effects(now)),
            "events": list(figures.events(kingdom)),
        }
        transaction.set_rollback(True)
    return context


def _preview(request: HttpRequest, seat: Seat, content: bytes, posted: QueryDict | None) -> HttpResponse:
    upload = importing.read(seat.campaign, content)
    form = ImportForm(posted or ImportForm.suggested(seat.campaign, upload, content), seat.campaign, upload)
    context = {"form": form, "upload": upload}
    if form.is_valid():
        with refusals_on(form):
            if not posted:
                context |= _tried(seat, upload, form)
            else:
                with chronicle.locked(seat.campaign):
                    sent_before = Kingdom.of(seat.campaign, key=form.chosen["key"])
                    return redirect(*sent_before or [importing.take_in(seat=seat, upload=upload, **form.chosen)])
    status = HTTPStatus.UNPROCESSABLE_ENTITY if form.errors else HTTPStatus.OK
    return page(request, "kingdoms/import_preview.html", context, status)


@gm_view
def import_kingdom(request: HttpRequest, seat: Seat) -> HttpResponse:
    """Take a file and preview it, or save the kingdom that a preview carries."""
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    with refusals_on(form):
        if "content" in request.POST:
            return _preview(request, seat, unpacked(request.POST["content"]), request.POST)
        if form.is_valid():
            return _preview(request, seat, form.cleaned_data["file"].read(), None)
    status = HTTPStatus.UNPROCESSABLE_ENTITY if form.errors else HTTPStatus.OK
    return page(request, "kingdoms/import.html", {"form": form}, status)
