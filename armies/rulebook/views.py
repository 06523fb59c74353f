"""The catalogue as a campaign plays it, and the campaign's own entries."""

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from armies.rulebook import rule_edits
from campaigns.access import Seat, gm_view
from campaigns.i18n import translate
from campaigns.names import natural
from campaigns.web.pages import edit, page, remove
from catalogue.forms import EntryForm
from catalogue.models import CatalogueEntry, catalogue_of
from rulesets.kingdom.catalogue.entries import Kind

CHAPTERS: dict[Kind, object] = {
    "tactic": _("Tactics"),
    "boon": _("Boons"),
    "resource": _("Resources"),
    "field": _("Battlefield conditions"),
    "position": _("Conditions of one army"),
    "ability": _("Special abilities"),
}


@gm_view
def rulebook(request: HttpRequest, seat: Seat) -> HttpResponse:
    catalogue = catalogue_of(seat.campaign)
    sections = [
        (title, sorted(catalogue.of_kind(kind).values(), key=lambda entry: natural(translate(entry.name))))
        for kind, title in CHAPTERS.items()
    ]
    return page(
        request, "armies/rulebook.html", {"sections": sections, "homebrew": CatalogueEntry.current(seat.campaign)}
    )


@gm_view
def edit_entry(request: HttpRequest, seat: Seat, key: str = "") -> HttpResponse:
    row = seat.get(CatalogueEntry, key) if key else CatalogueEntry(campaign=seat.campaign, kind="ability")
    return edit(request, seat, EntryForm, row, "armies/entry_form.html", save=rule_edits.save_homebrew)


@require_POST
@gm_view
def remove_entry(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    back = reverse("rulebook", args=[seat.campaign.key])
    return remove(request, seat, seat.get(CatalogueEntry, key, even_retired=True), then=back, otherwise=back)
