"""The rulesets that can be played in a campaign. Apps register theirs in `ready()`."""

from typing import TYPE_CHECKING

from armies.barracks import registry as barracks
from armies.models import Army
from battles.models import Battle
from campaigns.models import Campaign
from campaigns.models.campaign import GAME_TITLES, MASS_COMBAT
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
        GAME_TITLES[game.name] = game.title
        for kind in game.fighters:
            barracks.register(kind)


def game_of(battle: Battle) -> "Game":
    return GAMES[battle.ruleset]


def games_of(campaign: Campaign) -> dict[str, "Game"]:
    """Return the games that the campaign has turned on."""
    return {name: game for name, game in GAMES.items() if name in campaign.rulesets}


def turn_on_used_games(campaign: Campaign) -> None:
    """Give a campaign from before games could be chosen those that it has used."""
    used = set(Battle.within(campaign).values_list("ruleset", flat=True))
    used |= {model.ruleset for model in barracks.fighter_models() if model.within(campaign).exists()}
    if not used or Army.within(campaign).exists():
        used.add(MASS_COMBAT)
    campaign.rulesets = [name for name in GAMES if name in used]
    campaign.save(update_fields=["rulesets"])
