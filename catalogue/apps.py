from typing import Any

from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _


def _stock(**kwargs: Any) -> None:
    from campaigns.upgrades import is_current
    from catalogue.stock import stock_entries

    if is_current():
        stock_entries()


class CatalogueConfig(AppConfig):
    name = "catalogue"
    verbose_name = _("Rules")

    def ready(self) -> None:
        post_migrate.connect(_stock, sender=self)
