"""What players and the table's display read. Everything here has been through the viewer's filter."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from armies.barracks.registry import kinds_in
from armies.models import Army
from battles.engine import participants
from battles.games.registry import game_of
from battles.screen.screen import Screen
from campaigns import fog
from campaigns.access import Seat, as_key, display_view, member_view
from campaigns.models import Faction
from campaigns.web.listing import A_PAGE, page_of, searched
from campaigns.web.pages import page
from kingdoms.access import KingdomView, view_of
from kingdoms.captives.listing import captives
from kingdoms.ledger import ledger_page
from kingdoms.models import Kingdom
from kingdoms.plan.choices import open_choices
from kingdoms.sheet import figures
from kingdoms.sieges.page import sieges_seen
from rulesets.core.visibility import SecretTag
from theater.map import interruptions
from theater.players import history
from theater.players.pending_actions import pending_actions
from theater.players.sheets import SHEETS_A_PAGE, Sheets

ENTRIES_ON_A_SHEET = 5
ENTRIES_A_PAGE = 15


def overview(request: HttpRequest, seat: Seat) -> HttpResponse:
    sheets = Sheets(seat)
    unsettled = participants.unsettled_battles(seat)
    armies = list(sheets.own_armies())
    commanders = list(sheets.own_commanders())
    others = seat.viewer.own - {army.key for army in armies}
    kinds = kinds_in(seat.campaign).values() if others else ()
    fighters = [each for kind in kinds for each in kind.model.roster(seat.campaign).filter(key__in=others)]
    context: dict[str, Any] = {
        "pending_actions": list(pending_actions(seat)),
        "interruptions": interruptions.notices(seat),
        "battles": unsettled or participants.battles_seen(seat)[:1],
        "sheets": sheets.of_armies(armies),
        "commanders": list(map(sheets.of_commander, commanders)),
        "choices": list(open_choices(seat, armies, commanders)),
        "kingdoms": [
            (view, figures.summary(view))
            for view in (KingdomView(seat, each) for each in Kingdom.of(seat.campaign))
            if view.may_plan
        ],
        "sieges": sieges_seen(seat),
        "captives": [each for each in captives(seat) if each.actions],
        "fighters": [(each, sheets.in_battle(each)) for each in fighters],
    }
    ruled = {view.key for view, _figures in context["kingdoms"]}
    context["sides"] = [side for side in sheets.shared_sides() if side.key not in ruled]
    return page(request, "players/overview.html", context)


def roster(request: HttpRequest, seat: Seat) -> HttpResponse:
    sheets = Sheets(seat)
    shown = sheets.searched(request, sheets.seen)
    return page(request, "players/roster.html", {"sheets": sheets.of_armies(shown), "page": shown})


def _history(
    seat: Seat, followed: history.Followed, size: int, number: str | None, *, with_sides: bool = False
) -> tuple[Any, list[history.PlayerEntry]]:
    shown = Paginator(history.entries_about(seat, followed, with_sides=with_sides), size).get_page(number)
    return shown, history.format_abridged(seat, list(shown), followed)


def army(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    seat.require_visible(SecretTag(key))
    found = get_object_or_404(Army.roster(seat.campaign), key=key)
    entries = _history(seat, {key: found.name}, ENTRIES_ON_A_SHEET, None)[1] if seat.viewer.knows(key) else []
    return page(request, "players/army.html", {"army": Sheets(seat).of_army(found), "entries": entries, "about": key})


@member_view
def print_sheets(request: HttpRequest, seat: Seat) -> HttpResponse:
    sheets = Sheets(seat)
    wanted = list(map(as_key, request.GET.getlist("army")))
    chosen = sheets.seen.filter(key__in=wanted) if wanted else sheets.known.filter(status__in=Army.STANDING)
    shown = sheets.searched(request, chosen)
    context = {"sheets": sheets.of_armies(shown), "page": shown, "cards": "cards" in request.GET}
    return page(request, "players/print.html", context)


def commanders(request: HttpRequest, seat: Seat) -> HttpResponse:
    sheets = Sheets(seat)
    shown = searched(request, sheets.commanders(), size=SHEETS_A_PAGE)
    return page(
        request, "players/commanders.html", {"commanders": list(map(sheets.of_commander, shown)), "page": shown}
    )


def commander(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    sheets = Sheets(seat)
    found = get_object_or_404(sheets.commanders(), key=key)
    return page(request, "players/commanders.html", {"commanders": [sheets.of_commander(found)]})


def faction(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    seat.require_visible(SecretTag(key, fog.PAGE))
    sheets = Sheets(seat)
    found = seat.get(Faction, key)
    shown = page_of(request, sheets.seen.filter(faction=found, status__in=Army.STANDING), SHEETS_A_PAGE)
    return page(
        request,
        "players/faction.html",
        {
            "realm": sheets.of_faction(found),
            "kingdom": view_of(seat, found),
            "sheets": sheets.of_armies(shown),
            "page": shown,
        },
    )


def ledger(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    seat.require_visible(SecretTag(key, fog.LEDGER))
    found = seat.get(Faction, key)
    shown, rows = ledger_page(found, request.GET.get("page"))
    context = {
        "faction": found,
        "kingdom": view_of(seat, found),
        "page": shown,
        "rows": Sheets(seat).ledger_rows(found, rows),
    }
    return page(request, "theater/ledger.html", context)


def _followed(request: HttpRequest, seat: Seat) -> history.Followed:
    sheets = Sheets(seat)
    armies = sheets.known_names
    asked = request.GET.get("army", "")
    if asked in armies:
        return {asked: armies[asked]}
    return armies | dict(sheets.own_commanders().values_list("key", "name"))


def chronicle(request: HttpRequest, seat: Seat) -> HttpResponse:
    shown, entries = _history(
        seat,
        _followed(request, seat),
        ENTRIES_A_PAGE,
        request.GET.get("page"),
        with_sides=not request.GET.get("army"),
    )
    context = {"page": shown, "entries": entries, "about": request.GET.get("army")}
    return page(request, "players/chronicle.html", context)


def chronicle_entry(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    followed = _followed(request, seat)
    entry = get_object_or_404(history.entries_about(seat, followed, with_sides=True), key=key)
    shown = page_of(request, history.passages_of(entry), history.DAYS_SHOWN)
    context = {
        "entries": [history.format_entry(seat, entry, followed)],
        "days": history.days(history.formatter_for(seat, followed), list(shown), followed),
        "page": shown,
    }
    return page(request, "players/entry.html", context)


@display_view
def display(request: HttpRequest, seat: Seat) -> HttpResponse:
    """Show the battle that moved last, or the armies if no battle is under way."""
    battle = max(participants.unsettled_battles(seat), key=lambda each: each.moved_at, default=None)
    if screen := battle and Screen.latest(seat, battle.key):
        return page(request, "players/display.html", game_of(screen.battle).board(screen))
    sheets = Sheets(seat)
    return page(
        request,
        "players/display.html",
        {"sheets": sheets.of_armies(sheets.seen.filter(status__in=Army.STANDING)[:A_PAGE])},
    )
