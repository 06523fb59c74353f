"""Detection of a full disk, so that pages, commands and /healthz can name it as the cause."""

import errno
import shutil
import sqlite3
from math import inf
from pathlib import Path
from time import monotonic

from django.db import connection
from psycopg.errors import DiskFull

LEAST_FREE_BYTES = 2**20
FAILURE_LASTS_SECONDS = 10
"""A quota or a file size limit does not show in the free space, so a failed write counts for a while."""

_last_failure = -inf


def is_write_failure(error: BaseException | None) -> bool:
    """Say whether this error, or one that caused it, means that the disk took no more data."""
    if error is None:
        return False
    if isinstance(error, sqlite3.Error):
        # SQLite reports a quota, or no room for its shared memory file, as an I/O error.
        return getattr(error, "sqlite_errorcode", 0) & 0xFF in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR)
    if isinstance(error, OSError):
        return error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
    return isinstance(error, DiskFull) or is_write_failure(error.__cause__)


def record_failure(error: BaseException | None) -> bool:
    """Remember the error for `is_full` if it is a failed write, and say whether it is one."""
    global _last_failure
    if failed := is_write_failure(error):
        _last_failure = monotonic()
    return failed


def is_full() -> bool:
    """Say whether a write has just failed in this process, or the embedded database's disk has no room left."""
    if monotonic() - _last_failure < FAILURE_LASTS_SECONDS:
        return True
    database = Path(connection.settings_dict.get("NAME", ""))
    return connection.vendor == "sqlite" and database.is_file() and shutil.disk_usage(database).free < LEAST_FREE_BYTES
