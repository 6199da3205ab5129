from typing import Any

from django.core.management import CommandParser

from groups.access.actors import OPERATOR
from groups.api.tokens import make_token
from groups.management.base import GroupCommand
from groups.models import Group


class Command(GroupCommand):
    help = "Prints a new API token, which can read and write."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--name", default="Command line", help="shown in the change log")
        parser.add_argument("--read-only", action="store_true")

    def run(self, group: Group, **options: Any) -> None:
        can_write = not options["read_only"]
        self.stdout.write(make_token(group, options["name"], can_write=can_write, by=OPERATOR))
