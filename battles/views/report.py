from django.http import Http404, HttpRequest, HttpResponse
from django.utils.text import slugify

from battles.engine import participants
from battles.engine.report import BattleReport, as_text, report
from battles.games.registry import game_of
from battles.models import Battle
from campaigns.access import Seat, member_view
from campaigns.web.markup import MARKUPS
from campaigns.web.pages import attachment, page

FORMATS = ("markdown", "bbcode")


def _load_report(request: HttpRequest, seat: Seat, key: str) -> tuple[Battle, BattleReport, bool]:
    """Return the battle, its report, and whether the GM is shown the players' version.

    A report is made to be posted, so where there are players, the GM must ask for it to hold secrets.
    """
    battle = participants.find(seat, key)
    if battle.status == Battle.Status.DRAFT:
        raise Http404
    public = seat.is_gm and bool(seat.fog.players) and "whole" not in request.GET
    return battle, report(battle, seat.fog.common_viewer() if public else seat.viewer), public


@member_view
def show(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    battle, battle_report, public = _load_report(request, seat, key)
    texts = [(name, MARKUPS[name].name, as_text(battle_report, MARKUPS[name])) for name in FORMATS]
    game = game_of(battle)
    context = {
        "battle": battle,
        "report": battle_report,
        "estimated": any(not series.last.points for series in battle_report.strengths),
        "texts": texts,
        "public": public,
        "game": game,
        "field": battle_report.field,
    }
    if game.picture_template:
        context |= game.draw(seat, battle_report.field, None, None)
    return page(request, "battles/report.html", context)


@member_view
def download(request: HttpRequest, seat: Seat, key: str, markup: str) -> HttpResponse:
    if markup not in FORMATS:
        raise Http404
    battle, battle_report, _public = _load_report(request, seat, key)
    name = f"{slugify(battle.name) or 'battle'}.{MARKUPS[markup].extension}"
    return attachment(as_text(battle_report, MARKUPS[markup]), name, "text/plain; charset=utf-8")
