import json
import sys
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandParser
from django.utils import translation

from campaigns.i18n import translate
from rulesets.core import limits
from rulesets.core.text import Refusal, phrase


def read_file(path: Path, most: int = limits.FILE_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(most + 1)
    except OSError as error:
        raise Refusal(phrase("The file cannot be read: {reason}.", reason=str(error.strerror))) from None
    limits.require_size(len(content), most)
    return content


class FileCommand(BaseCommand):
    """A command that reports on several files, with no database. A refused file does not stop the others."""

    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
        parser.add_argument("--json", action="store_true", dest="as_json", help="print one line of JSON for each file")
        parser.add_argument("--language", choices=["en", "fr"], default="en", help="of the report and of errors")

    def report(self, path: Path, content: bytes, **options: Any) -> str:
        raise NotImplementedError

    def handle(self, *args: Any, files: list[Path], language: str, **options: Any) -> None:
        with translation.override(language):
            done = [self._print(path, options) for path in files]
        if not all(done):
            sys.exit(1)

    def _print(self, path: Path, options: dict[str, Any]) -> bool:
        try:
            self.stdout.write(self.report(path, read_file(path), **options))
        except Refusal as refusal:
            if options["as_json"]:
                self.stdout.write(json.dumps({"error": translate(refusal.reason)}))
            else:
                self.stderr.write(f"{path}: {translate(refusal.reason)}")
            return False
        return True
