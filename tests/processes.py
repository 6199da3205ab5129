"""The product's real processes, run against the test database."""

import os
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

from django.conf import settings
from django.db import connection

from tests.servers import free_port, is_listening, wait_until

ROOT = Path(__file__).parent.parent


def environment(**extra):
    """For a process that shares a transactional test's database and secret key."""
    database = connection.settings_dict
    url = f"sqlite:///{database['NAME']}"
    if connection.vendor == "postgresql":
        url = f"postgres://{database['USER']}@{database['HOST']}:{database['PORT']}/{database['NAME']}"
    return {
        **os.environ,
        "DJANGO_SETTINGS_MODULE": "config.settings",
        "TABLETOPPER_DATA_DIR": str(settings.DATA_DIR),
        "DATABASE_URL": url,
        **extra,
    }


def manage(*args, **extra):
    command = [sys.executable, "manage.py", *map(str, args)]
    return subprocess.run(
        command, cwd=ROOT, env=environment(**extra), capture_output=True, text=True
    )


@contextmanager
def running(*args, **extra):
    """Python with these arguments, ended with all its children afterwards."""
    process = subprocess.Popen(
        [sys.executable, *map(str, args)], cwd=ROOT, env=environment(**extra), process_group=0
    )
    try:
        yield process
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def worker(redis, **extra):
    arguments = ["-A", "config", "--quiet", "worker", "--pool=solo", "--without-mingle"]
    return running("-m", "celery", *arguments, REDIS_URL=redis.url, **extra)


@contextmanager
def serving(**extra):
    """`serve`, giving its address."""
    port = free_port()
    with running("manage.py", "serve", "--port", port, **extra) as process:
        wait_until(lambda: is_listening(port) or process.poll() is not None, "serve")
        assert process.poll() is None, "serve stopped"
        yield f"http://127.0.0.1:{port}"
