from battles.games.divisions.game import DIVISIONS
from battles.games.interface import Game
from battles.games.kingdom.game import KINGDOM
from battles.games.knights.game import KNIGHTS
from battles.games.skirmish.game import SKIRMISH
from battles.games.zones.game import ZONES
from battles.models import Battle

GAMES = {game.name: game for game in (KINGDOM, ZONES, SKIRMISH, KNIGHTS, DIVISIONS)}


def game_of(battle: Battle) -> Game:
    return GAMES[battle.ruleset]
