from functools import partial

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaigns.access import Seat, as_key, member_view
from campaigns.web import pages
from campaigns.web.listing import matching, page_of
from theater.models import JournalEntry
from theater.story import journal
from theater.story.forms import JournalForm

ENTRIES_A_PAGE = 15


def _own(seat: Seat, key: str) -> JournalEntry:
    """Return an entry, even a removed one, if the seat may change it. One that they may not read looks missing."""
    entry = seat.get(JournalEntry, key, even_retired=True)
    if journal.may_change(seat, entry):
        return entry
    raise PermissionDenied if JournalEntry.read_by(seat.campaign, seat.viewer).filter(key=key).exists() else Http404


@member_view
def entries(request: HttpRequest, seat: Seat) -> HttpResponse:
    found = JournalEntry.read_by(seat.campaign, seat.viewer, seat.user).reverse()
    if search := request.GET.get("q"):
        rows = matching(found.values_list("key", "signature", "text"), search, lambda row: " ".join(row[1:]))
        found = found.filter(key__in=[row[0] for row in rows])
    return pages.page(request, "story/journal.html", {"page": page_of(request, found, ENTRIES_A_PAGE)})


@member_view
def show(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    entry = get_object_or_404(JournalEntry.read_by(seat.campaign, seat.viewer, seat.user), key=as_key(key))
    return pages.page(request, "story/journal.html", {"page": page_of(request, [entry])})


@member_view
def edit(request: HttpRequest, seat: Seat, key: str = "") -> HttpResponse:
    entry = _own(seat, key) if key else JournalEntry(campaign=seat.campaign)
    # Saving an entry that was removed meanwhile puts it back, so that what was typed is not lost.
    if entry.retired and request.method != "POST":
        raise Http404
    form = partial(JournalForm, seat=seat)
    then = reverse("journal", args=[seat.campaign.key])
    return pages.edit(request, seat, form, entry, "story/journal_form.html", save=journal.save, then=then)


@require_POST
@member_view
def remove(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    journal.set_removed(seat=seat, entry=_own(seat, key), is_removed=True)
    undo = reverse("journal-restore", args=[seat.campaign.key, key])
    messages.success(request, _("The entry was removed."), extra_tags=undo)
    return redirect("journal", seat.campaign.key)


@require_POST
@member_view
def restore(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    journal.set_removed(seat=seat, entry=_own(seat, key), is_removed=False)
    return redirect("journal", seat.campaign.key)
