from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class BattlesConfig(AppConfig):
    name = "battles"
    verbose_name = _("Battles")

    def ready(self) -> None:
        from battles.engine.participants import sides_in_battles
        from campaigns import fog

        fog.BATTLE_SIDES.append(sides_in_battles)
