from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from groups.actors import OPERATOR
from groups.errors import Refused
from groups.imports.files import MAX_BYTES, File
from groups.imports.options import Options, Question
from groups.imports.services import import_files
from groups.management.base import GroupCommand, date_argument
from groups.models import Group
from groups.recalculation import catch_up_all
from groups.wording import listed

_FLAGS = {
    "date": "Give --date.",
    "date_order": "Give --date-order dmy or --date-order mdy.",
    "game": "Give --game.",
    "figures": "Give --figures places, --figures scores or --figures mixed.",
    "hidden_tabs": "Give --hidden-tabs.",
}
_OFFERS = {
    "game": "For another game, give --game.",
    "hidden_tabs": "To read them, give --hidden-tabs.",
}


class Command(GroupCommand):
    help = "Imports results from files, each recognised by its content. All or nothing."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
        parser.add_argument("--dry-run", action="store_true", help="report, but save nothing")
        parser.add_argument("--date", type=date_argument, help="for files that give none")
        parser.add_argument("--game", default="", help="for sheets that name none")
        parser.add_argument(
            "--date-order", choices=["dmy", "mdy"], help="for dates such as 03/04/2026"
        )
        parser.add_argument("--hidden-tabs", action="store_true", help="read these in a workbook")

    def run(self, group: Group, **options: Any) -> None:
        files = [_open(path) for path in options["files"]]
        answers = Options(
            options["date"],
            options["date_order"],
            options["game"],
            hidden_tabs=options["hidden_tabs"],
        )
        try:
            reports = import_files(group, files, answers, by=OPERATOR, dry_run=options["dry_run"])
        except Question as question:
            raise Refused(f"{question} {_FLAGS.get(question.field or '', '')}".strip()) from None
        for report in reports:
            self.stdout.write(f"{report.file} ({report.kind}): {report}.")
            if report.new_players:
                self.stdout.write(f"  New players: {listed(report.new_players)}.")
            shown = report.first_results if options["dry_run"] else []
            for line in [
                *(f"Would save: {result}" for result in shown),
                *(f"{offer} {_OFFERS[name]}" for name, offer in report.offers.items()),
                *report.notes,
                *(f"Skipped: {why}" for why in report.skipped),
            ]:
                self.stdout.write(f"  {line}")
        if options["dry_run"]:
            self.stdout.write("This was a dry run: nothing was saved.")
        else:
            catch_up_all(group)


def _open(path: Path) -> File:
    try:
        with path.open("rb") as stream:
            return File(path.name, stream.read(MAX_BYTES + 1))
    except OSError as error:
        raise Refused(f"{path}: {error.strerror}.") from None
    except Refused as refusal:
        raise Refused(f"{path}: {refusal}") from None
