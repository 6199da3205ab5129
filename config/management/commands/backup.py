from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from config.backups import back_up
from groups.management.base import SiteCommand


class Command(SiteCommand):
    help = "Writes the whole site to one file. It is safe while the site is in use."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        back_up(file)
        self.stdout.write(f"Backed up the site to {file}.")
