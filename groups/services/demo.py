"""The public demo group, and what it shares with trials: invented people and results."""

from collections.abc import Iterable, Sequence

from django.db import transaction
from django_scopes import scope

from groups.access.actors import OPERATOR, Actor
from groups.activities import every_activity
from groups.imports.files import File
from groups.imports.options import Options
from groups.imports.services import BatchImport, import_files, recognise
from groups.models import Group, Role, new_public_id
from groups.replay.recalculation import catch_up_all
from groups.services.groups import DEMO_SLUG, create_group
from groups.ui.csv_writer import Cell, csv_lines
from groups.writes.writing import writing

REGULARS = ("Mara", "Tom", "Zoë", "Idris", "Priya", "Callum", "Łucja", "Ben", "Noor", "Hattie")
INVENTOR = Actor(Role.OWNER, via="The trial")


def add_demo() -> Group:
    with transaction.atomic():
        group = create_group(
            DEMO_SLUG, "The Meeple & Anchor", activities=list(every_activity()), is_public=True
        )
        with scope(group=group):
            for activity in every_activity().values():
                activity.add_demo(group)
    catch_up_all(group)
    return group


def import_rows(
    group: Group, name: str, columns: Sequence[str], rows: Iterable[Iterable[Cell]]
) -> None:
    """Add demo results through the ordinary importer, as a CSV file."""
    import_files(group, [_file(name, columns, rows)], Options(), by=OPERATOR)


def import_trial_rows(
    group: Group, name: str, columns: Sequence[str], rows: Iterable[Iterable[Cell]]
) -> None:
    """The same for a trial, which is inside `save_import` already."""
    with writing(group, INVENTOR) as write:
        batch_import = BatchImport(write, {}, new_public_id())
        batch_import.add(recognise(group, _file(name, columns, rows), Options()))
        batch_import.finish()


def _file(name: str, columns: Sequence[str], rows: Iterable[Iterable[Cell]]) -> File:
    return File(name, "".join(csv_lines(columns, rows)).encode())
