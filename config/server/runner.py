"""Does the background work of a site that has no broker."""

import datetime as dt
import fcntl
import time
from itertools import islice
from multiprocessing.process import BaseProcess

from django.conf import settings
from django.db import close_old_connections, connection
from django.utils import timezone

from config.backups import nightly
from config.server.processes import spawn
from groups import schedule
from groups.background import jobs
from groups.imports.jobs import claim_waiting
from groups.notices.lanes import start_sending
from groups.replay import recalculation, scheduling

POLL_SECONDS = 0.4
JOB_SECONDS = 60
NOTICE_SECONDS = 2
# So that a small import need not wait for a large one.
IMPORTS_AT_ONCE = 2


class Runner:
    def __init__(self) -> None:
        self._next_jobs, self._is_taking_over = 0.0, True
        self._next_notices = 0.0
        self._importers: list[BaseProcess] = []

    def take_turn(self) -> None:
        close_old_connections()
        connection.ensure_connection()  # or each job would log its own failure to connect
        if self._is_taking_over:
            # Whatever the last runner had begun died with it, so there is no need to wait.
            scheduling.resume_overdue(timezone.now() + recalculation.PATIENCE)
            self._is_taking_over = False
        self._start_imports()
        if time.monotonic() >= self._next_jobs:
            self._next_jobs = time.monotonic() + JOB_SECONDS
            jobs.run([*schedule.short_jobs(), start_backup], timezone.now())
        if time.monotonic() >= self._next_notices:
            self._next_notices = time.monotonic() + NOTICE_SECONDS
            jobs.run([start_sending], timezone.now())
        jobs.run([scheduling.resume_when_quiet], timezone.now())

    def _start_imports(self) -> None:
        """Each in a process of its own, which holds up no replay and gives its memory back."""
        self._importers = [process for process in self._importers if process.is_alive()]
        room = IMPORTS_AT_ONCE - len(self._importers)
        for draft in islice(claim_waiting(timezone.now()), room):
            self._importers.append(
                spawn("groups.imports.jobs.work", draft.group_id, draft.public_id)
            )


def start_backup(now: dt.datetime) -> None:
    """In a process of its own, so that it holds up no replay."""
    if nightly.claim(now):
        spawn("config.backups.nightly.make", now)


def run_in_background() -> None:
    """Of several servers on one data folder, one does the work and the others wait to take over."""
    with (settings.DATA_DIR / "runner.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        runner = Runner()
        while True:
            try:
                runner.take_turn()
            except Exception as error:
                jobs.log_failure("task=runner", error)
                time.sleep(5)
            time.sleep(POLL_SECONDS)
