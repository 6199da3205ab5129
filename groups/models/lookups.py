"""Lets `__in` take a list of any length on SQLite, which limits the variables in a query."""

import json
from typing import Any

from django.db import models
from django.db.models import lookups
from django.db.models.fields import related_lookups

# Shorter lists go as they are, since the query planner makes use of their length.
LONG_LIST = 500


@models.Field.register_lookup
class In(lookups.In):  # type: ignore[type-arg]
    """Sends SQLite a long list as one JSON parameter. PostgreSQL's driver needs no such help.

    It replaces Django's own lookup, and so also serves prefetches and cascading deletes.
    """

    def process_rhs(self, compiler: Any, connection: Any) -> Any:
        sql, params = super().process_rhs(compiler, connection)
        if (
            connection.vendor == "sqlite"
            and len(params) > LONG_LIST
            and sql == f"({', '.join(['%s'] * len(params))})"  # no subquery or expression
            and all(isinstance(each, int | str) for each in params)  # dates are text by now
        ):
            return "(SELECT value FROM json_each(%s))", (json.dumps(params),)
        return sql, params


@models.ForeignObject.register_lookup
class RelatedIn(related_lookups.RelatedIn, In):
    """The same for foreign keys."""
