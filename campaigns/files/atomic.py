"""Atomic file writes. The settings and the wheel's build use this, so it imports only the standard library."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def replacing(target: Path, mode: int = 0o666) -> Iterator[Path]:
    """Yield a temporary path to write to, and rename it to `target` once it is whole and on the disk.

    After an error, `target` is as it was. An existing file keeps its permissions, and a new one gets `mode`.
    """
    if target.exists() and not target.is_file():
        # A pipe or a device has no content to lose, and a rename would remove it.
        yield target
        return
    target = target.resolve()
    partial = target.with_name(f".{secrets.token_hex(8)}.partial")
    try:
        partial.touch(mode, exist_ok=False)
        if target.exists():
            shutil.copymode(target, partial)
        yield partial
        with partial.open("rb+") as written:
            os.fsync(written.fileno())
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)
