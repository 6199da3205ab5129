"""A puzzle published before the group's midnight now opens then, so some stored results count."""

import datetime as dt
from typing import Any

from django.db import migrations
from django.db.models import F
from django.utils import timezone

# Those that are published at a fixed hour.
SLUGS = [
    "nerdle",
    "waffle",
    "mini",
    "queens",
    "tango",
    "zip",
    "mini-sudoku",
    "pinpoint",
    "crossclimb",
]


def ask_for_replays(apps: Any, schema_editor: Any) -> None:
    results = apps.get_model("dailies", "DailyResult")._base_manager
    timed = results.filter(puzzle__slug__in=SLUGS, finished_at__isnull=False)
    apps.get_model("groups", "Progress")._base_manager.filter(
        activity="dailies", group__in=timed.values("group")
    ).update(stale_from=dt.date.min, due_at=timezone.now(), version=F("version") + 1)


class Migration(migrations.Migration):
    dependencies = [("dailies", "0001_initial")]

    operations = [migrations.RunPython(ask_for_replays, migrations.RunPython.noop)]
