from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from config.backups import restore
from groups.errors import Refused


# Not a SiteCommand, since it needs no database to have been made.
class Command(BaseCommand):
    help = "Makes this site the one in a backup, from either database and any earlier release."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--overwrite", action="store_true", help="replace the accounts and groups already here"
        )

    def handle(self, *args: Any, file: Path, overwrite: bool, **options: Any) -> None:
        try:
            restore(file, overwrite=overwrite)
        except Refused as refusal:
            raise CommandError(str(refusal)) from None
        self.stdout.write(f"Restored the site from {file}.")
