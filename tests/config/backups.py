"""What the tests of backups share."""

import gzip
import json

from django.apps import apps
from django_scopes import scope, scopes_disabled

from groups.activities import boards_of
from groups.models import Change
from tests.helpers import board
from tests.routes import make_world

AWKWARD = 'Łucja 🎲 "\\N"\t\\\r\n\u2028 %s ?'


def awkward_site():
    """A group with something of every kind in it."""
    group = make_world(slug="club").group
    with scope(group=group):
        before = {"text": AWKWARD, "numbers": [0.1 + 0.2, 2**70, -1e-7], "nothing": None}
        Change.objects.create(group=group, via=AWKWARD, before=before, after="null")
    return group


def every_row():
    """By the ORM and today's models, where a backup goes by the migrations."""
    with scopes_disabled():
        return {
            model._meta.db_table: {row["pk"]: row for row in _rows(model)}
            for model in apps.get_models(include_auto_created=True)
        }


def _rows(model):
    return model._base_manager.values("pk", *(f.attname for f in model._meta.concrete_fields))


def boards(group):
    with scope(group=group):
        return {name: board(group, name) for name in boards_of(group)}


def lines_of(path):
    with gzip.open(path) as file:
        return [json.loads(line) for line in file]


def contents(path):
    """Each table's rows, read as the manual says the format is."""
    tables = {}
    for line in lines_of(path)[1:-1]:
        if isinstance(line, dict):
            columns, rows = line["columns"], tables.setdefault(line["table"], [])
        else:
            rows.append(dict(zip(columns, line, strict=True)))
    return tables
