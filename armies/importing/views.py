from http import HTTPStatus

from django.contrib import messages
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from armies.importing import rereading
from armies.importing import services as importing
from armies.importing.forms import PreviewForm, SourceForm
from armies.views import needs_faction
from campaigns.access import Seat, gm_view
from campaigns.i18n import translate
from campaigns.names import natural
from campaigns.web.forms import refusals_on, unpacked
from campaigns.web.pages import page, refusals_as_messages
from commanders.models import Commander
from rulesets.core.text import Refusal
from rulesets.kingdom.army.validation import rank_warnings

MOST_WARNINGS = 10


def _preview(request: HttpRequest, form: PreviewForm) -> HttpResponse:
    form.run_trials()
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


def _warn_of_ranks(request: HttpRequest, form: PreviewForm) -> None:
    """Warn of ranks that were typed in the preview, or that meet a level which the source left out."""
    names = {natural(each.stated["commander"]) for each in form.chosen if "ranks" in each.stated}
    overranked = Commander.current(form.campaign).filter(ranks__gt=F("level"))
    for commander in [each for each in overranked if natural(each.name) in names][:MOST_WARNINGS]:
        for warning in rank_warnings(commander.ranks, commander.level):
            messages.warning(request, translate(Refusal(warning).within(commander.name).reason))


@require_POST
@gm_view
def confirm(request: HttpRequest, seat: Seat) -> HttpResponse:
    with refusals_as_messages(request):
        source = unpacked(request.POST.get("source", "")), request.POST.get("file_name", "")
        form = PreviewForm(request.POST, seat.campaign, *source, _mapping(request, "mapped-"))
        wanted = _mapping(request, "column-")
        if "again" in request.POST or any(
            wanted.get(each.key, each.field) != each.field for each in form.reading.columns
        ):
            reread = PreviewForm(None, seat.campaign, *source, wanted)
            rereading.carry_corrections(form, reread)
            if "again" in request.POST or rereading.needs_review(form, reread):
                return _preview(request, reread)
            form = PreviewForm(rereading.as_posted(reread), seat.campaign, *source, wanted)
        if form.is_valid():
            try:
                importing.import_armies(seat=seat, **form.as_arguments())
            except importing.Rejected as rejected:
                form.reject(rejected)
            else:
                messages.success(
                    request,
                    _("Armies imported: %(number)s. The chronicle can undo that.") % {"number": len(form.chosen)},
                )
                _warn_of_ranks(request, form)
                return redirect("armies" if form.chosen else "overview", seat.campaign.key)
        return _preview(request, form)
    return redirect("import", seat.campaign.key)
