"""Armies and ledgers as files. A player gets those that they know, through the same filter as their pages."""

from django.http import Http404, HttpRequest, HttpResponse
from django.utils import translation
from django.utils.translation import gettext as _

from armies import exporting
from armies.exchange.spreadsheets import Value
from armies.exchange.writing import COLUMNS, Writer
from armies.views.downloads import spreadsheet
from campaigns import fog
from campaigns.access import Seat, gm_view, member_view
from campaigns.markup import MARKUPS
from campaigns.models import Faction
from campaigns.pages import page
from campaigns.speech import say, voice
from catalogue.models import catalogue_of
from rulesets.secrets import Mark
from theater.ledger import for_player, whole_ledger
from theater.sheets import Sheets

RATINGS = [COLUMNS.index(name) for name in ("cr", "acr", "mount_cr")]


def _language(request: HttpRequest) -> str:
    asked = request.GET.get("language", "")
    return asked if asked in ("en", "fr") else voice().language


def _chosen(request: HttpRequest, seat: Seat) -> list[dict[str, object]]:
    sheets, key = Sheets(seat), request.GET.get("army")
    armies = [army for army in sheets.known if key in (None, army.key)]
    if key and not armies:
        raise Http404
    return [exporting.stated(army, sheets.catalogue, seat.reader) for army in armies]


@member_view
def stat_blocks(request: HttpRequest, seat: Seat) -> HttpResponse:
    with translation.override(language := _language(request)):
        armies, writer = _chosen(request, seat), Writer(catalogue_of(seat.campaign), voice())
        texts = (
            [(slug, markup.name, writer.stat_blocks(armies, markup)) for slug, markup in MARKUPS.items()]
            if armies
            else []
        )
    return page(request, "armies/export.html", {"texts": texts, "written_in": language, "armies": armies})


@member_view
def roster(request: HttpRequest, seat: Seat, kind: str) -> HttpResponse:
    with translation.override(_language(request)):
        rows = Writer(catalogue_of(seat.campaign), voice()).rows(_chosen(request, seat))
        return spreadsheet(rows, f"{seat.campaign.name} " + _("Armies"), kind, RATINGS)


@gm_view
def template(request: HttpRequest, seat: Seat, kind: str) -> HttpResponse:
    rows = Writer(catalogue_of(seat.campaign), voice()).rows([{"name": _("Example pikemen"), **exporting.EXAMPLE}])
    return spreadsheet(rows, "banneret " + _("Armies"), kind, RATINGS)


@member_view
def ledger(request: HttpRequest, seat: Seat, key: str, kind: str) -> HttpResponse:
    seat.require_sight(Mark(key, fog.LEDGER))
    faction = seat.get(Faction, key)
    lines = whole_ledger(faction)
    if not seat.is_gm:
        known = {army.name for army in Sheets(seat).known}
        lines = [for_player(line, known) for line in lines]
    rows: list[list[Value]] = [[_("Date"), _("For"), _("Name"), _("Amount"), _("Balance")]]
    rows += [[say(line.date.words), say(line.purpose), line.name, line.amount, line.balance] for line in lines]
    return spreadsheet(rows, f"{faction.name} " + _("Ledger"), kind)
