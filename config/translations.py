"""Compilation of .po files without gettext, which Windows and macOS lack."""

from pathlib import Path

import polib

from campaigns.files.atomic import replacing


def compile_stale(locale: Path) -> None:
    for source in locale.glob("*/LC_MESSAGES/*.po"):
        compiled = source.with_suffix(".mo")
        if not compiled.exists() or compiled.stat().st_mtime < source.stat().st_mtime:
            with replacing(compiled) as partial:
                polib.pofile(str(source)).save_as_mofile(str(partial))
