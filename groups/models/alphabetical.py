"""Has the database put names in the order that people look for them in."""

from typing import Any

from django.db.backends.signals import connection_created
from django.db.models import Func
from django.dispatch import receiver

from groups.names import sort_key


class Alphabetical(Func):
    """A `name_key` column, to order by.

    PostgreSQL sorts by its database's locale. SQLite knows only code points, so it is lent
    `sort_key`.
    """

    arity = 1
    template = "%(expressions)s"

    def as_sqlite(self, compiler: Any, connection: Any, **context: Any) -> Any:
        return self.as_sql(compiler, connection, template="sort_key(%(expressions)s)", **context)


@receiver(connection_created)
def _lend_sort_key(connection: Any, **_: Any) -> None:
    if connection.vendor == "sqlite":
        # An outer join gives nulls.
        connection.connection.create_function(
            "sort_key", 1, lambda key: key and sort_key(key), deterministic=True
        )
