"""The web server behind `serve`, and the runner that stands in for Celery."""

import fcntl
import logging
import threading
import time
from typing import Any

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections, connection
from django.utils import timezone
from gunicorn.app.base import BaseApplication

from groups import schedule
from groups.replay import recalculation, scheduling

logger = logging.getLogger(__name__)

POLL_SECONDS = 0.4
JOB_SECONDS = 60


class Server(BaseApplication):  # type: ignore[misc]
    def __init__(self, bind: str, workers: int) -> None:
        self.options = {
            "bind": bind,
            "workers": workers,
            "threads": 4,
            "preload_app": True,
            "graceful_timeout": 10,
            "loglevel": "warning",
            "control_socket_disable": True,
            # Whether a proxy is trusted is for Django's settings to say.
            "forwarded_allow_ips": "",
            "post_worker_init": _offer_to_run,
        }
        super().__init__()

    def load_config(self) -> None:
        for name, value in self.options.items():
            self.cfg.set(name, value)

    def load(self) -> Any:
        return get_wsgi_application()


def _offer_to_run(worker: object) -> None:
    if not settings.REDIS_URL:
        threading.Thread(target=run_in_background, name="runner", daemon=True).start()


def run_in_background() -> None:
    """Every worker waits on one lock, so there is one runner, and another if its process dies."""
    with (settings.DATA_DIR / "runner.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        next_jobs, is_taking_over = 0.0, True
        while True:
            try:
                close_old_connections()
                connection.ensure_connection()  # or each job would log its own failure to connect
                if is_taking_over:
                    # Whatever the last runner had begun died with it, so there is no need to wait.
                    scheduling.resume_overdue(timezone.now() + recalculation.PATIENCE)
                    is_taking_over = False
                if time.monotonic() >= next_jobs:
                    next_jobs = time.monotonic() + JOB_SECONDS
                    schedule.run_jobs(timezone.now())
                schedule.run_quick_jobs(timezone.now())
            except Exception:
                logger.exception("task=runner failed")
                time.sleep(5)
            time.sleep(POLL_SECONDS)
