"""Armies and ledgers as files. A player gets only what they know, through the same filter as their pages."""

from collections.abc import Iterable
from itertools import groupby

from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.utils import translation
from django.utils.translation import gettext as _

from armies import exporting
from armies.downloads import spreadsheet
from armies.fields import of_kind
from armies.formats.spreadsheets import Value
from armies.formats.writing import COLUMNS, Writer
from armies.models import Army
from campaigns import fog
from campaigns.access import Seat, as_key, gm_view, member_view
from campaigns.i18n import current_translator, translate
from campaigns.models import Faction
from campaigns.web.markup import MARKUPS
from campaigns.web.pages import page
from catalogue.models import catalogue_of
from kingdoms.ledger import whole_ledger
from rulesets.core.visibility import SecretTag
from theater.players.sheets import Sheets

RATINGS = [COLUMNS.index(name) for name in of_kind("rating")]


def _language(request: HttpRequest) -> str:
    asked = request.GET.get("language", "")
    return asked if asked in ("en", "fr") else current_translator().language


def _chosen(request: HttpRequest, sheets: Sheets) -> QuerySet[Army]:
    if "army" not in request.GET:
        return sheets.known
    asked = sheets.known.filter(key=as_key(request.GET["army"]))
    if not asked:
        raise Http404
    return asked


def _stated(sheets: Sheets, armies: Iterable[Army]) -> list[dict[str, object]]:
    return [exporting.stated(army, sheets.catalogue, sheets.viewer) for army in armies]


@member_view
def stat_blocks(request: HttpRequest, seat: Seat) -> HttpResponse:
    sheets = Sheets(seat)
    language = _language(request)
    markup = MARKUPS.get(request.GET.get("as", ""), MARKUPS["text"])
    chosen = _chosen(request, sheets)
    shown = sheets.searched(request, chosen)
    with translation.override(language):
        armies = _stated(sheets, shown)
        text = Writer(sheets.catalogue, current_translator()).stat_blocks(armies, markup) if armies else ""
    homebrew = exporting.homebrew_of(chosen, sheets.catalogue)
    context = {
        "text": text,
        "markup": markup,
        "markups": MARKUPS,
        "written_in": language,
        "armies": shown,
        "page": shown,
        "homebrew": homebrew,
    }
    return page(request, "armies/export.html", context)


@member_view
def roster(request: HttpRequest, seat: Seat, kind: str) -> HttpResponse:
    with translation.override(_language(request)):
        sheets = Sheets(seat)
        rows = Writer(sheets.catalogue, current_translator()).rows(_stated(sheets, _chosen(request, sheets)))
        return spreadsheet(rows, f"{seat.campaign.name} " + _("Armies"), kind, RATINGS)


@gm_view
def template(request: HttpRequest, seat: Seat, kind: str) -> HttpResponse:
    rows = Writer(catalogue_of(seat.campaign), current_translator()).rows(
        [{"name": _("Example pikemen"), **exporting.EXAMPLE}]
    )
    return spreadsheet(rows, "banneret " + _("Armies"), kind, RATINGS)


@member_view
def ledger(request: HttpRequest, seat: Seat, key: str, kind: str) -> HttpResponse:
    seat.require_visible(SecretTag(key, fog.LEDGER))
    faction = seat.get(Faction, key)
    lines = whole_ledger(faction)
    if not seat.is_gm:
        lines = Sheets(seat).ledger_rows(faction, lines)
    rows: list[list[Value]] = [[_("Date"), _("For"), _("Name"), _("Amount"), _("Balance"), _("Currency")]]
    for _same, group in groupby(lines, lambda line: (line.date.day, line.purpose, line.unit)):
        alike = list(group)
        date, purpose, unit = map(translate, (alike[0].date.words, alike[0].purpose, alike[0].unit))
        rows += [[date, purpose, line.name, line.amount, line.balance, unit] for line in alike]
    return spreadsheet(rows, f"{faction.name} " + _("Ledger"), kind)
