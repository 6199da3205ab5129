"""`serve`'s own process, which keeps the web processes, the runner and backgammon's alive."""

import logging
import resource
import socket
from contextlib import suppress
from typing import Any

import uvicorn
from django.conf import settings
from django.utils.module_loading import import_string
from uvicorn.supervisors import Multiprocess

from config.server.processes import end_with_parent, spawn

logger = logging.getLogger(__name__)

RUNNER = "config.server.runner.run_in_background"
BACKGAMMON = "config.server.backgammon.run"
# Every open page holds one. macOS refuses many more than this.
OPEN_FILES = 10_240


class Supervisor(Multiprocess):
    def __init__(self, listener: socket.socket, workers: int) -> None:
        config = uvicorn.Config(
            f"{__name__}:web_application",
            factory=True,
            workers=workers,
            http="config.server.connections:Connection",
            loop="asyncio",
            ws="none",
            lifespan="on",
            log_config=None,
            access_log=False,
            server_header=False,
            # Whether a proxy is trusted is for Django's settings to say.
            proxy_headers=False,
            timeout_graceful_shutdown=10,
            timeout_worker_healthcheck=30,
        )
        super().__init__(config, [listener])

    def run(self) -> None:
        _allow_many_connections()
        wanted = [BACKGAMMON] if settings.REDIS_URL else [RUNNER, BACKGAMMON]
        self._background = {function: spawn(function) for function in wanted}
        try:
            super().run()
        finally:
            for process in self._background.values():
                process.terminate()
                process.join()

    def keep_subprocess_alive(self) -> None:
        super().keep_subprocess_alive()
        for function, process in self._background.items():
            if not process.is_alive() and not self.should_exit.is_set():
                logger.warning(
                    "%s ended with code %s, and is restarted.", function, process.exitcode
                )
                self._background[function] = spawn(function)


def web_application() -> Any:
    end_with_parent()
    return import_string("config.asgi.application")


def _allow_many_connections() -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    most = OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, OPEN_FILES)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))
