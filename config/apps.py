from importlib import import_module

from django.apps import AppConfig, apps
from django.db.models.signals import pre_migrate

from config import copies


class Config(AppConfig):
    name = "config"

    def ready(self) -> None:
        import_module("config.celery")
        pre_migrate.connect(copies.copy_before_migrating, sender=apps.get_app_config("campaigns"))
