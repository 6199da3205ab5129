"""Gives daily results a source, and works it out for those already here."""

from django.db import migrations, models

from groups.writes.past_sources import for_every_group


class Migration(migrations.Migration):
    dependencies = [
        ("groups", "0003_earlier_departures"),
        ("imports", "0002_former_names_and_undoing"),
        ("dailies", "0002_replay_early_results"),
    ]

    operations = [
        migrations.AddField(
            model_name="dailyresult",
            name="source",
            field=models.CharField(
                blank=True,
                choices=[
                    ("played", "Played on this site"),
                    ("typed", "Typed in"),
                    ("pasted", "Pasted from share text"),
                    ("imported", "Imported from a file"),
                    ("api", "Sent through the API"),
                ],
                default="",
                max_length=10,
            ),
        ),
        migrations.RunPython(
            for_every_group("dailies.dailyresult", "daily"), migrations.RunPython.noop
        ),
    ]
