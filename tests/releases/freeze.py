"""Saves a site as this checkout writes it: python -m tests.releases.freeze FOLDER

Run it at each release that changes a format. Never change a folder afterwards: if its tests fail,
the new migration is what is wrong.
"""

import datetime as dt
import gzip
import json
import os
import sys
from pathlib import Path

import django
import time_machine
from django.core.management import call_command
from django.db import connection
from django.test.utils import setup_test_environment
from django_scopes import scope

MOMENT = dt.datetime(2026, 11, 20, 21, tzinfo=dt.UTC)


def freeze(folder):
    from tests.config.backups import boards
    from tests.releases.mid_game import carry_on, leave_half_played

    call_command("migrate", verbosity=0)
    with time_machine.travel(MOMENT - dt.timedelta(days=1)):
        group = _group_with_a_past()
    with time_machine.travel(MOMENT, tick=False):
        leave_half_played(group)
        _write(folder / "boards.json", boards(group))
        call_command("backup", str(folder / "site.backup"))
        call_command("export_group", "club", str(folder / "group.json"))
        connection.cursor().execute("VACUUM")
        (folder / "database.gz").write_bytes(gzip.compress(connection.connection.serialize()))
        _write(folder / "carried_on.json", carry_on(group))


def _group_with_a_past():
    from backgammon.review.jobs import review_waiting
    from groups.models import Role
    from tests.backgammon.play.factories import contest, until
    from tests.dailies.play.playing import CRANE, played, set_daily
    from tests.routes import grow_world, make_world

    world = make_world(slug="club")
    grow_world(world)
    review_waiting()
    member, admin = world.members[Role.MEMBER], world.members[Role.ADMIN]
    with scope(group=world.group):
        until(contest(member, admin, seed="to the end"), lambda each: each.is_over)
        set_daily(world.group, "five-letters", CRANE)
        played(admin, "jumpy", "crane")
    return world.group


def _write(path, value):
    path.write_text(json.dumps(value, ensure_ascii=False, indent=1) + "\n")


if __name__ == "__main__":
    os.environ.update(DJANGO_SETTINGS_MODULE="tests.settings", TEST_DATABASE_URL="")
    django.setup()
    setup_test_environment()
    freeze(Path(sys.argv[1]))
