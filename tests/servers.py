"""Throw-away servers on free loopback ports."""

import os
import shutil
import socket
import subprocess
import tempfile
import time
from pathlib import Path

import psycopg
import redis


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_until(condition, what, seconds=60):
    """Polls until `condition` returns something true. The limit only ends a test that is stuck."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.05)
    return result


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def find_chromium(*, is_whole=False):
    """The headless shell if it is there: the whole browser builds a window for every phone."""
    whole = ["chromium", "chromium-browser", "google-chrome"]
    names = whole if is_whole else ["chromium-headless-shell", *whole]
    return next(filter(None, map(shutil.which, names)), None)


def find_postgres():
    """The folder that holds its programs, which Debian keeps off the PATH."""
    found = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")) or [shutil.which("initdb")]
    return found[-1] and Path(found[-1]).resolve().parent


class Postgres:
    def __init__(self):
        self.port = free_port()
        self.url = f"postgres://postgres@127.0.0.1:{self.port}/postgres"

    def __enter__(self):
        self.folder = tempfile.mkdtemp(prefix="tabletopper-postgres-")
        if os.geteuid() == 0:
            shutil.chown(self.folder, "postgres")
        self._run("initdb", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--locale=C", "-N")
        self.start()
        return self

    def __exit__(self, *error):
        self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k {self.folder} -c fsync=off"
        options += " -c max_connections=400"  # for every worker's servers at once
        self._run("pg_ctl", "start", "-w", "-o", options, "-l", f"{self.folder}/log")

    def stop(self, mode="immediate"):
        self._run("pg_ctl", "stop", "-w", "-m", mode)

    def create(self, name, powers=""):
        """A new database and its owner, of the same name. Gives its address."""
        with psycopg.connect(self.url, autocommit=True) as server:
            server.execute(f"CREATE USER {name} {powers}")
            server.execute(f"CREATE DATABASE {name} OWNER {name}")
        return f"postgres://{name}@127.0.0.1:{self.port}/{name}"

    def _run(self, program, *args):
        as_user = ["runuser", "-u", "postgres", "--"] if os.geteuid() == 0 else []
        command = [*as_user, find_postgres() / program, "-D", self.folder, *args]
        subprocess.run(command, check=True, cwd=self.folder, stdout=subprocess.DEVNULL)


class Redis:
    def __init__(self):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.stop()

    def start(self):
        command = ["redis-server", "--port", str(self.port), "--bind", "127.0.0.1", "--save", ""]
        self.process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        wait_until(lambda: is_listening(self.port), "Redis")

    def stop(self):
        self.process.terminate()
        self.process.wait()

    def has_a_worker(self):
        """Whether a Celery worker is waiting on it for tasks."""
        with redis.Redis.from_url(self.url) as client:
            return any(each["cmd"] == "brpop" for each in client.client_list())
