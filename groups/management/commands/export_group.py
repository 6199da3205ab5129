from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from groups.management.base import GroupCommand
from groups.models import Group
from groups.services.group_export import export_group
from groups.transactions import snapshot


class Command(GroupCommand):
    help = "Writes one whole group to a JSON file, for `import_group` on another site."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("file", type=Path)

    def run(self, group: Group, **options: Any) -> None:
        with snapshot(), options["file"].open("w", encoding="utf-8") as file:
            file.writelines(export_group(group))
        self.stdout.write(f"{group} is in {options['file']}.")
