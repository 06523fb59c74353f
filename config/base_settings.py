"""Settings that need no data folder. `settings.py` adds the database, the secret key and the broker."""

from pathlib import Path
from typing import Any

import django_stubs_ext
from csp.constants import NONE, SELF

# Lets annotations such as ModelForm[Army] stand in the code.
django_stubs_ext.monkeypatch()

PACKAGE = Path(__file__).resolve().parent
# A wheel keeps templates, static files, translations and the manual inside this package; a checkout, beside it.
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent

DEBUG = False
PUBLIC_URL = ""
SIGN_UP_IS_OPEN = False
WEBHOOK_HOSTS: list[str] = []
ROOT_URLCONF = "config.urls"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

INSTALLED_APPS = [
    "config",
    "theater",
    "battles",
    "armies",
    "commanders",
    "kingdoms",
    "catalogue",
    "campaigns",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "django_htmx",
    "csp",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "config.static_files.WholeStaticFiles",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "campaigns.web.middleware.end_link_sessions",
    "campaigns.web.middleware.activate_users_language",
    "campaigns.web.middleware.SignInRequired",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "campaigns.web.direction.drop_direction_controls",
]

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": ["django.templatetags.i18n", "django.templatetags.static", "campaigns.templatetags.banneret"],
        },
    }
]
FORM_RENDERER = "campaigns.web.forms.Renderer"
# A battle's setup and an import's preview have a few dozen fields for each army, and the preview carries its file.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 25_000
DATA_UPLOAD_MAX_MEMORY_SIZE = 20 * 2**20

AUTH_USER_MODEL = "campaigns.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
PASSWORD_RESET_TIMEOUT = 24 * 3600
LOGIN_URL = LOGOUT_REDIRECT_URL = "sign-in"
LOGIN_REDIRECT_URL = "home"
# Browsers share cookies between all the ports of localhost.
SESSION_COOKIE_NAME = "banneret_session"
CSRF_COOKIE_NAME = "banneret_csrf"
LANGUAGE_COOKIE_NAME = "banneret_language"
SESSION_COOKIE_AGE = 180 * 24 * 3600

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("fr", "Français")]
LOCALE_PATHS = [ASSETS / "locale"]
TIME_ZONE = "UTC"

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
SERVESTATIC_USE_FINDERS = True
SERVESTATIC_USE_MANIFEST = False
SERVESTATIC_MAX_AGE = 0

REDIS_URL = ""
CELERY_TASK_IGNORE_RESULT = True
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_TASK_PUBLISH_RETRY = False
# With Redis down or stalled, a request must give up on delivery at once: the sweep sends the job later.
CELERY_BROKER_TRANSPORT_OPTIONS = {"max_retries": 0, "socket_connect_timeout": 2, "socket_timeout": 2}
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_BEAT_SCHEDULER = "config.beat_scheduler:BoundedScheduler"
CELERY_BEAT_SYNC_EVERY = 1
CELERY_BEAT_SCHEDULE: dict[str, dict[str, Any]] = {
    "sweep": {"task": "campaigns.sweep", "schedule": 5.0, "options": {"expires": 60}},
    "schedules": {"task": "theater.keep_schedules", "schedule": 5.0, "options": {"expires": 60}},
    "copies": {"task": "config.copy_database", "schedule": 600.0, "options": {"expires": 600}},
    "studies": {"task": "battles.sweep_studies", "schedule": 5.0, "options": {"expires": 60}},
    "deadlines": {"task": "battles.keep_deadlines", "schedule": 5.0, "options": {"expires": 60}},
}

LOGGING: dict[str, Any] = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "{asctime} {levelname} {name}: {message}", "style": "{"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    # At lower levels, the HTTP client logs each address, and a webhook's is a secret.
    "loggers": {"django.request": {"level": "ERROR"}, "httpx": {"level": "WARNING"}, "httpcore": {"level": "WARNING"}},
}
