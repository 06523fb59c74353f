"""What a finished battle for three zones means for those who fought it."""

from collections.abc import Container

from msgspec import Struct
from msgspec.structs import replace

from rulesets.core.dice import Dice
from rulesets.core.events import Event
from rulesets.core.play import figure
from rulesets.core.visibility import WORKINGS
from rulesets.kingdom.army.army import Army
from rulesets.kingdom.battle import state as kingdom
from rulesets.kingdom.catalogue.catalogue import Catalogue
from rulesets.kingdom.options import Options
from rulesets.zones.rounds import Play
from rulesets.zones.state import Battle

STATUSES: dict[str | None, kingdom.Status] = {
    "victorious": "fighting",
    "routed": "routed",
    "withdrawn": "withdrawn",
    "defeated": "defeated",
}


class Losses(Struct, frozen=True):
    lost: tuple[str, ...]
    carry_over: bool = False


def losses(battle: Battle) -> Losses:
    """Propose the units that are lost for good: those that routed, other than kingdom armies."""
    return Losses(tuple(unit.key for unit in battle.units if unit.status == "routed" and not unit.is_army))


def tell_losses(battle: Battle, ruled: Losses, weakened: Container[str]) -> list[Event]:
    """Log the units that are lost, and those that go back `weakened` in Force or in Morale."""
    play = Play(battle, Dice())
    for unit in battle.units:
        if unit.key in ruled.lost:
            play.tell("units-lost", unit)
        elif unit.key in weakened:
            play.tell(
                "losses-kept",
                unit,
                force=figure(unit, WORKINGS, unit.force),
                morale=figure(unit, WORKINGS, unit.morale),
            )
    return play.events


def as_kingdom_battle(
    battle: Battle, armies: list[kingdom.Force], catalogue: Catalogue, options: Options
) -> kingdom.Battle:
    """Return a finished kingdom battle of the kingdom armies, each ended as the GM has confirmed.

    One more army stands for the winner's units, so that there are captors.
    """
    forces = [
        replace(force, status=STATUSES[unit.verdict], hp=0 if unit.verdict == "defeated" else force.hp)
        for force, unit in zip(armies, battle.armies, strict=True)
    ]
    winner = battle.winner if forces else None
    victors = [kingdom.Force("", winner, Army("", "medium", "1/8", 4), hp=1)] if winner else []
    return kingdom.Battle(battle.sides, forces + victors, catalogue, options, stage="over", winner=winner)
