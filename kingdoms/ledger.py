"""A page of a treasury's ledger."""

from collections.abc import Container, Iterable
from functools import cache
from typing import Any, NamedTuple

from django.core.paginator import Paginator
from django.db.models import Count, Max, QuerySet, Sum

from campaigns.i18n import translate
from campaigns.models import Faction, LedgerLine
from kingdoms import treasury
from kingdoms.models import catalogue_of
from rulesets.core.calendar import Date
from rulesets.core.text import Text
from rulesets.kingdom_building.glossary import Glossary

LINES_A_PAGE = 50


class LedgerRow(NamedTuple):
    date: Date
    purpose: Text
    name: str
    amount: int
    balance: int
    unit: Text
    entry: str
    is_public: bool
    """Whether the name comes from the rules, and so gives nothing away."""


def ledger_page(faction: Faction, number: str | None) -> tuple[Any, list[LedgerRow]]:
    """Return a page of the ledger and its rows, newest first."""
    lines = treasury.ledger(faction)
    # Summed from the lines, not read from the treasury, so that the page would show any gap between them.
    whole = lines.aggregate(count=Count("pk"), sum=Sum("amount", default=0), last=Max("pk", default=0))
    lines = lines.filter(pk__lte=whole["last"])
    shown = Paginator(range(whole["count"]), LINES_A_PAGE).get_page(number)
    first = LINES_A_PAGE * (shown.number - 1)
    balance = whole["sum"] - sum(lines.values_list("amount", flat=True)[:first])
    return shown, _rows(faction, _with_entries(lines)[first : first + LINES_A_PAGE], balance)


def _with_entries(lines: QuerySet[LedgerLine]) -> QuerySet[LedgerLine]:
    return lines.select_related("entry").defer("entry__changes", "entry__mentions")


def whole_ledger(faction: Faction) -> list[LedgerRow]:
    """Return every row of the ledger, oldest first."""
    lines = list(_with_entries(treasury.ledger(faction)))
    return _rows(faction, lines, sum(line.amount for line in lines))[::-1]


def _rows(faction: Faction, lines: Iterable[LedgerLine], balance: int) -> list[LedgerRow]:
    """Turn lines, newest first, into rows. `balance` is the balance after the first of them."""
    conversions = treasury.ledger(faction).filter(purpose__in=treasury.CONVERSIONS).order_by("pk")
    units_before = [(pk, treasury.CONVERSIONS[purpose]) for pk, purpose in conversions.values_list("pk", "purpose")]
    glossary = cache(lambda: Glossary(catalogue_of(faction.campaign)))
    rows = []
    for line in lines:
        unit = next((before for pk, before in units_before if pk > line.pk), faction.unit)
        date = faction.campaign.date_at(line.minute)
        purpose = treasury.PURPOSES[line.purpose]
        is_public = line.purpose in treasury.KINGDOM_PURPOSES
        name = translate(glossary()(line.name).name) if is_public and line.name else line.name
        rows.append(LedgerRow(date, purpose, name, line.amount, balance, unit, line.entry.key, is_public))
        balance -= line.amount
    return rows


def for_player(row: LedgerRow, known: Container[str]) -> LedgerRow:
    """Return the row as a player may see it: with no link to its entry, and no name that they do not know.

    A line may bear the GM's own words, or a hidden army's name.
    """
    return row._replace(name=row.name if row.is_public or row.name.rpartition(" · ")[2] in known else "", entry="")
