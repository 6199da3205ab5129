"""Adds share texts' grids, and the setting that lets members type in house results."""

from typing import Any

from django.db import migrations, models

HOUSE = [
    "five-letters",
    "equation",
    "colour-code",
    "lattice",
    "pipes",
    "bridges",
    "storm",
    "blooms",
    "trail",
    "traffic",
]


def keep_typing(apps: Any, schema_editor: Any) -> None:
    """A group with house results that were not played here carries on as it was."""
    results = apps.get_model("dailies", "DailyResult")._base_manager
    typed = results.filter(puzzle__slug__in=HOUSE, deleted_at=None).exclude(source="played")
    rules = apps.get_model("dailies", "Rules")._base_manager
    rules.filter(group__in=typed.values("group")).update(members_may_type=True)


class Migration(migrations.Migration):
    dependencies = [("dailies", "0003_result_source")]

    operations = [
        migrations.AddField(
            model_name="dailyresult",
            name="grid",
            field=models.CharField(blank=True, default="", max_length=200),
        ),
        migrations.AddField(
            model_name="rules",
            name="members_may_type",
            field=models.BooleanField(default=False),
        ),
        migrations.RunPython(keep_typing, migrations.RunPython.noop),
    ]
