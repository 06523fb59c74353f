"""The settings of a running site. With no environment variable set, everything lives in one data folder."""

import os

from config import data_folder, hosting
from config.base_settings import *  # noqa: F403

DATA_FOLDER = data_folder.open_folder()
SECRET_KEY = os.environ.get("SECRET_KEY") or data_folder.secret_key(DATA_FOLDER)
DATABASES = {"default": data_folder.database(os.environ.get("DATABASE_URL"), DATA_FOLDER)}
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *os.environ.get("BANNERET_HOSTS", "").replace(",", " ").split()]
SIGN_UP_IS_OPEN = hosting.is_sign_up_open(os.environ.get("BANNERET_SIGN_UP", ""))
WEBHOOK_HOSTS = hosting.webhook_hosts(os.environ.get("BANNERET_WEBHOOK_HOSTS", ""))
if address := os.environ.get("BANNERET_URL"):
    globals().update(hosting.behind_proxy(address, ALLOWED_HOSTS))

REDIS_URL = os.environ.get("REDIS_URL", "")
CELERY_BROKER_URL = REDIS_URL or "memory://"
