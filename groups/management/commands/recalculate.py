from typing import Any

from django.core.management import CommandParser

from groups.access.actors import OPERATOR
from groups.errors import Refused
from groups.management.base import GroupCommand
from groups.models import Group
from groups.replay import recalculation
from groups.writes.writing import writing


class Command(GroupCommand):
    help = "Rebuilds everything derived from a group's results, from the start."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--check", action="store_true", help="change nothing, and fail if anything differs"
        )

    def run(self, group: Group, **options: Any) -> None:
        if not options["check"]:
            with writing(group, OPERATOR) as write:
                write.all_stale()
            recalculation.catch_up_all(group)
        elif wrong := recalculation.differences(group):
            raise Refused(f"The stored tables differ from a replay. {'; '.join(map(str, wrong))}.")
        self.stdout.write(f"The tables of {group} match its results.")
