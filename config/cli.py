"""The `banneret` command."""

import io
import os
import sys
from argparse import ArgumentParser

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

from campaigns.files import disk
from config.base_settings import LOCALE_PATHS
from config.translations import compile_stale

WITHOUT_DATA = {"play", "odds", "read", "kingdom", "help", "--help", "-h", "version", "--version", "makemessages"}
"""Commands that must work with no database, and leave no data folder behind."""


def main() -> None:
    # The data folder must be known before the settings load, so any command can take it.
    parser = ArgumentParser(prog="banneret", add_help=False, allow_abbrev=False)
    parser.add_argument("--data")
    known, arguments = parser.parse_known_args()
    if known.data:
        os.environ["BANNERET_DATA"] = known.data
    if "--lan" in arguments:
        os.environ.setdefault("BANNERET_HOSTS", "*")
    offline = not arguments or arguments[0] in WITHOUT_DATA
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.base_settings" if offline else "config.settings")
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A Windows console or pipe may lack some of the characters in a name.
        sys.stdout.reconfigure(errors="replace")
    try:
        compile_stale(LOCALE_PATHS[0])
        execute_from_command_line(["banneret", *arguments])
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    except Exception as error:
        if not disk.is_write_failure(error):
            raise
        sys.exit(f"The disk is full, or cannot be written ({error}). Free some space, then try again.")
