"""Lets a test count a group's replays, and hold one half done, whichever process runs it."""

import os
import time
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django_scopes import scope

from config.game_nights import GameNights
from groups.models import Progress
from tests.servers import wait_until

WATCHED = [
    f"{__name__}.WatchedNights" if path.endswith(".GameNights") else path
    for path in settings.ACTIVITIES
]


class WatchedNights(GameNights):
    def recalculate(self, run):
        rewrites = super().recalculate(run)
        if run.result is None:
            with _note(run.group, "replays").open("a") as file:
                print(os.getpid(), file=file)
            while _note(run.group, "hold").exists():
                time.sleep(0.02)
        return rewrites


def _note(group, kind):
    return Path(os.environ["WATCHING"], f"{group.slug}.{kind}")


def replays(group):
    """The process that ran each."""
    note = _note(group, "replays")
    return [int(pid) for pid in note.read_text().split()] if note.exists() else []


@contextmanager
def holding(group):
    """Meanwhile the group's replays stop short of publishing. Gives a way to wait for one."""
    before = len(replays(group))
    _note(group, "hold").touch()
    try:
        yield lambda: wait_until(lambda: replays(group)[before:], "a replay to start")[0]
    finally:
        _note(group, "hold").unlink()


def is_fresh(group):
    with scope(group=group):
        return not Progress.objects.filter(stale_from__isnull=False).exists()
