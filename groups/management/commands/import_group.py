from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandParser

from groups.management.base import SiteCommand
from groups.services.group_export import import_group
from groups.services.members import make_owner_link


class Command(SiteCommand):
    help = "Adds a group from `export_group`'s file, and prints a link that makes its owner."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--slug", help="its address here; the one it had, unless given")

    def handle(self, *args: Any, file: Path, slug: str | None, **options: Any) -> None:
        with file.open("rb") as export:
            group = import_group(export, slug)
        self.stdout.write(f"Added {group}, with the slug {group.slug}.")
        self.stdout.write("Whoever joins by this link first becomes its owner:")
        self.stdout.write(settings.SITE_URL + make_owner_link(group).get_absolute_url())
