"""A player's orders and dice, and the GM's reminder to send them."""

from collections.abc import Callable
from functools import partial
from http import HTTPStatus

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from battles.engine import orders
from battles.screen.screen import Screen
from battles.views.board import show_board
from campaigns.access import Seat, gm_view, member_view
from campaigns.web import addresses
from campaigns.web.pages import page, posted_version
from rulesets.core.text import Refusal


def _screen(request: HttpRequest, seat: Seat, key: str) -> Screen:
    screen = Screen.latest(seat, key, request.POST or None)
    if not screen:
        raise Http404
    return screen


def _answered(request: HttpRequest, seat: Seat, key: str, move: Callable[[], None]) -> HttpResponse:
    try:
        move()
    except Refusal as refusal:
        status = HTTPStatus.CONFLICT if isinstance(refusal, orders.TooLate) else HTTPStatus.UNPROCESSABLE_ENTITY
        return show_board(request, seat, key, notice=refusal.reason, status=status, morph=True)
    return show_board(request, seat, key, morph=True)


@require_POST
@member_view
def give_orders(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    screen = _screen(request, seat, key)
    posted = request.POST
    answers = screen.form.posted_answers()
    turn = posted.get("turn", "")
    version = posted_version(request)
    changes = {force: answers.get(force, {}) for force in posted.getlist("force")}
    give = partial(orders.give, seat=seat, battle=screen.battle, turn=turn, version=version, changes=changes)
    return _answered(request, seat, key, lambda: give(ready="ready" in posted))


@require_POST
@member_view
def give_dice(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    screen = _screen(request, seat, key)
    if screen.form.dice.errors:
        return show_board(request, seat, key, posted=request.POST, status=HTTPStatus.UNPROCESSABLE_ENTITY, morph=True)
    return _answered(
        request, seat, key, lambda: orders.roll(seat=seat, battle=screen.battle, dice=screen.form.dice.typed())
    )


@gm_view
def reminder(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    screen = _screen(request, seat, key)
    context = {"screen": screen, "battle": screen.battle, "origin": addresses.origin(request)}
    return page(request, "battles/tools/reminder.html", context)
