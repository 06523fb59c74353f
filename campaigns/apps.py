from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_out
from django.db.backends.signals import connection_created
from django.db.models.signals import post_save
from django.utils.module_loading import autodiscover_modules
from django.utils.translation import gettext_lazy as _

from campaigns import names


class CampaignsConfig(AppConfig):
    name = "campaigns"
    verbose_name = _("Accounts and kingdoms")

    def ready(self) -> None:
        from campaigns.accounts import users

        autodiscover_modules("change_types")
        connection_created.connect(names.add_sqlite_function)
        post_save.connect(users.end_streams_if_shut_out, sender=self.get_model("User"))
        user_logged_out.connect(users.end_streams)
