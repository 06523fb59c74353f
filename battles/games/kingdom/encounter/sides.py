"""Whom each half of an encounter fights for, and which armies the party starts with."""

from collections.abc import Iterator, Mapping, Sequence

from django.utils.translation import gettext as _

from armies.models import Army
from battles.games.kingdom.encounter.address import MOST_ROWS
from campaigns.access import Seat
from campaigns.models import Campaign, Faction
from campaigns.names import numbered
from rulesets.kingdom.odds.matchups import ENEMY, PARTY

MONSTERS = "monsters"
"""The key of the side that is made for an enemy that has none."""


def party_of(seat: Seat, armies: Sequence[Army]) -> list[Army]:
    """List the party's armies: those that players have, or else those of the first side that keeps books."""
    ready = [each for each in armies if each.status == Army.Status.READY]
    played = seat.fog.players_by_force()
    ours = next((each.faction for each in ready if each.key in played), None)
    ours = ours or next((each.faction for each in ready if each.faction.keeps_books), None)
    own = [each for each in ready if each.faction == ours]
    return ([each for each in own if not each.reserve_id] or own)[:MOST_ROWS]


def _new_side(campaign: Campaign, key: str, name: str, taken: Sequence[Faction]) -> Faction:
    """Return an unsaved side, or the removed one that has this key, in a color that is free if any is."""
    side = Faction.within(campaign).filter(key=key).first() or Faction.next_in(campaign, key=key)
    side.name = numbered(name, [each.name for each in taken])
    side.kind = Faction.Kind.FACTION
    side.retired = False
    side.color = next((color for color in Faction.Color.values if all(color != it.color for it in taken)), side.color)
    return side


def choose(
    campaign: Campaign, armies: Mapping[str, Sequence[Army]], chosen: Mapping[str, str | None]
) -> tuple[dict[str, Faction], list[tuple[str, str]]]:
    """Return the side that each half fights for, which may be new and unsaved, and the choices for a menu of sides."""
    current = list(Faction.current(campaign))
    by_key = {each.key: each for each in current}
    if MONSTERS not in by_key:
        by_key[MONSTERS] = _new_side(campaign, MONSTERS, _("Monsters"), current)

    def candidates(half: str) -> Iterator[Faction]:
        if found := by_key.get(chosen[half] or ""):
            yield found
        yield from (army.faction for army in armies[half])
        yield from [by_key[MONSTERS]] if half == ENEMY else sorted(current, key=lambda each: not each.keeps_books)
        yield _new_side(
            campaign, f"side-{half}", _("The party") if half == PARTY else _("The enemy"), [*by_key.values()]
        )

    party = next(each for each in candidates(PARTY) if each.key != MONSTERS or chosen[PARTY] == MONSTERS)
    enemy = next(each for each in candidates(ENEMY) if each.key != party.key)
    return {PARTY: party, ENEMY: enemy}, [("", _("The likeliest")), *((key, each.name) for key, each in by_key.items())]
