"""Forces that the app commands for the GM, under a ruleset that can."""

from collections.abc import Iterable

from django.db import transaction

from battles.games.registry import game_of
from battles.models import Battle
from campaigns.access import Seat
from campaigns.history import chronicle
from campaigns.jobs import queue


def set_council(*, seat: Seat, battle: Battle, odds_shown: int, commanded: Iterable[str] = ()) -> None:
    """Set what players see of the odds, and which forces the app commands. These are no moves: the version stays."""
    with chronicle.writing(seat.campaign):
        battle.refresh_from_db()
        battle.odds_shown = odds_shown
        battle.commanded = list(commanded)
        battle.save(update_fields=["odds_shown", "commanded"])
        draft_orders_on_commit(battle)


def draft_orders_on_commit(battle: Battle) -> None:
    """Have the app draft orders for the forces that it commands, once this transaction commits."""
    if battle.commanded:
        transaction.on_commit(lambda: draft_orders(battle.pk), robust=True)


def draft_orders(pk: int) -> None:
    """Have the battle's ruleset draft the orders of the forces that the app commands, if it is taking orders."""
    battle = Battle.objects.select_related("campaign").filter(pk=pk, status=Battle.Status.FIGHTING).first()
    if not (battle and battle.commanded) or battle.paused or queue.outstanding(battle):
        return
    if command_forces := game_of(battle).command_forces:
        command_forces(battle)
