from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.text import slugify

from battles.engine import files
from battles.forms.upload import FileForm, UploadForm
from battles.games.registry import game_of
from battles.models import Battle
from campaigns.access import Seat, gm_view
from campaigns.history import chronicle
from campaigns.web.forms import refusals_on, unpacked
from campaigns.web.pages import attachment, page, refusals_as_messages


@gm_view
def download(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    battle = seat.get(Battle, key)
    with refusals_as_messages(request):
        written = files.write(
            battle, game_of(battle).start_of(battle) if battle.status == Battle.Status.DRAFT else None
        )
        return attachment(written, f"{slugify(battle.name) or 'battle'}.json", "application/json")
    return redirect(battle)


@gm_view
def choose_file(request: HttpRequest, seat: Seat) -> HttpResponse:
    if "source" in request.POST:
        return _confirm(request, seat)
    form = FileForm(request.POST, request.FILES) if request.method == "POST" else FileForm()
    if form.is_valid():
        with refusals_on(form):
            file = form.cleaned_data["file"]
            return page(
                request, "battles/upload.html", {"form": UploadForm(None, seat.campaign, file.read(), file.name)}
            )
    return page(
        request,
        "battles/choose_file.html",
        {"form": form},
        HTTPStatus.UNPROCESSABLE_ENTITY if form.errors else HTTPStatus.OK,
    )


def _confirm(request: HttpRequest, seat: Seat) -> HttpResponse:
    with refusals_as_messages(request), chronicle.locked(seat.campaign):
        form = UploadForm(request.POST, seat.campaign, unpacked(request.POST.get("source", "")))
        if form.is_valid():
            key = form.cleaned_data["new_key"]
            with refusals_on(form):
                existing = Battle.within(seat.campaign).filter(key=key).first()
                return redirect(existing or form.file.set_up(seat=seat, choices=form.choices, key=key))
        return page(request, "battles/upload.html", {"form": form}, HTTPStatus.UNPROCESSABLE_ENTITY)
    return redirect("battle-upload", seat.campaign.key)
