from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.db import connection
from django.utils import timezone

from config.backups import files, schema
from groups.errors import Refused
from groups.models import Group, User
from groups.transactions import snapshot


def back_up(path: Path) -> None:
    """Write a snapshot of every table to `path`, without blocking writers."""
    if path.exists() and not path.is_file():
        raise Refused(f"{path} is not a file. Name the file to write.")
    if path.resolve() == Path(connection.settings_dict["NAME"]).resolve():
        raise Refused(f"{path} is the database itself. Name another file.")
    with snapshot():
        migrations = schema.applied()
        if unknown := schema.unknown(migrations):
            raise Refused(
                f"A newer release has migrated this database ({unknown[0]}). "
                "Back it up with that release."
            )
        header = {"made_at": timezone.now().isoformat(), "migrations": sorted(migrations)}
        try:
            files.write(path.resolve(), header, _lines())
        except OSError as error:
            raise Refused(f"Cannot write {path}: {error.strerror}.") from None


def has_data() -> bool:
    """Whether the site has any account or group. It need not have been migrated."""
    present = connection.introspection.table_names()
    return any(
        model._meta.db_table in present and model._base_manager.exists() for model in (Group, User)
    )


def _lines() -> Iterator[Any]:
    for table in schema.tables().values():
        yield {"table": table.name, "columns": table.columns}
        yield from table.rows()
