"""The dialogs of the battle screen."""

from http import HTTPStatus

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from battles.engine import steps
from battles.forms.asks import AsksForm
from battles.games.registry import game_of
from battles.models import Battle
from battles.views.board import show_board
from campaigns.access import Seat, gm_view
from campaigns.history.chronicle import Stale
from campaigns.web.forms import refuse
from campaigns.web.pages import page, posted_version
from rulesets.core.text import Refusal


@gm_view
def tool(request: HttpRequest, seat: Seat, key: str, name: str) -> HttpResponse:
    battle = seat.get(Battle, key)
    posted = request.method == "POST"
    tools = game_of(battle).tools
    if name not in tools:
        raise Http404
    if battle.status != Battle.Status.FIGHTING:
        return show_board(request, seat, key, notice=Stale().reason, status=HTTPStatus.CONFLICT)
    form = tools[name](request.POST if posted else None, seat, battle, request.GET.get("for", ""))
    status = HTTPStatus.UNPROCESSABLE_ENTITY if posted else HTTPStatus.OK
    if posted and posted_version(request) != battle.version:
        status = HTTPStatus.CONFLICT
        form.add_error(
            None, _("The battle has moved on since this was opened, so nothing was done. Check it, and apply it again.")
        )
    if form.is_valid():
        try:
            form.apply(posted_version(request))
            return show_board(request, seat, key)
        except Refusal as refusal:
            refuse(form, refusal)
    context = {"battle": battle, "form": form, "title": form.title, "button": form.button}
    return page(request, form.layout, context, status)


@gm_view
def asks(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    battle = seat.get(Battle, key)
    if battle.status == Battle.Status.DRAFT:
        return show_board(request, seat, key)
    form = AsksForm(request.POST if request.method == "POST" else None, battle, battle.rules.forces(battle.state()))
    if form.is_valid():
        steps.set_asks(seat=seat, battle=battle, asks=form.asks())
        return show_board(request, seat, key)
    return page(
        request,
        "battles/tools/asks.html",
        {"battle": battle, "form": form, "title": _("Which dice do you roll yourselves?"), "button": _("Save")},
    )
