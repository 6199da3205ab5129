"""The process that plays for the computer, keeps the clocks and starts reviews."""

import asyncio
import os
import signal
import threading
import time
from multiprocessing.process import BaseProcess

from django.db import close_old_connections
from django.utils import timezone

from backgammon.computer.availability import why_no_computer
from backgammon.play import computer, downtime, timeouts
from backgammon.play.saving import COMPUTER_TOPIC
from backgammon.review.jobs import is_any_waiting, review_waiting
from config.server.processes import spawn
from groups.background import jobs
from groups.streams.channels import channel

# The clocks are checked this often, and so is the computer's work, in case a nudge is lost.
TICK_SECONDS = 1


class Alarm(threading.Event):
    """A `channels.Listener` that is set when there may be work for the computer."""

    def connected(self) -> None:
        self.set()

    def disconnected(self) -> None:
        """The ticks make up for it."""

    def receive(self, message: str) -> None:
        if message.endswith(f" {COMPUTER_TOPIC}"):
            self.set()


class Timekeeper:
    """Has a thread of its own, so that no amount of thinking is mistaken for downtime."""

    def __init__(self) -> None:
        self._has_just_started = True
        self._reviewer: BaseProcess | None = None

    def run(self) -> None:
        while True:
            try:
                self._tick()
            except Exception as error:
                jobs.log_failure("task=clocks", error)
            time.sleep(TICK_SECONDS)

    def _tick(self) -> None:
        close_old_connections()
        now = timezone.now()
        downtime.beat(now, has_just_started=self._has_just_started)
        self._has_just_started = False
        timeouts.call_time(now)
        is_reviewing = self._reviewer and self._reviewer.is_alive()
        if not is_reviewing and is_any_waiting() and not why_no_computer():
            self._reviewer = spawn(f"{__name__}.review")


def review() -> None:
    """In a process of its own, which gives way to every other and then gives its memory back."""
    os.nice(19)
    review_waiting()


def _listen_until_stopped(alarm: Alarm) -> None:
    """Listens on a thread. SIGTERM lets it take its address down, and then ends the process."""
    loop = asyncio.new_event_loop()
    listening = loop.create_task(channel().listen(alarm))
    thread = threading.Thread(
        target=loop.run_until_complete, args=[asyncio.wait([listening])], daemon=True
    )

    def stop(number: int, frame: object) -> None:
        signal.signal(number, signal.SIG_DFL)
        loop.call_soon_threadsafe(listening.cancel)
        thread.join(TICK_SECONDS)
        signal.raise_signal(number)

    thread.start()
    signal.signal(signal.SIGTERM, stop)


def run() -> None:
    """Several may run at once, since each change is conditional on the version it was made from."""
    alarm = Alarm()
    _listen_until_stopped(alarm)
    threading.Thread(target=Timekeeper().run, daemon=True).start()
    while True:
        alarm.wait(TICK_SECONDS)
        alarm.clear()
        close_old_connections()
        jobs.run([computer.answer_all], timezone.now())
