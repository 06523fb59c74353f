"""Limits on what is read from a file. Each is far above real use, and docs/import-export.md states them."""

from rulesets.core.text import Refusal, Text, phrase

MB = 2**20
FILE_BYTES = 5 * MB
PICTURE_BYTES = 20 * MB
TEXT_CHARACTERS = 1_000_000
UNPACKED_BYTES = 30 * MB
BACKUP_BYTES = 250 * MB
ROWS = 20_000
COLUMNS = 200
TABS = 100
CELLS = 500_000
ARMIES_IN_AN_IMPORT = 500
ARMIES_IN_A_BATTLE = 60
STEPS_IN_A_FILE = 2_000
COMMANDS_IN_A_FILE = 20_000
ENTRIES_IN_A_FILE = 500
CHARACTERS_IN_A_NAME = 80
NESTING = 40
DIGITS = 20
"""The most digits in any number of a JSON file. A figure has its own, lower, range."""


def require_at_most(count: int, most: int, what: Text, field: str = "") -> None:
    if count > most:
        raise Refusal(phrase("There are too many {what}: the limit is {most}.", what=what, most=most), field)


def require_size(size: int, most: int = FILE_BYTES) -> None:
    if size > most:
        raise Refusal(phrase("The file is too large: the limit is {most} MB.", most=most // MB))
