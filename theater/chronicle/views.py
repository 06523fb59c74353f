from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaigns.access import Seat, gm_view
from campaigns.history import chronicle
from campaigns.history.undo import undo
from campaigns.i18n import stored_name
from campaigns.models import ChronicleEntry
from campaigns.web import actions
from campaigns.web.listing import matching, page_of
from campaigns.web.pages import local_address, page, refusals_as_messages
from theater.chronicle.actions import ENTRY_ACTIONS
from theater.chronicle.formatting import EntryFormatter
from theater.chronicle.forms import ChronicleFilter

ENTRIES_A_PAGE = 25
DIFFERENCES_LISTED = 7
DAYS_A_PAGE = 28


def _mentioning(found: QuerySet[ChronicleEntry], search: str) -> QuerySet[ChronicleEntry]:
    if not search:
        return found
    rows = matching(found.values_list("pk", "subject", "reason"), search, lambda row: f"{stored_name(row[1])} {row[2]}")
    return found.filter(pk__in=[row[0] for row in rows])


def entries(request: HttpRequest, seat: Seat) -> HttpResponse:
    chosen = ChronicleFilter(request.GET, seat.campaign)
    found = ChronicleEntry.within(seat.campaign).select_related("actor", "corrects").prefetch_related("corrections")
    if army := chosen.chosen("army"):
        found = found.filter(mentions__contains=f" {army} ")
    if kind := chosen.chosen("kind"):
        found = found.filter(deed__in=chronicle.change_types_of(kind))
    shown = page_of(request, _mentioning(found, request.GET.get("q", "")), ENTRIES_A_PAGE)
    formatter = EntryFormatter(seat, army)
    formatted = formatter.format_all(list(shown), DIFFERENCES_LISTED)
    context = {"filter": chosen, "about": army, "page": shown, "entries": formatted}
    return page(request, "theater/chronicle.html", context)


def show(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    entry = get_object_or_404(ChronicleEntry.within(seat.campaign), key=key)
    formatter = EntryFormatter(seat, request.GET.get("army", ""))
    passages = page_of(request, entry.passages.all(), DAYS_A_PAGE)
    return page(
        request,
        "theater/entry.html",
        {"each": formatter.format_all([entry])[0], "page": passages, "days": formatter.days(passages)},
    )


@gm_view
def act(request: HttpRequest, seat: Seat, key: str, name: str) -> HttpResponse:
    return actions.act(request, seat, ENTRY_ACTIONS, name, ChronicleEntry, key)


@require_POST
@gm_view
def undo_entry(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    undoable = [slug for slug, change_type in chronicle.CHANGE_TYPES.items() if change_type.undoable]
    entry = get_object_or_404(ChronicleEntry.within(seat.campaign), key=key, deed__in=undoable)
    with refusals_as_messages(request):
        undo(seat=seat, entry=entry)
        messages.success(request, _("Undone."))
        if then := local_address(request.GET.get("then", "")):
            return redirect(then)
    return redirect("map" if "to-map" in request.GET else "chronicle", seat.campaign.key)
