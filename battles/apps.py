from typing import Any

from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _


def _turn_on_used_games(**kwargs: Any) -> None:
    from battles.games.registry import turn_on_used_games
    from campaigns.models import Campaign
    from campaigns.upgrades import is_current

    if is_current():
        for campaign in Campaign.objects.filter(rulesets=[]):
            turn_on_used_games(campaign)


class BattlesConfig(AppConfig):
    name = "battles"
    verbose_name = _("Battles")

    def ready(self) -> None:
        from battles.engine.participants import sides_in_battles
        from battles.games import registry
        from battles.games.divisions.game import DIVISIONS
        from battles.games.kingdom.encounter import proposals
        from battles.games.kingdom.game import KINGDOM
        from battles.games.knights.game import KNIGHTS
        from battles.games.skirmish.game import SKIRMISH
        from battles.games.zones.game import ZONES
        from battles.odds import jobs as odds_jobs
        from campaigns import fog

        registry.register(KINGDOM, ZONES, SKIRMISH, KNIGHTS, DIVISIONS)
        odds_jobs.SOLVERS[proposals.KIND] = proposals.solve
        fog.BATTLE_SIDES.append(sides_in_battles)
        post_migrate.connect(_turn_on_used_games, sender=self)
