"""What players and the table's display read. Everything here has been through the reader's filter."""

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse

from armies.models import FIGHTERS, Army
from battles import company
from battles.games import game_of
from battles.models import Battle
from battles.screen import Screen
from campaigns import fog
from campaigns.access import Seat, display_view, member_view
from campaigns.models import Faction
from campaigns.pages import page
from rulesets.secrets import Mark
from theater import history
from theater.errands import errands
from theater.ledger import for_player, ledger_page
from theater.sheets import Sheets

EPISODES_ON_A_SHEET, EPISODES_A_PAGE = 5, 15


def overview(request: HttpRequest, seat: Seat) -> HttpResponse:
    sheets, battles = Sheets(seat), company.battles_seen(seat)
    context = {
        "errands": list(errands(seat)),
        "battles": [each for place, each in enumerate(battles) if not place or each.status != Battle.Status.SETTLED],
        "sheets": sheets.of_armies(army for army in sheets.seen if army.key in seat.reader.own),
        "fighters": [
            each for model in FIGHTERS.values() for each in model.roster(seat.campaign).filter(key__in=seat.reader.own)
        ],
        "sides": sheets.shared_sides(),
    }
    return page(request, "players/overview.html", context)


def roster(request: HttpRequest, seat: Seat) -> HttpResponse:
    return page(request, "players/roster.html", {"sheets": Sheets(seat).of_armies()})


def army(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    seat.require_sight(Mark(key))
    found = seat.get(Army, key)
    entries = history.entries_about(seat, [found])[:EPISODES_ON_A_SHEET] if seat.reader.knows(key) else []
    context = {"army": Sheets(seat).of_army(found), "episodes": history.episodes(seat, list(entries), [found])}
    return page(request, "players/army.html", context)


@member_view
def print_sheets(request: HttpRequest, seat: Seat) -> HttpResponse:
    sheets, wanted = Sheets(seat), request.GET.getlist("army")
    chosen = (
        [each for each in sheets.seen if each.key in wanted]
        if wanted
        else [each for each in sheets.known if each.is_standing]
    )
    return page(request, "players/print.html", {"sheets": sheets.of_armies(chosen), "cards": "cards" in request.GET})


def commanders(request: HttpRequest, seat: Seat) -> HttpResponse:
    return page(request, "players/commanders.html", {"commanders": Sheets(seat).commanders()})


def commander(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    found = [each for each in Sheets(seat).commanders() if each.key == key]
    if not found:
        raise Http404
    return page(request, "players/commanders.html", {"commanders": found})


def faction(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    seat.require_sight(Mark(key, fog.PAGE))
    sheets, found = Sheets(seat), seat.get(Faction, key)
    armies = sheets.of_armies(each for each in sheets.seen if each.faction == found and each.is_standing)
    return page(request, "players/faction.html", {"realm": sheets.of_faction(found), "sheets": armies})


def ledger(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    seat.require_sight(Mark(key, fog.LEDGER))
    found, known = seat.get(Faction, key), {army.name for army in Sheets(seat).known}
    shown, rows = ledger_page(found, request.GET.get("page"))
    context = {"faction": found, "page": shown, "rows": [for_player(row, known) for row in rows]}
    return page(request, "theater/ledger.html", context)


def chronicle(request: HttpRequest, seat: Seat) -> HttpResponse:
    known = Sheets(seat).known
    armies = [each for each in known if each.key == request.GET.get("army")] or known
    shown = Paginator(history.entries_about(seat, armies), EPISODES_A_PAGE).get_page(request.GET.get("page"))
    return page(
        request, "players/chronicle.html", {"page": shown, "episodes": history.episodes(seat, list(shown), armies)}
    )


@display_view
def display(request: HttpRequest, seat: Seat) -> HttpResponse:
    """The battle that moved last, or the armies if none is under way."""
    battle = max(company.battles_seen(seat, unsettled=True), key=lambda each: each.moved_at, default=None)
    if screen := battle and Screen.latest(seat, battle.key):
        return page(request, "players/display.html", game_of(screen.battle).board(screen))
    return page(
        request, "players/display.html", {"sheets": [each for each in Sheets(seat).of_armies() if each.is_standing]}
    )
