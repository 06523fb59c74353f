from django.apps import AppConfig


class TugConfig(AppConfig):
    name = "tests.plugin"

    def ready(self):
        from battles.games import registry as games
        from rulesets import registry as rulesets
        from tests.plugin import game, rules

        rulesets.register(rules.TUG)
        games.register(game.TUG)
