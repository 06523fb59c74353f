"""The route that a move takes, and the opportunity attacks that it offers."""

from collections.abc import Iterator
from typing import NamedTuple

from rulesets.core import hexes
from rulesets.core.hexes import Hex
from rulesets.core.text import Refusal, phrase
from rulesets.skirmish.setup import check_facing, require_free
from rulesets.skirmish.sight import zone_of_control
from rulesets.skirmish.state import Battle, Character

THREAT_COST = 1e-4
"""The extra cost of leaving a threatened hex, so that of the shortest routes, the safest is taken.

It never adds up to the cost of a hex.
"""


class Way(NamedTuple):
    route: tuple[Hex, ...]
    """The hexes of the move, starting with the one where the character stands."""
    facing: int
    cost: int
    offers: list[tuple[Character, Hex]]
    """Each enemy that may strike, with the hex at which it may."""


def threats(battle: Battle, mover: Character) -> dict[Hex, list[Character]]:
    """Return, for each hex, the enemies who could strike at the mover for leaving it."""
    found: dict[Hex, list[Character]] = {}
    for enemy in battle.enemies(mover):
        if enemy.opportunities_taken < battle.options.opportunity_attacks:
            for place in zone_of_control(battle, enemy):
                found.setdefault(place, []).append(enemy)
    return found


def routes(battle: Battle, mover: Character) -> Iterator[tuple[Hex, ...]]:
    """Yield the shortest route to each hex that the mover can reach, nearest first."""
    barred = battle.blocked | {each.at for each in battle.standing}
    threatened = threats(battle, mover)

    def cost(here: Hex, there: Hex) -> float | None:
        if there in barred or not battle.grid.holds(there):
            return None
        return 1 + THREAT_COST if here in threatened else 1

    return hexes.routes(mover.at, cost)


def way(battle: Battle, to: Hex, facing: int | None) -> Way:
    """Plan the active character's move to a hex, or refuse it with the rule that forbids it."""
    mover = battle.active
    if to == mover.at:
        raise Refusal(phrase("A move goes to another hex. To turn on the spot, choose only a facing."))
    require_free(battle, to, mover)
    route = next((route for route in routes(battle, mover) if route[-1] == to), None)
    if not route:
        raise Refusal(
            phrase("There is no way to {hex}: blocked hexes and other characters stop movement.", hex=to.label)
        )
    cost = (len(route) - 1) * battle.options.move_cost
    require_movement(battle, cost)
    facing = hexes.facing_toward(*route[-2:]) if facing is None else facing
    check_facing(facing)
    threatened = threats(battle, mover)
    offers = dict[str, tuple[Character, Hex]]()
    for place in route[:-1]:
        for enemy in threatened.get(place, ()):
            offers.setdefault(enemy.key, (enemy, place))
    return Way(route, facing, cost, list(offers.values()))


def require_movement(battle: Battle, cost: int) -> None:
    if cost > battle.movement:
        raise Refusal(
            phrase(
                "That is too far for this turn. Its cost in movement points is {cost}, with {left} left.",
                cost=cost,
                left=battle.movement,
            )
        )


def check_reorient(battle: Battle, facing: int) -> None:
    check_facing(facing)
    if facing == battle.active.facing:
        raise Refusal(phrase("{character} already faces that way.", character=battle.active.name))
    if battle.options.reorient_cost > battle.movement:
        raise Refusal(phrase("Turning takes movement points, and too few are left."))
