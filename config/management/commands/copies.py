import sqlite3
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from campaigns.files import disk
from config import copies


class Command(BaseCommand):
    help = "Lists the copies of the embedded database, makes one, or puts one back."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--restore", metavar="NAME", help="a name from the list, or “latest”")
        parser.add_argument("--now", action="store_true", help="make a copy, even while the server runs")

    def handle(self, *args: Any, restore: str | None, now: bool, **options: Any) -> None:
        source = copies.database()
        if not source:
            raise CommandError("Only the embedded database is copied. Back PostgreSQL up with pg_dump.")
        if now and source.exists():
            copies.copy(source, "manual")
        named = {path.name: path for path in copies.list_copies(source)}
        if restore is None:
            self.stdout.write(
                "\n".join([f"In {source.parent / 'copies'}, with times in UTC:", *named])
                if named
                else "There is no copy yet."
            )
            return
        if restore != "latest" and restore not in named:
            raise CommandError(f"There is no copy named “{restore}”. The copies are: {', '.join(named) or 'none'}.")
        try:
            chosen = named.get(restore) or copies.find_latest(source)
            kept = copies.restore_copy(source, chosen)
        except copies.NoLatestCopy as error:
            raise CommandError(str(error)) from None
        except copies.InUse:
            raise CommandError("Banneret is running on this database. Stop it, then try again.") from None
        except (sqlite3.DatabaseError, OSError) as error:
            if disk.is_write_failure(error):
                raise
            raise CommandError(f"The copy “{restore}” cannot be put back: {error}") from None
        self.stdout.write(f"{chosen.name} is back." + (f" What it replaced is kept as {kept.name}." if kept else ""))
        self.stdout.write(f"It holds: {copies.summarize(source)}.")
