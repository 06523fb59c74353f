"""The battle screen, and the requests that move it on. Each answers with the board as it then stands."""

from collections.abc import Callable
from functools import partial
from http import HTTPStatus
from time import time
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect, retarget

from battles.engine import aftermath, steps, undo
from battles.engine.aftermath import Amendments
from battles.games.registry import game_of
from battles.models import Battle
from battles.screen.screen import Screen
from battles.screen.turn_form import TurnForm
from campaigns.access import Seat, gm_view
from campaigns.history import chronicle
from campaigns.web.pages import page, posted_version
from rulesets.core.text import Refusal, Text

Move = Callable[..., HttpResponse | None]


def show_board(
    request: HttpRequest,
    seat: Seat,
    key: str,
    *,
    notice: Text = "",
    status: int = HTTPStatus.OK,
    posted: Any = None,
    amendments: Amendments | None = None,
    morph: bool = False,
    loaded: Battle | None = None,
) -> HttpResponse:
    """Render the battle's board. With `morph`, it is updated in place, which leaves alone whatever is being typed."""
    drawn = time()
    htmx = bool(getattr(request, "htmx", False))
    screen = Screen.latest(seat, key, posted, loaded=loaded)
    if not screen:
        address = reverse("battle", args=[seat.campaign.key, key])
        return HttpResponseClientRedirect(address) if htmx else redirect(address)
    context = game_of(screen.battle).board(screen, amendments) | {"notice": notice}
    part = f"battles/{screen.battle.ruleset}/{'board' if seat.is_gm else 'watch'}.html"
    response = page(request, part if htmx else "battles/battle.html", context | {"part": part}, status)
    response["X-Drawn"] = f"{drawn:.6f}"
    response["HX-Reswap"] = "morph" if morph else "outerHTML"
    return response if morph else retarget(response, "#board")


def move(view: Move, *, checks_own_version: bool = False) -> Callable[..., HttpResponse]:
    """Decorate a view that takes the GM's POST to a battle under way.

    A stale or repeated request changes nothing, and shows the present state.
    """

    def guarded(request: HttpRequest, seat: Seat, /, key: str, **kwargs: Any) -> HttpResponse:
        battle = seat.get(Battle, key)
        version = posted_version(request)
        try:
            if (battle.version != version and not checks_own_version) or battle.status == Battle.Status.DRAFT:
                raise chronicle.Stale
            # The cards also save themselves, and an older save must not come between these orders and their round.
            with chronicle.writing_in_parts(seat.campaign):
                response = view(request, seat, battle, version, **kwargs)
            return response or show_board(request, seat, key, loaded=battle)
        except Refusal as refusal:
            status = HTTPStatus.CONFLICT if isinstance(refusal, chronicle.Stale) else HTTPStatus.UNPROCESSABLE_ENTITY
            return show_board(request, seat, key, notice=refusal.reason, status=status)

    return require_POST(gm_view(guarded))


def _save_orders(request: HttpRequest, seat: Seat, battle: Battle, version: int) -> HttpResponse | None:
    """Save what the cards hold. If a die is bad, give the board back with the message beside it."""
    form = TurnForm(seat, battle, request.POST)
    answers = form.posted_answers()
    if any(answers.values()) or form.dice.has_changed():
        steps.draft(seat=seat, battle=battle, version=version, answers=answers, typed=form.dice.typed())
    if form.dice.errors:
        return show_board(request, seat, battle.key, posted=request.POST, status=HTTPStatus.UNPROCESSABLE_ENTITY)
    return None


@require_POST
@gm_view
def draft(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    battle = seat.get(Battle, key)
    try:
        with chronicle.writing_at(seat.campaign, battle, posted_version(request)):
            steps.require_idle(battle)
            form = TurnForm(seat, battle, request.POST)
            steps.draft(
                seat=seat,
                battle=battle,
                version=battle.version,
                answers=form.posted_answers(),
                typed=form.dice.typed(),
            )
    except Refusal:
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    return show_board(request, seat, key, morph=True)


@move
def resolve(
    request: HttpRequest, seat: Seat, battle: Battle, version: int, play_out: bool = False
) -> HttpResponse | None:
    if bad_die := _save_orders(request, seat, battle, version):
        return bad_die
    play = steps.order_play_out if play_out else steps.resolve
    play(seat=seat, battle=battle, version=version)
    return None


@move
def answer(request: HttpRequest, seat: Seat, battle: Battle, version: int) -> HttpResponse | None:
    screen = Screen(seat, battle, request.POST)
    rest = "rest" in request.POST
    if not screen.form.dice.is_valid():
        return show_board(request, seat, battle.key, posted=request.POST, status=HTTPStatus.UNPROCESSABLE_ENTITY)
    awaited = () if rest or "without" in request.POST else screen.players
    steps.answer(
        seat=seat, battle=battle, version=version, typed=screen.form.dice.by_die(), roll_the_rest=rest, awaited=awaited
    )
    return None


@partial(move, checks_own_version=True)
def undo_step(request: HttpRequest, seat: Seat, battle: Battle, version: int) -> None:
    # Pressing Undo is what makes a field that is being typed save itself, and that request may come second.
    is_amending = "amending" in request.POST and battle.version == version
    if is_amending and not _amend(request, seat, battle, version).is_valid():
        return
    undo.undo(seat=seat, battle=battle, version=version)


@move
def roll_again(request: HttpRequest, seat: Seat, battle: Battle, version: int) -> HttpResponse | None:
    if "amending" in request.POST and not (form := _amend(request, seat, battle, version)).is_valid():
        return show_board(request, seat, battle.key, amendments=form, status=HTTPStatus.UNPROCESSABLE_ENTITY)
    steps.roll_again(seat=seat, battle=battle, version=version)
    return None


@move
def retry(request: HttpRequest, seat: Seat, battle: Battle, version: int) -> None:
    steps.retry(seat=seat, battle=battle, version=version)


def _amend(request: HttpRequest, seat: Seat, battle: Battle, version: int) -> Amendments:
    """Save what has been changed in the aftermath's form, if it is valid, and return the form."""
    steps.require_idle(battle, Battle.Status.OVER)
    form = game_of(battle).aftermath_form(request.POST, battle, seat.viewer)
    if form.is_valid() and form.has_changed():
        aftermath.amend(seat=seat, battle=battle, version=version, aftermath=form.amended())
    return form


def _save_amendments(request: HttpRequest, seat: Seat, battle: Battle, version: int) -> HttpResponse | None:
    """Save the amendments. Return the board if the GM must look again: at an error, or at a new status's effects."""
    form = _amend(request, seat, battle, version)
    if not form.is_valid():
        return show_board(request, seat, battle.key, amendments=form, status=HTTPStatus.UNPROCESSABLE_ENTITY)
    return show_board(request, seat, battle.key) if form.needs_another_look else None


@require_POST
@gm_view
def amend(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    battle = seat.get(Battle, key)
    try:
        whole_board = _save_amendments(request, seat, battle, posted_version(request))
    except Refusal:
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    return whole_board or show_board(request, seat, key, morph=True)


@move
def apply_aftermath(request: HttpRequest, seat: Seat, battle: Battle, version: int) -> HttpResponse | None:
    if whole_board := _save_amendments(request, seat, battle, version):
        return whole_board
    aftermath.approve(seat=seat, battle=battle, version=version)
    return None
