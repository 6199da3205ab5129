import json
from typing import Any

from django.core.management import CommandParser

from groups.activities import boards_of
from groups.errors import Refused
from groups.management.base import GroupCommand, date_argument
from groups.models import Group
from groups.replay.recalculation import catch_up_all
from groups.standings import boards
from groups.transactions import snapshot
from groups.ui.wording import listed


class Command(GroupCommand):
    help = "Prints one of a group's boards."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("board")
        parser.add_argument("--date", type=date_argument, help="picks the season or the day")
        parser.add_argument("--format", choices=["table", "csv", "json"], default="table")

    def run(self, group: Group, **options: Any) -> None:
        available = boards_of(group)
        board = available.get(options["board"])
        if board is None:
            raise Refused(f"There is no board “{options['board']}”. Try {listed(available)}.")
        catch_up_all(group)  # a terminal has no "Recalculating" notice
        with snapshot():
            rows = board.rows(group, options["date"] or group.today())
        if options["format"] == "json":
            self.stdout.write(json.dumps(boards.as_json(rows), ensure_ascii=False, indent=2))
        else:
            lines = boards.as_csv if options["format"] == "csv" else boards.as_text
            self.stdout.write("".join(lines(board, rows)), ending="")
