"""Saves a site as this checkout writes it: python -m tests.releases.freeze FOLDER

Run it at each release that changes a format. Never change a folder afterwards: if its tests fail,
the new migration is what is wrong.
"""

import json
import os
import sys
from pathlib import Path

import django
import time_machine
from django.core.management import call_command

MOMENT = "2026-11-20T21:00:00+00:00"


def freeze(folder):
    from tests.config.backups import boards
    from tests.routes import grow_world, make_world

    call_command("migrate", verbosity=0)
    world = make_world(slug="club")
    grow_world(world)
    tables = json.dumps(boards(world.group), ensure_ascii=False, indent=1)
    (folder / "boards.json").write_text(f"{tables}\n")
    call_command("backup", str(folder / "site.backup"))
    call_command("export_group", "club", str(folder / "group.json"))


if __name__ == "__main__":
    os.environ.update(DJANGO_SETTINGS_MODULE="tests.settings", TEST_DATABASE_URL="")
    django.setup()
    with time_machine.travel(MOMENT):
        freeze(Path(sys.argv[1]))
