from typing import Any

from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _


def _stock(**kwargs: Any) -> None:
    from armies.unit_types.stock import stock_unit_types
    from campaigns.upgrades import is_current

    if is_current():
        stock_unit_types()


class ArmiesConfig(AppConfig):
    name = "armies"
    verbose_name = _("Armies")

    def ready(self) -> None:
        from armies.barracks.registry import fighter_fog_subjects
        from armies.models import Army
        from campaigns import day_phases, fog
        from campaigns.day_phases import Phase
        from rulesets.kingdom.campaign import recovery, upkeep

        post_migrate.connect(_stock, sender=self)
        fog.FORCE_SOURCES.extend((Army.fog_subjects, fighter_fog_subjects))
        day_phases.register(
            Phase(10, "day", recovery.recover),
            Phase(20, "day", upkeep.pay),
            Phase(30, "day", upkeep.lose_deserters),
            Phase(40, "turn", upkeep.rally),
        )
