import sys
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.db.models import Q

from campaigns.files.atomic import replacing
from campaigns.models import Campaign
from campaigns.upgrades import is_current
from theater.backup.writing import write, write_to


class Command(BaseCommand):
    help = "Writes a whole campaign as one JSON file. With no campaign, lists them."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("campaign", nargs="?", help="its name, or the key in its address")
        parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="instead of the standard output")

    def handle(self, *args: Any, campaign: str | None, output: Path | None, **options: Any) -> None:
        if not is_current():
            raise CommandError(
                "This database is new, or from an earlier version. Check --data, or run: banneret migrate"
            )
        listing = "\n".join(f"{each.key}  {each.name}" for each in Campaign.objects.all()) or "There is no campaign."
        if campaign is None:
            self.stdout.write(listing)
            return
        found = list(Campaign.objects.filter(Q(key=campaign) | Q(name__iexact=campaign)))
        if len(found) != 1:
            raise CommandError(f"“{campaign}” names {len(found)} campaigns. Give one of these keys:\n{listing}")
        try:
            if output:
                with replacing(output) as partial, partial.open("wb") as file:
                    write_to(file, found[0])
            else:
                # Not straight to the pipe: a slow reader would hold the campaign's lock.
                sys.stdout.buffer.write(write(found[0]))
                sys.stdout.buffer.flush()
        except OSError as error:
            raise CommandError(f"{output or 'The backup'} cannot be written: {error.strerror}.") from None
