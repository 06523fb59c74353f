"""The rulesets that can be played in a campaign. Apps register theirs in `ready()`."""

from typing import TYPE_CHECKING

from armies.barracks import registry as barracks
from battles.models import Battle
from rulesets.registry import RULESETS

if TYPE_CHECKING:
    from battles.games.interface import Game

GAMES: dict[str, "Game"] = {}
"""The games by their ruleset's name, in the order in which they are offered. The first is the default."""


def register(*games: "Game") -> None:
    """Add these rulesets' screens, and their kinds of fighter."""
    for game in games:
        if game.name not in RULESETS:
            raise ValueError(f"{game.name} is not in rulesets.registry, which has: {', '.join(RULESETS)}.")
        GAMES[game.name] = game
        for kind in game.fighters:
            barracks.register(kind)


def game_of(battle: Battle) -> "Game":
    return GAMES[battle.ruleset]
