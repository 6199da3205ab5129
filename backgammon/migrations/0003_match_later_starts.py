from typing import Any

from django.db import migrations, models

POINTS = {"single": 1, "gammon": 2, "backgammon": 3}


def recover_from_the_log(apps: Any, schema_editor: Any) -> None:
    """A sitting that was saved by score alone, between listed games, is in the change log."""
    changes = apps.get_model("groups", "Change").objects.filter(kind="backgammon-match")
    matches = apps.get_model("backgammon", "Match").objects
    for change in changes.filter(verb="resumed").order_by("id"):
        before, after = change.before, change.after
        played = len(before["games"])
        match = matches.filter(group=change.group_id, public_id=change.subject).first()
        # After a correction, there is no telling which games the score lay between.
        corrections = changes.filter(
            group=change.group_id, subject=change.subject, verb="corrected"
        )
        if not match or not 0 < played < len(after["games"]) or corrections.exists():
            continue
        since, *score = [[0, match.first_start, match.second_start], *match.later_starts][-1]
        for game in before["games"][since:]:
            score[game["winner"] != before["first"]] += POINTS[game["result"]] * game["cube"]
        if score != before["score"]:
            match.later_starts.append([played, *before["score"]])
            match.save(update_fields=["later_starts"])


class Migration(migrations.Migration):
    dependencies = [("backgammon", "0002_room_to_update")]

    operations = [
        migrations.AddField(
            model_name="match", name="later_starts", field=models.JSONField(default=list)
        ),
        migrations.RunPython(recover_from_the_log, migrations.RunPython.noop),
    ]
