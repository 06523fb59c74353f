from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from campaigns.access import Seat, gm_view
from campaigns.i18n import translate
from campaigns.names import natural
from campaigns.web.pages import edit, page, remove
from kingdoms.models import KingdomEntry, catalogue_of
from kingdoms.rulebook.forms import EntryForm
from rulesets.kingdom_building.descriptions import describe
from rulesets.kingdom_building.entries import kind_of

CHAPTERS = {
    "building": (_("Buildings"), _("New building")),
    "improvement": (_("Improvements"), _("New improvement")),
    "event": (_("Events"), _("New event")),
}


@gm_view
def show(request: HttpRequest, seat: Seat) -> HttpResponse:
    catalogue = catalogue_of(seat.campaign)
    own = {(row.kind, row.slug): row for row in KingdomEntry.current(seat.campaign)}
    every = sorted(catalogue.entries, key=lambda each: natural(translate(each.name)))
    chapters = [
        (
            kind,
            *words,
            [(each, describe(each, catalogue), own.get((kind, each.slug))) for each in every if kind_of(each) == kind],
        )
        for kind, words in CHAPTERS.items()
    ]
    return page(request, "kingdoms/rulebook.html", {"chapters": chapters})


@gm_view
def edit_entry(request: HttpRequest, seat: Seat, kind: str) -> HttpResponse:
    """Write a new entry, or with `?slug=` edit one. Editing a stock entry makes the campaign's own copy of it."""
    slug = request.GET.get("slug")
    found = next(
        (each for each in catalogue_of(seat.campaign).entries if (kind_of(each), each.slug) == (kind, slug)), None
    )
    if kind not in CHAPTERS or (slug and not found):
        raise Http404
    row = KingdomEntry(campaign=seat.campaign, kind=kind)
    if found:
        row = KingdomEntry.current(seat.campaign).filter(kind=kind, slug=slug).first() or row
        row.entry = found
    back = reverse("kingdom-rulebook", args=[seat.campaign.key])
    return edit(
        request, seat, EntryForm, row, "kingdoms/entry_form.html", then=back, new_title=str(row) or CHAPTERS[kind][1]
    )


@require_POST
@gm_view
def remove_entry(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    back = reverse("kingdom-rulebook", args=[seat.campaign.key])
    return remove(request, seat, seat.get(KingdomEntry, key, even_retired=True), then=back, otherwise=back)
