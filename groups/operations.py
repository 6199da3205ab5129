"""Operations for migrations. Released ones use these, so keep them working."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def leave_room_to_update(table: str) -> migrations.RunPython:
    """Have PostgreSQL half fill a table's pages, so that updating every row touches no index."""

    def forwards(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
        if editor.connection.vendor == "postgresql":
            editor.execute(f"ALTER TABLE {editor.quote_name(table)} SET (fillfactor = 50)")

    return migrations.RunPython(forwards, migrations.RunPython.noop)
