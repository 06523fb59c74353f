from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class CommandersConfig(AppConfig):
    name = "commanders"
    verbose_name = _("Commanders")

    def ready(self) -> None:
        from campaigns import fog
        from commanders.models import Commander

        fog.HOME_SIDES.append(lambda campaign: Commander.within(campaign).order_by().values_list("key", "faction__key"))
