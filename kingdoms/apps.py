from collections.abc import Iterable, Sequence
from typing import Any

from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _


def _stock(**kwargs: Any) -> None:
    from campaigns.upgrades import is_current
    from kingdoms.models.entry import stock_entries

    if is_current():
        stock_entries()


def _led_by(campaign: Any, keys: Sequence[str]) -> Iterable[str]:
    leaders = campaign.commander_set.filter(key__in=keys, retired=False, faction__is_built=True).exclude(role="")
    return list(leaders.order_by().values_list("faction__key", flat=True))


class KingdomsConfig(AppConfig):
    name = "kingdoms"
    verbose_name = _("Kingdom building")

    def ready(self) -> None:
        from battles.odds import jobs as odds_jobs
        from campaigns import day_phases, fog
        from kingdoms.forecast import jobs as forecast_jobs
        from kingdoms.turn import unattended

        post_migrate.connect(_stock, sender=self)
        fog.LEADERS.append(_led_by)
        day_phases.ON_NEW_DAY.append(unattended.play_due_turns)
        day_phases.register_after_day(unattended.opened_today, unattended.next_opening, unattended.is_settled)
        odds_jobs.SOLVERS[forecast_jobs.KIND] = forecast_jobs.solve
