from battles.game import Game
from battles.kingdom.game import KINGDOM
from battles.models import Battle
from battles.skirmish.game import SKIRMISH
from battles.zones.game import ZONES

GAMES = {game.name: game for game in (KINGDOM, ZONES, SKIRMISH)}


def game_of(battle: Battle) -> Game:
    return GAMES[battle.ruleset]
