"""A page of a treasury's ledger."""

from collections.abc import Container, Iterable
from functools import cache
from typing import Any, NamedTuple

from django.core.paginator import Paginator

from campaigns.i18n import translate
from campaigns.models import Faction
from kingdoms import treasury
from kingdoms.models import catalogue_of
from rulesets.core.calendar import Date
from rulesets.core.text import Text
from rulesets.kingdom_building.glossary import Glossary

LINES_A_PAGE = 50
COLUMNS = ("amount", "pk", "minute", "purpose", "name", "entry__key")
OF_PLACES = [treasury.PURPOSES[purpose] for purpose in ("walls", "sack", "pillage")]
"""The purposes of the lines that name a town or a hex."""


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
    count, total = treasury.count_and_sum(faction)
    shown = Paginator(range(count), LINES_A_PAGE).get_page(number)
    first = LINES_A_PAGE * (shown.number - 1)
    balance = total - sum(lines.values_list("amount", flat=True)[:first])
    return shown, _rows(faction, lines.values_list(*COLUMNS)[first : first + LINES_A_PAGE], balance)


def whole_ledger(faction: Faction) -> list[LedgerRow]:
    """Return every row of the ledger, oldest first."""
    lines = list(treasury.ledger(faction).values_list(*COLUMNS))
    return _rows(faction, lines, sum(amount for amount, *_others in lines))[::-1]


def _rows(faction: Faction, lines: Iterable[tuple[Any, ...]], balance: int) -> list[LedgerRow]:
    """Turn lines, newest first, into rows. `balance` is the balance after the first of them."""
    conversions = treasury.ledger(faction).filter(purpose__in=treasury.CONVERSIONS).order_by()
    units_before = [(pk, treasury.CONVERSIONS[each]) for pk, each in sorted(conversions.values_list("pk", "purpose"))]
    glossary = cache(lambda: Glossary(catalogue_of(faction.campaign)))
    date_at = cache(faction.campaign.date_at)
    present_unit = faction.unit
    rows = []
    for amount, line, minute, purpose, stored_name, entry in lines:
        unit = next((before for pk, before in units_before if pk > line), present_unit)
        is_public = purpose in treasury.KINGDOM_PURPOSES
        name = translate(glossary()(stored_name).name) if is_public and stored_name else stored_name
        rows.append(
            LedgerRow(date_at(minute), treasury.PURPOSES[purpose], name, amount, balance, unit, entry, is_public)
        )
        balance -= amount
    return rows


def for_player(row: LedgerRow, known: Container[str], *, is_own: bool) -> LedgerRow:
    """Return the row as a player may see it: with no link to its entry, and no name that they do not know.

    A line may bear the GM's own words, or a hidden army's name. `is_own` says that the player is on the ledger's side.
    """
    is_known = row.is_public or (is_own and row.purpose in OF_PLACES) or row.name.rpartition(" · ")[2] in known
    return row._replace(name=row.name if is_known else "", entry="")
