"""Copies of the embedded database, made before a migration, once a day, on request, and before a restore."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

from django.db import connection

from campaigns.files import disk
from campaigns.files.atomic import replacing

COPIES_KEPT = {"daily": 7, "upgrade": 5, "replaced": 5, "manual": 5}
"""How many copies of each kind are kept."""


class InUse(Exception):
    """Another process holds the database's lock."""


class NoLatestCopy(Exception):
    """No copy can be taken as the latest. The message says why, and what to do."""


class Summary(NamedTuple):
    created: str
    """When the database was first migrated, which tells one site's copies from another's."""
    campaigns: list[str]

    def __str__(self) -> str:
        more = f" and {len(self.campaigns) - 5} more" if len(self.campaigns) > 5 else ""
        return ", ".join(self.campaigns[:5]) + more or "no campaign"


def database() -> Path | None:
    """Return the path of the embedded SQLite database, or None if the site uses another database."""
    is_embedded = connection.vendor == "sqlite" and not connection.is_in_memory_db()  # type: ignore[attr-defined]
    return Path(connection.settings_dict["NAME"]) if is_embedded else None


def list_copies(source: Path, kind: str = "*") -> list[Path]:
    """List the database's copies of this kind, oldest first."""
    return sorted((source.parent / "copies").glob(f"*-{kind}.sqlite3"))


def _next_path(source: Path, kind: str) -> Path:
    (source.parent / "copies").mkdir(exist_ok=True)
    return source.parent / "copies" / f"{datetime.now(UTC):%Y-%m-%d-%H%M%S.%f}-{kind}.sqlite3"


def copy(source: Path, kind: str) -> Path:
    """Copy the database, delete the oldest copies of this kind, and return the new copy's path.

    SQLite's backup API gives a consistent copy even while the server writes. The file is named only once complete.
    """
    path = _next_path(source, kind)
    with (
        replacing(path) as partial,
        closing(sqlite3.connect(source)) as live,
        closing(sqlite3.connect(partial)) as copied,
    ):
        live.backup(copied)
        copied.execute("PRAGMA journal_mode=DELETE")
    for old in list_copies(source, kind)[: -COPIES_KEPT[kind]]:
        old.unlink()
    return path


def summarize(path: Path) -> Summary:
    """Read which site a database belongs to, and its campaigns. Raise sqlite3.DatabaseError if it is damaged."""
    with closing(sqlite3.connect(path)) as db:
        [created] = db.execute("SELECT min(applied) FROM django_migrations").fetchone()
        return Summary(created, [name for [name] in db.execute("SELECT name FROM campaigns_campaign ORDER BY id")])


def find_latest(source: Path) -> Path:
    """Return the newest copy that holds a campaign, leaving out the copies that a restore set aside.

    Raise NoLatestCopy if there is none, or if its site was set up later than the site of another copy.
    """
    summaries: dict[Path, Summary] = {}
    for path in reversed([each for each in list_copies(source) if not each.stem.endswith("-replaced")]):
        try:
            if (summary := summarize(path)).campaigns:
                summaries[path] = summary
        except sqlite3.DatabaseError as error:
            if not summaries:
                raise NoLatestCopy(f"{path.name} is damaged: {error}. Name an earlier copy.") from None
    if not summaries:
        raise NoLatestCopy(f"No copy in {source.parent / 'copies'} holds a campaign. Put the old site's copies there.")
    newest = next(iter(summaries))
    of_first_site = min(summaries, key=lambda path: summaries[path].created)
    if newest != of_first_site:
        choices = "".join(f"\n  {path.name}: {summaries[path]}" for path in (of_first_site, newest))
        raise NoLatestCopy(f"These copies are of different sites. Name the one to put back:{choices}")
    return newest


def copy_daily() -> None:
    """Make today's copy if there is none yet. An empty site gets none, since it would push a real one out."""
    source = database()
    today = f"{datetime.now(UTC):%Y-%m-%d}"
    if (
        source
        and not any(path.name.startswith(today) for path in list_copies(source, "daily"))
        and summarize(source).campaigns
    ):
        copy(source, "daily")


def copy_before_migrating(plan: Any = (), **kwargs: Any) -> None:
    source = database()
    if plan and source and "campaigns_campaign" in connection.introspection.table_names():
        copy(source, "upgrade")


@contextmanager
def locked(source: Path, *, alone: bool = False) -> Iterator[None]:
    """Hold the database's lock, or raise InUse.

    Servers share the lock, and restoring a copy needs it `alone`. The lock is a SQLite file, because SQLite's locks
    work on every system.
    """
    with closing(sqlite3.connect(source.with_suffix(".lock"), timeout=0, isolation_level=None)) as lock:
        try:
            lock.execute("BEGIN EXCLUSIVE" if alone else "BEGIN")
            lock.execute("SELECT count(*) FROM sqlite_master").fetchall()
        except sqlite3.OperationalError as error:
            if disk.is_write_failure(error):
                raise
            raise InUse from None
        yield


def restore_copy(source: Path, chosen: Path) -> Path | None:
    """Replace the database with the chosen copy, and return the path of a copy of the replaced database, if any.

    Raise sqlite3.DatabaseError if the chosen copy is damaged.
    """
    with closing(sqlite3.connect(chosen)) as checked:
        if (verdict := checked.execute("PRAGMA quick_check").fetchone()[0]) != "ok":
            raise sqlite3.DatabaseError(verdict)
        checked.execute("SELECT count(*) FROM campaigns_campaign")
    with locked(source, alone=True), replacing(source) as partial:
        # First, since keeping one more copy may push the chosen one out.
        shutil.copyfile(chosen, partial)
        kept = _set_aside(source) if source.exists() else None
        for suffix in ("-wal", "-shm"):
            source.with_name(source.name + suffix).unlink(missing_ok=True)
    return kept


def _set_aside(source: Path) -> Path:
    """Copy a database that is about to be replaced: byte for byte, if SQLite cannot read it."""
    try:
        return copy(source, "replaced")
    except sqlite3.DatabaseError as error:
        if disk.is_write_failure(error):
            raise
    with replacing(kept := _next_path(source, "replaced")) as partial:
        shutil.copyfile(source, partial)
    return kept
