"""The list of battles, their preparation, and their full log."""

from functools import partial
from http import HTTPStatus

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from battles.engine import log, meetings, participants, start
from battles.games.interface import Game
from battles.games.registry import GAMES, game_of, games_of
from battles.models import Battle
from battles.views.board import show_board
from campaigns.access import Seat, as_key, gm_view, member_view
from campaigns.history.chronicle import Stale
from campaigns.web.listing import page_of, searched_records
from campaigns.web.pages import edit, page, posted_version, remove
from rulesets.core.text import Refusal, Text

TURNS_A_PAGE = 50


@member_view
def battles(request: HttpRequest, seat: Seat) -> HttpResponse:
    shown = searched_records(request, participants.battles_seen(seat))
    return page(request, "battles/list.html", {"battles": shown, "page": shown})


def _games_for(battle: Battle) -> dict[str, Game]:
    """Return the games that a new battle's page offers: the campaign's, and any other that its address names."""
    offered = {battle.ruleset, *battle.campaign.rulesets}
    return {
        name: game
        for name, game in GAMES.items()
        if name in offered and (game.is_heroic or not (battle.parent or battle.mission_key))
    }


def _new_battle(request: HttpRequest, seat: Seat) -> Battle:
    battle = Battle(
        campaign=seat.campaign, ruleset=request.GET.get("ruleset", next(iter(games_of(seat.campaign) or GAMES)))
    )
    if "within" in request.GET:
        battle.parent = seat.get(Battle, request.GET["within"])
        battle.name = (_("%(battle)s: the heroes’ fight") % {"battle": battle.parent.name})[:80]
    if "mission" in request.GET:
        battle.mission_key = as_key(request.GET["mission"])[:80]
        battle.name = request.GET.get("name", "")[:80]
    if battle.ruleset not in _games_for(battle) or (battle.parent and not game_of(battle.parent).hosts_heroes_fights):
        raise Http404
    return battle


@gm_view
def edit_battle(request: HttpRequest, seat: Seat, key: str = "") -> HttpResponse:
    battle = seat.get(Battle, key) if key else _new_battle(request, seat)
    if battle.status != Battle.Status.DRAFT:
        return redirect(battle)
    return edit(
        request,
        seat,
        partial(game_of(battle).setup_form, asked=request.GET),
        battle,
        f"battles/{battle.ruleset}/setup.html",
        games=_games_for(battle).values(),
    )


def _prepared(request: HttpRequest, seat: Seat, battle: Battle, refusal: Text = "") -> HttpResponse:
    game = game_of(battle)
    context = {
        "battle": battle,
        "game": game,
        "refusal": refusal,
        "warnings": [each for each in (*game.warnings(battle), *meetings.warnings(battle)) if each != refusal],
    }
    try:
        field = battle.rules.view(game.initial_state(battle), seat.viewer)
        context |= {"field": field} | game.draw(seat, field, None, None) | game.additions(seat, battle)
    except Refusal as fault:
        context["refusal"] = fault.reason
    return page(
        request, "battles/prepared.html", context, HTTPStatus.UNPROCESSABLE_ENTITY if refusal else HTTPStatus.OK
    )


@member_view
def show(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    if seat.is_gm and not getattr(request, "htmx", False):
        battle = seat.get(Battle, key)
        if battle.status == Battle.Status.DRAFT:
            return _prepared(request, seat, battle)
    return show_board(request, seat, key)


@require_POST
@gm_view
def begin(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    battle = seat.get(Battle, key)
    try:
        start.start_battle(seat=seat, battle=battle, version=posted_version(request), start_of=game_of(battle).start_of)
    except Stale:
        pass
    except Refusal as refusal:
        return _prepared(request, seat, battle, refusal.reason)
    return redirect(battle)


@require_POST
@gm_view
def remove_battle(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    battle = seat.get(Battle, key, even_retired=True)
    return remove(
        request, seat, battle, then=reverse("battles", args=[seat.campaign.key]), otherwise=battle.get_absolute_url()
    )


@member_view
def full_log(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    battle = participants.find(seat, key)
    if battle.status == Battle.Status.DRAFT:
        return redirect(battle)
    turns = page_of(request, log.turns(battle, seat.viewer), TURNS_A_PAGE)
    state = battle.state()
    sections = log.sections(battle, state, list(turns), participants.viewer_in(battle, state, seat.viewer))
    return page(request, "battles/log.html", {"battle": battle, "page": turns, "sections": sections})
