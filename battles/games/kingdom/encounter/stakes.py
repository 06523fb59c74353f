"""What an encounter's odds mean for the party: its difficulty, its XP, and what it may cost."""

from typing import NamedTuple

from rulesets.core.odds import Odds
from rulesets.kingdom.army import sheet
from rulesets.kingdom.battle.state import Battle, Force
from rulesets.kingdom.odds.matchups import PARTY, Difficulty, difficulty_of, xp_of
from rulesets.kingdom.tables import SIZES


class Stakes(NamedTuple):
    xp: int
    soldiers: int
    """How many the party brings."""
    difficulty: Difficulty | None = None
    chance: float = 0
    soldiers_lost: int = 0
    commanders: tuple[tuple[str, float], ...] = ()
    """Each player's commander, with the chance of losing them."""


def _soldiers(force: Force, hp: float) -> float:
    return SIZES[force.army.size].heads * hp / sheet.hp_max(force.army)


def stakes_of(battle: Battle, odds: Odds | None) -> Stakes:
    """Work out the stakes, or as much of them as needs no odds."""
    ours = [force for force in battle.forces if force.side == PARTY]
    stakes = Stakes(xp_of(battle), round(sum(_soldiers(force, force.hp) for force in ours)))
    if not odds:
        return stakes
    # Where the GM chooses their fate, all that the odds can tell is whether it comes to that.
    is_chosen = battle.options.commander_fate == "npcs"
    commanders = tuple(
        (commander.name, fate.statuses.get("defeated", 0) if is_chosen else fate.commander_lost)
        for force in ours
        if (commander := force.army.commander) and commander.player_character and (fate := odds.fates[force.key])
    )
    return stakes._replace(
        difficulty=difficulty_of(odds.win[PARTY]),
        chance=odds.win[PARTY],
        soldiers_lost=round(sum(_soldiers(force, max(0, odds.fates[force.key].points_lost)) for force in ours)),
        commanders=commanders,
    )
