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


def _register_war() -> None:
    from armies.action_menu import ARMY_ACTIONS
    from battles.games import interface
    from battles.games.kingdom import aftermath, setup
    from battles.games.kingdom.encounter import services as encounter
    from campaigns.models import faction
    from kingdoms.conquest import views as conquest
    from kingdoms.conquest.actions import Pillage
    from kingdoms.missions import listing, services
    from kingdoms.recruiting.manpower import economy_modifier
    from kingdoms.sieges.actions import Garrison, LeavePost
    from kingdoms.sieges.battles import after_battle

    ARMY_ACTIONS.update({"garrison": Garrison, "leave-post": LeavePost, "pillage": Pillage})
    faction.ECONOMY_MODIFIERS.append(economy_modifier)
    setup.OPENERS.append(services.opening_commands)
    encounter.PREPARATION_HOOKS.append(services.add_ready_made)
    aftermath.AFTERMATH_HOOKS.extend((services.spend_siege_missions, after_battle))
    interface.PAGE_ADDITIONS.extend((listing.for_battle, conquest.for_battle))


class KingdomsConfig(AppConfig):
    name = "kingdoms"
    verbose_name = _("Kingdom building")

    def ready(self) -> None:
        from battles.odds import jobs as odds_jobs
        from campaigns import day_phases, fog
        from kingdoms.forecast import jobs as forecast_jobs
        from kingdoms.turn import unattended

        _register_war()
        post_migrate.connect(_stock, sender=self)
        fog.LEADERS.append(_led_by)
        day_phases.ON_NEW_DAY.append(unattended.play_due_turns)
        day_phases.register_after_day(unattended.opened_today, unattended.next_opening, unattended.is_settled)
        odds_jobs.SOLVERS[forecast_jobs.KIND] = forecast_jobs.solve
