"""The public demo group. Its people and results are invented."""

from collections.abc import Iterable, Sequence

from django.db import transaction
from django_scopes import scope

from groups.access.actors import OPERATOR
from groups.activities import every_activity
from groups.imports.files import File
from groups.imports.options import Options
from groups.imports.services import import_files
from groups.models import Group
from groups.replay.recalculation import catch_up_all
from groups.services.groups import DEMO_SLUG, create_group
from groups.ui.csv_writer import Cell, csv_lines

REGULARS = ("Mara", "Tom", "Zoë", "Idris", "Priya", "Callum", "Łucja", "Ben", "Noor", "Hattie")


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
    file = File(name, "".join(csv_lines(columns, rows)).encode())
    import_files(group, [file], Options(), by=OPERATOR)
