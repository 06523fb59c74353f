import os
import tempfile
from pathlib import Path

from config import data_folder
from config.base_settings import *  # noqa: F403

SECRET_KEY = "only for tests"
# Never DATABASE_URL: that one may be somebody's real site.
DATABASES = {"default": data_folder.database(os.environ.get("TEST_DATABASE_URL"), Path(tempfile.gettempdir()))}
DATABASES["default"]["OPTIONS"].pop("pool", None)
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
CELERY_BROKER_URL = "memory://"
# It would cost each request an event loop. Static files are tested on a real server.
MIDDLEWARE = [each for each in MIDDLEWARE if "Static" not in each]  # noqa: F405
