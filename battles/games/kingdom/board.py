"""Lays the kingdom ruleset's view out for its screen: a column for each side, a card for each army."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django.utils.text import slugify

from battles.games.kingdom import heroics
from battles.games.kingdom.aftermath import proposed
from battles.games.kingdom.aftermath_form import AftermathForm, LotRow
from battles.models import Battle
from battles.screen.screen import Orders, Playing, Screen
from rulesets.core.sides import Side
from rulesets.kingdom.battle.aftermath_view import card_after, describe_lot
from rulesets.kingdom.battle.view import Card, Field

ROOMY_ROWS, COMPACT_ROWS = 2, 3
"""How many rows of cards fit a laptop's screen at each density. Beyond that they also lose their captions."""


class Place(NamedTuple):
    id: str
    card: Card
    orders: Orders | None = None
    lot: LotRow | None = None
    playing: Playing | None = None
    app_is_ready: bool | None = None
    """None unless the app commands it."""


class Column(NamedTuple):
    side: Side
    places: list[Place]


def columns(field: Field, screen: Screen | None = None, lots: Mapping[str, LotRow] | None = None) -> list[Column]:
    def place(card: Card) -> Place:
        html_id, lot = f"army-{slugify(card.key)}", (lots or {}).get(card.key)
        if not screen:
            return Place(html_id, card)
        shown = card_after(card, lot.lot) if lot else card
        return Place(
            html_id,
            shown,
            screen.orders.get(card.key),
            lot,
            screen.playing.get(card.key),
            screen.commanded.get(card.key),
        )

    return [Column(host.side, list(map(place, host.cards))) for host in field.hosts]


def _density(field: Field) -> str:
    """Sides stand two abreast."""
    sizes = [len(host.cards) for host in field.hosts]
    rows = sum(max(sizes[first : first + 2]) for first in range(0, len(sizes), 2))
    return "" if rows <= ROOMY_ROWS else "compact" if rows <= COMPACT_ROWS else "compact crowded"


def _applied_lots(screen: Screen) -> dict[str, LotRow]:
    lots = proposed(screen.battle).lots if screen.battle.status == Battle.Status.SETTLED else []
    return {lot.army: LotRow(lot, describe_lot(screen.state, lot, screen.viewer), [], "") for lot in lots}


def draw(field: Field, screen: Screen | None, aftermath: AftermathForm | None) -> dict[str, Any]:
    context: dict[str, Any] = {"density": _density(field)}
    if not screen:
        return context | {"columns": columns(field)}
    if screen.viewer.gm:
        offers = heroics.offers(screen.battle, screen.state)
        if not screen.taking_orders:
            offers = [offer for offer in offers if offer.is_outdated]
        return context | {"columns": columns(field, screen, aftermath.rows if aftermath else None), "offers": offers}
    every, commands = columns(field, screen, _applied_lots(screen)), screen.viewer.commands
    ours = [Column(side, [each for each in places if commands(each.card.key)]) for side, places in every]
    others = [Column(side, [each for each in places if not commands(each.card.key)]) for side, places in every]
    return context | {
        "ours": [each for each in ours if each.places],
        "columns": [each for each in others if each.places],
    }
