"""The data folder, which holds a site's secret key, and its database unless DATABASE_URL names another."""

import os
import secrets
from contextlib import suppress
from pathlib import Path
from typing import Any

import dj_database_url
from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path
from psycopg_pool import ConnectionPool

from campaigns.files.atomic import replacing

SQLITE_OPTIONS = {
    # Without IMMEDIATE, a transaction that reads and then writes fails at once when another is writing.
    "transaction_mode": "IMMEDIATE",
    "timeout": 60,
    "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
}
# The pool doubles its pause after each failure to connect. Starting afresh keeps it short through a long outage.
POOL_OPTIONS = {"min_size": 1, "max_size": 10, "reconnect_timeout": 3, "reconnect_failed": ConnectionPool.check}


def open_folder() -> Path:
    """Return the data folder, creating it if necessary."""
    named = os.environ.get("BANNERET_DATA")
    folder = Path(named).expanduser().resolve() if named else user_data_path("banneret", appauthor=False)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"The data folder {folder} cannot be made: {error.strerror}.") from None
    if not os.access(folder, os.W_OK | os.X_OK):
        raise ImproperlyConfigured(f"The data folder {folder} cannot be written. Name another with --data.")
    return folder


def secret_key(folder: Path) -> str:
    """Return the site's secret key, generating it on first use."""
    path = folder / "secret-key"
    try:
        if not path.exists() or not path.stat().st_size:
            with replacing(path, mode=0o600) as partial:
                partial.write_text(secrets.token_urlsafe(50))
        return path.read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(f"The secret key cannot be kept in {folder}: {error.strerror}.") from None


def database(url: str | None, folder: Path) -> dict[str, Any]:
    """Return Django's settings for the database at `url`, or else for a SQLite file in the data folder."""
    settings: dict[str, Any] = {"ENGINE": "django.db.backends.sqlite3", "NAME": folder / "banneret.sqlite3"}
    if url:
        settings = {}
        with suppress(ValueError):
            settings = dict(dj_database_url.parse(url))
        if not (settings.get("NAME") and settings["ENGINE"].endswith(("postgresql", "sqlite3"))):
            raise ImproperlyConfigured("DATABASE_URL must look like postgres://user:password@host/name.")
    if settings["ENGINE"].endswith("sqlite3"):
        return settings | {"OPTIONS": SQLITE_OPTIONS | settings.get("OPTIONS", {})}
    return settings | {"ENGINE": "config.postgresql", "OPTIONS": {"pool": POOL_OPTIONS} | settings.get("OPTIONS", {})}
