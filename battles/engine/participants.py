"""Who plays which force in a battle, and who may see it."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from django.db.models import QuerySet
from django.http import Http404
from msgspec.structs import replace

from battles.models import Battle, Step, has_seen_force
from campaigns import read_transaction
from campaigns.access import Seat
from campaigns.fog import Fog
from campaigns.models import Campaign, Membership
from rulesets.core.visibility import ADVICE, ODDS, Viewer, in_battle


def find(seat: Seat, key: str) -> Battle:
    """Return the battle with this key, or raise Http404 if the seat may not see it."""
    battle = seat.get(Battle, key)
    if not battle.is_seen_by(seat.viewer):
        raise Http404
    return battle


def battles_seen(seat: Seat) -> QuerySet[Battle]:
    listed = Battle.listed(seat.campaign)
    if seat.is_gm:
        return listed
    seen = [pk for pk, forces in listed.values_list("pk", "forces") if has_seen_force(forces, seat.viewer)]
    return listed.filter(pk__in=seen)


@read_transaction.once
def _unsettled(campaign: Campaign) -> list[Battle]:
    current = campaign.battle_set.filter(retired=False).defer("aftermath", "earlier_aftermaths", "setup", "notes")
    return list(current.exclude(status=Battle.Status.SETTLED))


def unsettled_battles(seat: Seat) -> list[Battle]:
    return [battle for battle in _unsettled(seat.campaign) if battle.is_seen_by(seat.viewer)]


def under_way(campaign: Campaign) -> list[Battle]:
    """List the battles that have begun, and whose aftermath has not been applied."""
    return [battle for battle in _unsettled(campaign) if battle.status != Battle.Status.DRAFT]


def sides_in_battles(campaign: Campaign) -> Iterator[dict[str, str]]:
    """Yield, for each battle under way, the side for which each of the campaign's forces fights in it."""
    for battle in under_way(campaign):
        # An undo may take the battle back to its setup at this very moment.
        with suppress(Step.DoesNotExist):
            yield {force.origin: force.side for force in battle.rules.allegiances(battle.state()).values()}


def viewer_in(battle: Battle, state: Any, viewer: Viewer) -> Viewer:
    """Return the campaign's viewer as a viewer of this battle, with the odds and advice that the GM shows."""
    allowed = set()
    if battle.odds_shown:
        allowed.add(ODDS)
    if battle.odds_shown == Battle.Shown.ADVICE:
        allowed.add(ADVICE)
    seated = in_battle(viewer, battle.rules.allegiances(state))
    return replace(seated, revealed=seated.revealed | allowed) if allowed and seated.own else seated


def players_of(battle: Battle, fog: Fog) -> dict[str, list[Membership]]:
    """Return the players of each force, in no set order. The GM's own forces are left out."""
    players = fog.players_by_force()
    return {force: players[origin] for force, origin in battle.forces.items() if origin in players}
