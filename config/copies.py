"""Copies of the embedded database: before a migration, once a day, on request, and before one of them is put back."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from django.db import connection

KEPT = {"daily": 7, "upgrade": 5, "replaced": 5, "manual": 5}
"""How many of each kind."""


class InUse(Exception):
    pass


def database() -> Path | None:
    is_embedded = connection.vendor == "sqlite" and not connection.is_in_memory_db()  # type: ignore[attr-defined]
    return Path(connection.settings_dict["NAME"]) if is_embedded else None


def listed(source: Path, kind: str = "*") -> list[Path]:
    """Oldest first."""
    return sorted((source.parent / "copies").glob(f"*-{kind}.sqlite3"))


def _next_path(source: Path, kind: str) -> Path:
    (source.parent / "copies").mkdir(exist_ok=True)
    return source.parent / "copies" / f"{datetime.now(UTC):%Y-%m-%d-%H%M%S.%f}-{kind}.sqlite3"


def copy(source: Path, kind: str) -> Path:
    """By SQLite's own means, so it is whole even while the server writes. It has its name only once it is."""
    path = _next_path(source, kind)
    partial = path.with_suffix(".partial")
    try:
        with closing(sqlite3.connect(source)) as live, closing(sqlite3.connect(partial)) as copied:
            live.backup(copied)
            copied.execute("PRAGMA journal_mode=DELETE")
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
    for old in listed(source, kind)[: -KEPT[kind]]:
        old.unlink()
    return path


def copy_daily() -> None:
    source, today = database(), f"{datetime.now(UTC):%Y-%m-%d}"
    if source and not any(path.name.startswith(today) for path in listed(source, "daily")):
        copy(source, "daily")


def copy_before_migrating(plan: Any = (), **kwargs: Any) -> None:
    source = database()
    if plan and source and "campaigns_campaign" in connection.introspection.table_names():
        copy(source, "upgrade")


@contextmanager
def held(source: Path, *, alone: bool = False) -> Iterator[None]:
    """Servers share this lock, and putting a copy back needs it alone. SQLite's own locks work on every system."""
    with closing(sqlite3.connect(source.with_suffix(".lock"), timeout=0, isolation_level=None)) as lock:
        try:
            lock.execute("BEGIN EXCLUSIVE" if alone else "BEGIN")
            lock.execute("SELECT count(*) FROM sqlite_master").fetchall()
        except sqlite3.OperationalError:
            raise InUse from None
        yield


def put_back(source: Path, chosen: Path) -> Path | None:
    """Returns the copy that it keeps of what it replaces. Raises sqlite3.DatabaseError for a damaged copy."""
    with closing(sqlite3.connect(chosen)) as checked:
        if (verdict := checked.execute("PRAGMA quick_check").fetchone()[0]) != "ok":
            raise sqlite3.DatabaseError(verdict)
        checked.execute("SELECT count(*) FROM campaigns_campaign")
    with held(source, alone=True):
        # First, since keeping one more copy may push the chosen one out.
        arriving = Path(shutil.copyfile(chosen, source.with_suffix(".arriving")))
        try:
            kept = copy(source, "replaced") if source.exists() else None
        except sqlite3.DatabaseError:
            kept = Path(shutil.copyfile(source, _next_path(source, "replaced")))
        for suffix in ("-wal", "-shm"):
            source.with_name(source.name + suffix).unlink(missing_ok=True)
        arriving.replace(source)
    return kept
