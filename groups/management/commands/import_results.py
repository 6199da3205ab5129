import shlex
from argparse import ArgumentTypeError
from pathlib import Path
from typing import Any, get_args

from django.core.management import CommandParser

from groups.access.actors import OPERATOR
from groups.errors import Refused
from groups.imports.cells import read_worksheets
from groups.imports.files import MAX_BYTES, File
from groups.imports.messages import quote
from groups.imports.options import Figures, Options, Question
from groups.imports.services import column_mapper, import_files, with_options
from groups.imports.tables import columns_headed
from groups.imports.tabs import part_to_map
from groups.management.base import GroupCommand, date_argument
from groups.models import Group
from groups.replay.recalculation import catch_up_all
from groups.ui.wording import listed

_FLAGS = {
    "date": "Give --date.",
    "date_order": "Give --date-order dmy or --date-order mdy, or ymd.",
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
            "--date-order", choices=["dmy", "mdy", "ymd"], help="for dates such as 03/04/2026"
        )
        parser.add_argument(
            "--column",
            action="append",
            default=[],
            type=_column_argument,
            metavar="HEADER=HOLDS",
            help='what a column of a sheet of plays holds, such as "Pizza=ignore"',
        )
        parser.add_argument(
            "--figures",
            choices=get_args(Figures),
            help="what the numbers under the players' names are",
        )
        parser.add_argument("--hidden-tabs", action="store_true", help="read these in a workbook")

    def run(self, group: Group, **options: Any) -> None:
        files = [_open(path) for path in options["files"]]
        answers = Options(
            date=options["date"],
            date_order=options["date_order"],
            game=options["game"],
            named_columns=dict(options["column"]),
            figures=options["figures"],
            hidden_tabs=options["hidden_tabs"],
        )
        files = [with_options(file, answers) for file in files]
        for name in answers.named_columns:
            _check_column(name, files)
        try:
            reports = import_files(group, files, answers, by=OPERATOR, dry_run=options["dry_run"])
        except Question as question:
            raise Refused(f"{question} {_how_to_answer(question, group, files)}".strip()) from None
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


def _column_argument(text: str) -> tuple[str, str]:
    header, _, holds = text.rpartition("=")
    if not header.strip():
        raise ArgumentTypeError('write a header and what it holds, such as "Pizza=ignore"')
    return header, holds.strip().casefold()


def _check_column(name: str, files: list[File]) -> None:
    """A mistyped header would otherwise be passed over in silence."""
    heads = (
        line.cells
        for file in files
        for worksheet in read_worksheets(file)
        for line in worksheet.head
    )
    if not any(columns_headed(cells, name) for cells in heads):
        raise Refused(f"No column is headed {quote(name)}.")


def _how_to_answer(question: Question, group: Group, files: list[File]) -> str:
    mapper = column_mapper(group)
    if question.field != "columns" or mapper is None:
        return _FLAGS.get(question.field or "", "")
    asked = [file for file in files if str(question).startswith(f"{file.name}: ")]
    guesses = [
        "--column " + shlex.quote(f"{column['header'] or column['number'] + 1}={column['role']}")
        for file in asked[:1]
        for column in mapper.columns(part_to_map(group, file))
    ]
    return (
        "Give --column HEADER=HOLDS for each that is in doubt or wrong. The best guess is:\n"
        f"  {' '.join(guesses)}\n"
        f"A column can hold: {', '.join(role for role, _ in mapper.roles)}.\n"
        "For a whole file, there are also --game, --date and --hidden-tabs."
    )


def _open(path: Path) -> File:
    try:
        with path.open("rb") as stream:
            return File(path.name, stream.read(MAX_BYTES + 1))
    except OSError as error:
        raise Refused(f"{path}: {error.strerror}.") from None
    except Refused as refusal:
        raise Refused(f"{path}: {refusal}") from None
