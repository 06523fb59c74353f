from django.apps import AppConfig
from django.db.backends.signals import connection_created
from django.utils.translation import gettext_lazy as _

from campaigns import names


class CampaignsConfig(AppConfig):
    name = "campaigns"
    verbose_name = _("Accounts and kingdoms")

    def ready(self) -> None:
        connection_created.connect(names.add_sqlite_function)
