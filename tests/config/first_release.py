"""Makes the frozen site that every later release must open: python -m tests.config.first_release

Never run this once a release is out. If its test fails then, the new migration is what is wrong.
"""

import json
import os
from pathlib import Path

import django
import time_machine
from django.core.management import call_command

BACKUP = Path(__file__).with_suffix(".backup")
BOARDS = Path(__file__).with_suffix(".json")
MOMENT = "2026-11-20T21:00:00+00:00"


def freeze():
    from tests.config.backups import boards
    from tests.routes import grow_world, make_world

    call_command("migrate", verbosity=0)
    world = make_world(slug="club")
    grow_world(world)
    BOARDS.write_text(json.dumps(boards(world.group), ensure_ascii=False, indent=1) + "\n")
    call_command("backup", str(BACKUP))


if __name__ == "__main__":
    os.environ.update(DJANGO_SETTINGS_MODULE="tests.settings", TEST_DATABASE_URL="")
    django.setup()
    with time_machine.travel(MOMENT):
        freeze()
