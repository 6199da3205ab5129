from typing import Any

from django.core.management import CommandParser

from groups.activities import every_activity
from groups.management.base import GroupCommand
from groups.models import Group
from groups.transactions import snapshot
from groups.ui.csv_writer import csv_lines


class Command(GroupCommand):
    help = "Prints one activity's results as CSV, oldest first."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        self.exports = {each.export.name: each.export for each in every_activity().values()}
        parser.add_argument("results", choices=self.exports)

    def run(self, group: Group, **options: Any) -> None:
        export = self.exports[options["results"]]
        with snapshot():
            for line in csv_lines(export.columns, export.rows()):
                self.stdout.write(line, ending="")
