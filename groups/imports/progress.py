"""The progress of a draft's work. It is kept in the cache, to be seen outside the transaction."""

import threading
from functools import partial
from typing import NamedTuple, Self

from django.core.cache import cache

from groups.imports.importing import OnProgress
from groups.imports.models import Draft
from groups.streams.nudges import nudge_now

HEARTBEAT_SECONDS = 0.3
# With no heartbeat for this long, the worker is taken to have died.
TIMEOUT_SECONDS = 20


class ImportProgress(NamedTuple):
    percent: int
    doing: str


def progress_of(draft: Draft) -> ImportProgress | None:
    """None unless a worker is processing the draft."""
    found = cache.get(_key(draft))
    return ImportProgress(*found) if found else None


def _key(draft: Draft) -> str:
    return f"import:{draft.group_id}:{draft.public_id}:{draft.version}"


class ProgressReporter:
    """Publishes progress from a thread, which shows the worker to be alive during a long step."""

    def __init__(self, draft: Draft) -> None:
        self._key = _key(draft)
        self._nudge = partial(nudge_now, draft.group_id, draft.topic)
        self._share, self._doing = 0.0, "Starting"
        self._stopped = threading.Event()
        self._thread = threading.Thread(target=self._heartbeat, name="import-progress", daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *error: object) -> None:
        self._stopped.set()
        self._thread.join()

    def step(self, doing: str, start: float, end: float) -> OnProgress:
        """Begin a step that fills this much of the bar."""
        self._share, self._doing = start, doing

        def on_progress(share: float) -> None:
            self._share = start + (end - start) * share

        return on_progress

    def _heartbeat(self) -> None:
        while not self._stopped.is_set():
            cache.set(self._key, (int(100 * self._share), self._doing), TIMEOUT_SECONDS)
            self._nudge()
            self._stopped.wait(HEARTBEAT_SECONDS)
        cache.delete(self._key)
        self._nudge()
