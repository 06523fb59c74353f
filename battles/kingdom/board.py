"""Lays the kingdom ruleset's view out for its screen: a column for each side, a card for each army."""

from typing import Any, NamedTuple

from battles.kingdom.aftermath_form import AftermathForm, LotRow
from battles.screen import Orders, Screen
from rulesets.kingdom.aftermath_view import card_after
from rulesets.kingdom.state import Side
from rulesets.kingdom.view import Card, Field

ROOMY_ROWS, COMPACT_ROWS = 2, 3
"""How many rows of cards fit a laptop's screen at each density. Beyond that they also lose their captions."""


class Place(NamedTuple):
    id: str
    card: Card
    orders: Orders | None
    lot: LotRow | None


class Column(NamedTuple):
    side: Side
    places: list[Place]


def columns(field: Field, orders: dict[str, Orders], lots: dict[str, LotRow]) -> list[Column]:
    def place(html_id: str, card: Card) -> Place:
        lot = lots.get(card.key)
        return Place(html_id, card_after(card, lot.lot) if lot else card, orders.get(card.key), lot)

    return [
        Column(host.side, [place(f"army-{side}-{row}", card) for row, card in enumerate(host.cards)])
        for side, host in enumerate(field.hosts)
    ]


def _density(field: Field) -> str:
    """Sides stand two abreast."""
    sizes = [len(host.cards) for host in field.hosts]
    rows = sum(max(sizes[first : first + 2]) for first in range(0, len(sizes), 2))
    return "" if rows <= ROOMY_ROWS else "compact" if rows <= COMPACT_ROWS else "compact crowded"


def board(screen: Screen, aftermath: AftermathForm | None = None) -> dict[str, Any]:
    battle = screen.battle
    if battle.aftermath and not aftermath:
        aftermath = AftermathForm(None, battle, screen.reader)
    return {
        "battle": battle,
        "screen": screen,
        "field": screen.field,
        "aftermath": aftermath,
        "columns": columns(screen.field, screen.orders, aftermath.rows if aftermath else {}),
        "density": _density(screen.field),
    }
