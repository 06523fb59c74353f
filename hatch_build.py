"""Compiles the translations into the wheel, so that nobody needs gettext to install it."""

import runpy
import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileTranslations(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        sys.path.insert(0, self.root)
        runpy.run_path(str(root / "config" / "translations.py"))["compile_stale"](root / "locale")
