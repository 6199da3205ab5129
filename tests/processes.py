"""The product's real processes, run against the test database."""

import multiprocessing
import os
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

from django.conf import settings
from django.db import connection, connections
from django.db.utils import load_backend

from config.environment import database as database_settings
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
def started(command, **options):
    """A command, ended with all its children afterwards."""
    process = subprocess.Popen(command, process_group=0, **options)
    try:
        yield process
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def running(*args, **extra):
    """Python with these arguments."""
    return started([sys.executable, *map(str, args)], cwd=ROOT, env=environment(**extra))


@contextmanager
def forked(work, *args):
    """A function in a process of its own, which is spared Django's start-up."""
    connection.close()  # two processes must not share one
    process = multiprocessing.get_context("fork").Process(target=work, args=args)
    process.start()
    try:
        yield process
    finally:
        process.kill()
        process.join()


def succeeds(process):
    wait_until(lambda: not process.is_alive(), "a process to finish", seconds=180)
    return process.exitcode == 0


@contextmanager
def using_database(url):
    """Points this thread, and whatever it forks, at another database of either kind."""
    [config] = connections.configure_settings({"default": database_settings(url, None)}).values()
    usual = connections["default"]
    other = connections["default"] = load_backend(config["ENGINE"]).DatabaseWrapper(config)
    try:
        yield
    finally:
        other.close()
        connections["default"] = usual


def worker(redis, **extra):
    arguments = ["-A", "config", "--quiet", "worker", "--pool=solo", "--without-mingle"]
    return running("-m", "celery", *arguments, REDIS_URL=redis.url, **extra)


@contextmanager
def server(port, *args, **extra):
    """`serve`'s own process, once it is listening."""
    extra = {"DJANGO_SETTINGS_MODULE": "tests.served", **extra}
    with running("manage.py", "serve", "--port", port, *args, **extra) as process:
        wait_until(lambda: is_listening(port) or process.poll() is not None, "serve", seconds=180)
        assert process.poll() is None, "serve stopped"
        yield process


@contextmanager
def serving(*args, **extra):
    """`serve`, giving its address."""
    port = free_port()
    with server(port, *args, **extra):
        yield f"http://127.0.0.1:{port}"


def children(pid):
    """The processes that `multiprocessing` has started for this one, in the order they began."""
    listed = subprocess.run(["pgrep", "-P", str(pid), "-f", "spawn_main"], capture_output=True)
    return [int(each) for each in listed.stdout.split()]
