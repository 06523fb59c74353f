import gzip
import io
from http import HTTPStatus

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.text import slugify
from django.utils.translation import gettext_lazy as _

from campaigns.access import Seat, gm_view
from campaigns.web.forms import UploadField, refusals_on
from campaigns.web.pages import attachment, page
from rulesets.core import limits
from theater.backup.restoring import restore
from theater.backup.writing import write, write_to
from theater.views.home import require_full_account


class RestoreForm(forms.Form):
    file = UploadField(limits.BACKUP_BYTES, label=_("Backup file"))


@gm_view
def download(request: HttpRequest, seat: Seat) -> HttpResponse:
    name = f"{slugify(seat.campaign.name) or 'campaign'}-{timezone.now():%Y-%m-%d}.json"
    if "gzip" not in request.headers.get("Accept-Encoding", ""):
        return attachment(write(seat.campaign), name, "application/json")
    # Compressed as it is written, a long campaign is never whole in memory, and needs no room on the disk.
    with gzip.GzipFile(fileobj=(compressed := io.BytesIO()), mode="wb", compresslevel=3) as file:
        write_to(file, seat.campaign)
    response = attachment(compressed.getvalue(), name, "application/json")
    response["Content-Encoding"] = "gzip"
    return response


def upload(request: HttpRequest) -> HttpResponse:
    user = require_full_account(request)
    form = RestoreForm(request.POST, request.FILES) if request.method == "POST" else RestoreForm()
    if form.is_valid():
        with refusals_on(form):
            campaign = restore(user=user, content=form.cleaned_data["file"].read())
            messages.success(
                request,
                _("It is restored as a new campaign. Its players have new links, and its schedule is off."),
            )
            return redirect(campaign)
    return page(
        request,
        "campaigns/restore.html",
        {"form": form},
        HTTPStatus.UNPROCESSABLE_ENTITY if form.errors else HTTPStatus.OK,
    )
