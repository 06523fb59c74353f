from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser, call_command

from campaigns.files.command import read_file
from campaigns.models import User
from rulesets.core import limits
from rulesets.core.text import Refusal
from theater.backup.restoring import restore


class Command(BaseCommand):
    help = "Restores a backup as a new campaign."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--gm", metavar="NAME", help="the account that will run it (the site's owner)")

    def handle(self, *args: Any, file: Path, gm: str | None, **options: Any) -> None:
        call_command("migrate", verbosity=0)
        accounts = User.objects.filter(guest=False, is_active=True).order_by("pk")
        user = (accounts.filter(username=gm) if gm else accounts.filter(is_superuser=True)).first()
        if not user:
            names = ", ".join(accounts.values_list("username", flat=True))
            raise CommandError(
                f"Name its GM with --gm: {names}"
                if names
                else "This site has no account yet. Start it and make one, or run: banneret createsuperuser"
            )
        try:
            campaign = restore(user=user, content=read_file(file, limits.BACKUP_BYTES))
        except Refusal as refusal:
            raise CommandError(f"{file}: {refusal}") from None
        self.stdout.write(f"{campaign.name} is restored for {user}, at {campaign.get_absolute_url()}")
