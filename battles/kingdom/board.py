"""Lays the kingdom ruleset's view out for its screen: a column for each side, a card for each army."""

from typing import Any, NamedTuple

from battles.kingdom.aftermath_form import AftermathForm, LotRow
from battles.screen import Orders, Screen
from rulesets.kingdom.state import Side
from rulesets.kingdom.view import Card, Field

ROOMY_UP_TO = 2
"""Armies a side that get a full card. With more, each gets a compact row."""


class Place(NamedTuple):
    id: str
    card: Card
    orders: Orders | None
    lot: LotRow | None


class Column(NamedTuple):
    side: Side
    places: list[Place]


def columns(field: Field, orders: dict[str, Orders], lots: dict[str, LotRow]) -> list[Column]:
    return [
        Column(
            host.side,
            [
                Place(f"army-{side}-{row}", card, orders.get(card.key), lots.get(card.key))
                for row, card in enumerate(host.cards)
            ],
        )
        for side, host in enumerate(field.hosts)
    ]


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
        "compact": len(screen.field.hosts) > 2 or any(len(host.cards) > ROOMY_UP_TO for host in screen.field.hosts),
    }
