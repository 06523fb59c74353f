"""The request handling that every app's thin views share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from http import HTTPStatus
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.http import content_disposition_header, url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from campaigns.access import Seat, as_key
from campaigns.history import chronicle, records
from campaigns.i18n import translate
from campaigns.models import ChronicleEntry, Versioned
from campaigns.web.forms import RecordForm, refuse
from rulesets.core.text import Refusal


def page(
    request: HttpRequest, template: str, context: dict[str, Any] | None = None, status: int = HTTPStatus.OK
) -> TemplateResponse:
    return TemplateResponse(request, template, context, status=status)


def attachment(content: str | bytes, name: str, content_type: str) -> HttpResponse:
    return HttpResponse(content, content_type, headers={"Content-Disposition": content_disposition_header(True, name)})


def local_address(typed: str) -> str:
    """Return the address if it is a path on this site, and else an empty string."""
    return typed if typed.startswith("/") and url_has_allowed_host_and_scheme(typed, allowed_hosts=None) else ""


def posted_version(request: HttpRequest) -> int:
    """Return the version that the form was drawn from, or -1, which is always stale, if it sent none."""
    version = request.POST.get("seen_version", "")
    return int(version) if version.isascii() and version.isdigit() and len(version) < 10 else -1


@contextmanager
def refusals_as_messages(request: HttpRequest) -> Iterator[None]:
    """Catch a Refusal, and show it as an error message on the next page."""
    try:
        yield
    except Refusal as refusal:
        messages.error(request, translate(refusal.reason))


def edit(
    request: HttpRequest,
    seat: Seat,
    form_class: Callable[..., RecordForm[Any]],
    record: Any,
    template: str,
    *,
    save: Callable[..., None] = records.save,
    **context: Any,
) -> HttpResponse:
    """Show a record's form, or save it and go to the record's page, or to `then`."""
    title = str(record) if record.pk else ""
    if request.method != "POST":
        try:
            record.require_editable()
        except Refusal as refusal:
            messages.error(request, translate(refusal.reason))
            return redirect(record)
        return page(request, template, {"form": form_class(instance=record), "title": title, **context})
    form = form_class(request.POST.copy(), instance=record)
    status = HTTPStatus.UNPROCESSABLE_ENTITY
    try:
        with chronicle.locked(seat.campaign):
            new_key = as_key(request.POST.get("new_key", ""))
            if not record.pk and (existing := type(record).within(seat.campaign).filter(key=new_key).first()):
                messages.info(request, _("This form had already been saved, so nothing was done."))
                return redirect(existing)
            if form.is_valid():
                save(seat=seat, record=form.instance, version=form.version, **form.extras())
                return redirect(context.get("then") or form.instance)
    except chronicle.Stale:
        status = HTTPStatus.CONFLICT
        form.data["seen_version"] = type(record).objects.get(pk=record.pk).version  # type: ignore[index]
        form.add_error(
            None,
            _("This was changed elsewhere meanwhile. What you typed is below: saving it replaces that change."),
        )
    except Refusal as refusal:
        refuse(form, refusal)
    return page(request, template, {"form": form, "title": title, **context}, status)


def offer_undo(request: HttpRequest, entry: ChronicleEntry, words: str, *, then: str) -> None:
    """Report a change on the next page, with a button that undoes it and goes to `then`."""
    undo = reverse("chronicle-undo", args=[entry.campaign.key, entry.key], query={"then": then})
    messages.success(request, words, extra_tags=undo)


def report(request: HttpRequest, seat: Seat, entry: ChronicleEntry, *, then: str) -> None:
    """Show an entry's headline on the next page. The GM can undo it from there."""
    words = translate(chronicle.headline(entry))
    if seat.is_gm:
        offer_undo(request, entry, words, then=then)
    else:
        messages.success(request, words)


def remove(request: HttpRequest, seat: Seat, record: Versioned, *, then: str, otherwise: str) -> HttpResponse:
    """Remove the record and go to `then`, with a button to undo it. If that is refused, go to `otherwise`."""
    with refusals_as_messages(request), chronicle.locked(seat.campaign):
        record.refresh_from_db()
        if record.retired:
            messages.info(request, _("%(name)s had already been removed.") % {"name": record})
        else:
            entry = records.retire(seat=seat, record=record, version=posted_version(request))
            offer_undo(request, entry, _("%(name)s was removed.") % {"name": record}, then=otherwise)
        return redirect(then)
    return redirect(otherwise)
