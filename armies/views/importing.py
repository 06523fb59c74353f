from http import HTTPStatus

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from armies import enlisting
from armies.forms.importing import PreviewForm, SourceForm
from armies.views.armies import needs_faction
from campaigns.access import Seat, gm_view
from campaigns.forms import refusals_on, unpacked
from campaigns.pages import page, refusals_as_messages


def _preview(request: HttpRequest, form: PreviewForm) -> HttpResponse:
    status = HTTPStatus.UNPROCESSABLE_ENTITY if form.is_bound else HTTPStatus.OK
    return page(request, "armies/import_preview.html", {"form": form}, status)


@gm_view
def choose_source(request: HttpRequest, seat: Seat) -> HttpResponse:
    if first := needs_faction(request, seat):
        return first
    if "blank" in request.GET:
        return _preview(request, PreviewForm(None, seat.campaign, b"", "", {}))
    form = SourceForm(request.POST, request.FILES) if request.method == "POST" else SourceForm()
    if form.is_valid():
        with refusals_on(form):
            return _preview(request, PreviewForm(None, seat.campaign, *form.source, {}))
    return page(
        request, "armies/import.html", {"form": form}, HTTPStatus.UNPROCESSABLE_ENTITY if form.errors else HTTPStatus.OK
    )


def _mapping(request: HttpRequest, prefix: str) -> dict[str, str]:
    return {name.removeprefix(prefix): str(value) for name, value in request.POST.items() if name.startswith(prefix)}


@require_POST
@gm_view
def confirm(request: HttpRequest, seat: Seat) -> HttpResponse:
    with refusals_as_messages(request):
        source = unpacked(request.POST.get("source", "")), request.POST.get("file_name", "")
        form, wanted = (
            PreviewForm(request.POST, seat.campaign, *source, _mapping(request, "mapped-")),
            _mapping(request, "column-"),
        )
        # What is saved is what was shown, so a column that was mapped anew is shown first.
        if "again" in request.POST or any(
            wanted.get(each.key, each.field) != each.field for each in form.reading.columns
        ):
            return _preview(request, PreviewForm(None, seat.campaign, *source, wanted))
        if form.is_valid():
            try:
                enlisting.enlist(seat=seat, **form.as_arguments())
            except enlisting.Rejected as rejected:
                form.reject(rejected)
            else:
                messages.success(
                    request,
                    _("Armies imported: %(number)s. The chronicle can undo that.") % {"number": len(form.chosen)},
                )
                return redirect("armies" if form.chosen else "overview", seat.campaign.key)
        return _preview(request, form)
    return redirect("import", seat.campaign.key)
