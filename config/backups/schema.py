"""The database as its applied migrations describe it, which may not be as today's models do."""

from collections.abc import Set

from django.core.management.sql import emit_post_migrate_signal
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from config.backups.tables import Table

# An app's label, and the name of one of its migrations.
Migration = tuple[str, str]


def applied() -> set[Migration]:
    return set(MigrationRecorder(connection).applied_migrations())


def unknown(migrations: Set[Migration]) -> list[str]:
    """The names of the migrations that this release does not have."""
    return sorted(map(".".join, migrations - MigrationLoader(None).disk_migrations.keys()))


def tables() -> dict[str, Table]:
    loader = MigrationLoader(connection)
    state = loader.project_state(
        [key for key in loader.graph.nodes if key in loader.applied_migrations]
    )
    found = [
        Table(model)
        for model in state.apps.get_models(include_auto_created=True)
        if model._meta.managed and not model._meta.proxy
    ]
    return {table.name: table for table in sorted(found, key=lambda table: table.name)}


def rebuild(migrations: Set[Migration]) -> None:
    """Drop the site's tables, and make those that `migrations` made."""
    # By prefix, since a newer release may have left tables that this one has never heard of.
    prefixes = ("django_", *(f"{app}_" for app, _ in applied()))
    cascade = " CASCADE" if connection.vendor == "postgresql" else ""
    with connection.cursor() as cursor:
        for name in connection.introspection.table_names():
            if name.startswith(prefixes):
                cursor.execute(f"DROP TABLE {connection.ops.quote_name(name)}{cascade}")
    executor = MigrationExecutor(connection, _check_constraints)
    everything = executor.migration_plan(executor.loader.graph.leaf_nodes())
    plan = [step for step in everything if (step[0].app_label, step[0].name) in migrations]
    executor.migrate(None, plan)


def migrate_forward() -> None:
    executor = MigrationExecutor(connection, _check_constraints)
    latest = executor.loader.graph.leaf_nodes()
    if executor.migration_plan(latest):
        executor.migrate(latest)
        emit_post_migrate_signal(0, False, connection.alias)  # adds content types and permissions


def _check_constraints(action: str, *details: object) -> None:
    """Leave PostgreSQL as a commit after each migration would have left it.

    It will not alter a table whose rows still await their checks. And a foreign key that a
    migration has just added is checked row by row, before the table it points at has been loaded.
    """
    if action == "apply_success":
        connection.check_constraints()
