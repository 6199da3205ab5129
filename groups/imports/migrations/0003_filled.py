"""Lets an import note what it filled in, for an undo to take out."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("imports", "0002_former_names_and_undoing"),
    ]

    operations = [
        migrations.AddField(
            model_name="batch",
            name="filled",
            field=models.JSONField(default=dict),
        ),
    ]
