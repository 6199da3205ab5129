from collections import Counter, defaultdict
from typing import Any

from django.db import migrations, models

PIECES = [
    "meeple",
    "pawn",
    "die",
    "star",
    "castle",
    "boat",
    "cat",
    "rocket",
    "gem",
    "tree",
    "house",
    "crown",
]


def deal(apps: Any, schema_editor: Any) -> None:
    """In each group, the first twelve players share nothing, and the first 144 no pair."""
    players = apps.get_model("groups", "Player").objects
    rows = players.order_by("is_retired", "pk").values_list("pk", "group", "merged_into")
    dealt: Counter[int] = Counter()
    holders = defaultdict(list)
    for pk, group, _ in sorted(rows, key=lambda row: row[2] is not None):
        lap, colour = divmod(dealt[group], 12)
        holders[colour, PIECES[(colour + lap) % 12]].append(pk)
        dealt[group] += 1
    for (colour, piece), pks in holders.items():
        players.filter(pk__in=pks).update(colour=colour, piece=piece)


class Migration(migrations.Migration):
    dependencies = [
        ("groups", "0003_earlier_departures"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="colour",
            field=models.PositiveSmallIntegerField(
                choices=[
                    (0, "Red"),
                    (1, "Green"),
                    (2, "Gold"),
                    (3, "Blue"),
                    (4, "Purple"),
                    (5, "Orange"),
                    (6, "Teal"),
                    (7, "Pink"),
                    (8, "Lime"),
                    (9, "Indigo"),
                    (10, "Brown"),
                    (11, "Grey"),
                ],
                default=0,
            ),
        ),
        migrations.AddField(
            model_name="player",
            name="piece",
            field=models.CharField(
                choices=[
                    ("meeple", "Meeple"),
                    ("pawn", "Pawn"),
                    ("die", "Die"),
                    ("star", "Star"),
                    ("castle", "Castle"),
                    ("boat", "Boat"),
                    ("cat", "Cat"),
                    ("rocket", "Rocket"),
                    ("gem", "Gem"),
                    ("tree", "Tree"),
                    ("house", "House"),
                    ("crown", "Crown"),
                ],
                default="meeple",
                max_length=10,
            ),
        ),
        migrations.RunPython(deal, migrations.RunPython.noop),
    ]
