from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class CommandersConfig(AppConfig):
    name = "commanders"
    verbose_name = _("Commanders")
