"""The settings of a running site. With no environment variable set, everything lives in one data folder."""

import os

from config import data_folder
from config.base_settings import *  # noqa: F403

DATA_FOLDER = data_folder.open_folder()
SECRET_KEY = os.environ.get("SECRET_KEY") or data_folder.secret_key(DATA_FOLDER)
DATABASES = {"default": data_folder.database(os.environ.get("DATABASE_URL"), DATA_FOLDER)}
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *os.environ.get("BANNERET_HOSTS", "").replace(",", " ").split()]

REDIS_URL = os.environ.get("REDIS_URL", "")
CELERY_BROKER_URL = REDIS_URL or "memory://"
