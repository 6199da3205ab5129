"""Gives plays their details, and games their player counts, lengths, expansions and copies."""

import django.db.models.deletion
from django.db import migrations, models

import groups.models.tenant


class Migration(migrations.Migration):
    dependencies = [
        ("groups", "0003_earlier_departures"),
        ("nights", "0003_result_source"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="least_players",
            field=models.PositiveSmallIntegerField(default=None, null=True),
        ),
        migrations.AddField(
            model_name="game",
            name="minutes",
            field=models.PositiveSmallIntegerField(default=None, null=True),
        ),
        migrations.AddField(
            model_name="game",
            name="most_players",
            field=models.PositiveSmallIntegerField(default=None, null=True),
        ),
        migrations.AddField(
            model_name="play",
            name="location",
            field=models.CharField(blank=True, default="", max_length=200),
        ),
        migrations.AddField(
            model_name="play",
            name="minutes",
            field=models.PositiveSmallIntegerField(default=None, null=True),
        ),
        migrations.AddField(
            model_name="play",
            name="variant",
            field=models.CharField(blank=True, default="", max_length=200),
        ),
        migrations.AddField(
            model_name="seat",
            name="role",
            field=models.CharField(blank=True, default="", max_length=200),
        ),
        migrations.AddField(
            model_name="seat",
            name="started",
            field=models.BooleanField(default=False),
        ),
        migrations.CreateModel(
            name="Expansion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "public_id",
                    models.CharField(
                        default=groups.models.tenant.new_public_id, editable=False, max_length=12
                    ),
                ),
                ("name", models.CharField(max_length=200)),
                ("name_key", models.TextField(editable=False)),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="expansions",
                        to="nights.game",
                    ),
                ),
                (
                    "group",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="groups.group",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="ExpansionUsed",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "expansion",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="uses",
                        to="nights.expansion",
                    ),
                ),
                (
                    "group",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="groups.group",
                    ),
                ),
                (
                    "play",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="expansions_used",
                        to="nights.play",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "expansions used",
            },
        ),
        migrations.CreateModel(
            name="Copy",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="copies",
                        to="nights.game",
                    ),
                ),
                (
                    "group",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="groups.group",
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="groups.player",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "copies",
                "constraints": [
                    models.UniqueConstraint(
                        fields=("group", "game", "owner"), name="one_copy_an_owner"
                    ),
                    models.UniqueConstraint(
                        condition=models.Q(("owner", None)),
                        fields=("group", "game"),
                        name="one_copy_a_group",
                    ),
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="expansion",
            constraint=models.UniqueConstraint(
                fields=("group", "public_id"), name="nights_expansion_public_id"
            ),
        ),
        migrations.AddConstraint(
            model_name="expansion",
            constraint=models.UniqueConstraint(
                fields=("group", "game", "name_key"), name="one_expansion_a_name"
            ),
        ),
        migrations.AddConstraint(
            model_name="expansionused",
            constraint=models.UniqueConstraint(
                fields=("group", "play", "expansion"), name="one_use_a_play"
            ),
        ),
    ]
