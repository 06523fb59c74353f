"""The layout of a kingdom battle's screen: a column for each side, and a card for each army."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django.utils.text import slugify

from battles.games.kingdom import heroics
from battles.games.kingdom.aftermath import proposed
from battles.games.kingdom.aftermath_form import AftermathForm, ResultRow
from battles.games.kingdom.battlefield import battlefield, moves_in
from battles.models import Battle
from battles.screen.screen import PlayerStatus, Screen
from battles.screen.turn_form import Orders
from campaigns.access import Seat
from rulesets.core.sides import Side
from rulesets.kingdom.battle.aftermath_view import card_after, describe_result
from rulesets.kingdom.battle.view import BattleView, Card

# How many rows of cards fit a laptop's screen at each density. Beyond that, the battlefield moves beside them.
ROOMY_ROWS = 2
COMPACT_ROWS = 3


class CardSlot(NamedTuple):
    id: str
    card: Card
    orders: Orders | None = None
    result: ResultRow | None = None
    playing: PlayerStatus | None = None
    app_is_ready: bool | None = None
    """Whether the app has chosen the army's orders, or None if the app does not command it."""


class SideCards(NamedTuple):
    side: Side
    places: list[CardSlot]


def columns(
    field: BattleView, screen: Screen | None = None, results: Mapping[str, ResultRow] | None = None
) -> list[SideCards]:
    def place(card: Card) -> CardSlot:
        html_id = f"army-{slugify(card.key)}"
        result = (results or {}).get(card.key)
        if not screen:
            return CardSlot(html_id, card)
        shown = card_after(card, result.result) if result else card
        return CardSlot(
            html_id,
            shown,
            screen.form.orders.get(card.key),
            result,
            screen.playing.get(card.key),
            screen.commanded.get(card.key),
        )

    return [SideCards(each.side, list(map(place, each.cards))) for each in field.sides]


def _density(field: BattleView) -> str:
    """Return the CSS classes that make the cards fit the screen, with the sides laid out two abreast."""
    sizes = [len(side.cards) for side in field.sides]
    rows = sum(max(sizes[first : first + 2]) for first in range(0, len(sizes), 2))
    if rows <= ROOMY_ROWS:
        return ""
    return "compact" if rows <= COMPACT_ROWS else "compact crowded"


def _applied_results(screen: Screen) -> dict[str, ResultRow]:
    war = screen.seat.campaign.war_rules
    results = proposed(screen.battle).results if screen.battle.status == Battle.Status.SETTLED else []
    return {
        result.army: ResultRow(result, describe_result(screen.state, result, screen.viewer, war), [], "")
        for result in results
    }


def draw(seat: Seat, field: BattleView, screen: Screen | None, aftermath: AftermathForm | None) -> dict[str, Any]:
    context: dict[str, Any] = {"density": _density(field)}
    if not screen:
        return context | {"columns": columns(field), "battlefield": battlefield(field, seat.portraits)}
    rounds = ((section.turn, moves_in(section.lines)) for section in screen.log)
    turn, moves = next(((turn, moves) for turn, moves in rounds if moves), ("", []))
    context["battlefield"] = battlefield(field, seat.portraits, turn, moves)
    if screen.viewer.gm:
        offers = heroics.offers(screen.battle, screen.state)
        if not screen.taking_orders:
            offers = [offer for offer in offers if offer.is_outdated]
        return context | {"columns": columns(field, screen, aftermath.rows if aftermath else None), "offers": offers}
    every = columns(field, screen, _applied_results(screen))
    commands = screen.viewer.commands
    ours = [SideCards(side, [each for each in places if commands(each.card.key)]) for side, places in every]
    others = [SideCards(side, [each for each in places if not commands(each.card.key)]) for side, places in every]
    return context | {
        "ours": [each for each in ours if each.places],
        "columns": [each for each in others if each.places],
    }
