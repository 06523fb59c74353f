from battles.divisions.game import DIVISIONS
from battles.game import Game
from battles.kingdom.game import KINGDOM
from battles.knights.game import KNIGHTS
from battles.models import Battle
from battles.skirmish.game import SKIRMISH
from battles.zones.game import ZONES

GAMES = {game.name: game for game in (KINGDOM, ZONES, SKIRMISH, KNIGHTS, DIVISIONS)}


def game_of(battle: Battle) -> Game:
    return GAMES[battle.ruleset]
