"""What an encounter's odds mean for the party: its difficulty, its XP, and what it may cost."""

from typing import NamedTuple

from rulesets.core.odds import Odds
from rulesets.kingdom.battle.state import Battle
from rulesets.kingdom.odds.matchups import PARTY, Difficulty, difficulty_of, soldiers_lost, xp_of
from rulesets.kingdom.war.manpower import soldiers_in


class Assessment(NamedTuple):
    xp: int
    soldiers: int
    """How many the party brings."""
    difficulty: Difficulty | None = None
    chance: float = 0
    soldiers_lost: int = 0
    commanders: tuple[tuple[str, float], ...] = ()
    """Each player's commander, with the chance of losing them."""


def assess(battle: Battle, odds: Odds | None) -> Assessment:
    """Work out the assessment, or as much of them as needs no odds."""
    ours = [force for force in battle.forces if force.side == PARTY]
    assessment = Assessment(xp_of(battle), round(sum(soldiers_in(force.army, force.hp) for force in ours)))
    if not odds:
        return assessment
    # Where the GM chooses their fate, all that the odds can tell is whether it comes to that.
    is_chosen = battle.options.commander_fate == "npcs"
    commanders = tuple(
        (commander.name, fate.statuses.get("defeated", 0) if is_chosen else fate.commander_lost)
        for force in ours
        if (commander := force.army.commander) and commander.player_character and (fate := odds.fates[force.key])
    )
    return assessment._replace(
        difficulty=difficulty_of(odds.win[PARTY]),
        chance=odds.win[PARTY],
        soldiers_lost=soldiers_lost(battle, PARTY, odds),
        commanders=commanders,
    )
