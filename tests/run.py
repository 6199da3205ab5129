"""`make test`: the suite on every core, first on SQLite and then on a throw-away PostgreSQL.

PostgreSQL gets the tests that commit, where locking differs. Given no arguments, it leaves out the
long ones. With --both, SQLite gets every test and PostgreSQL all that the database could change.
"""

import os
import subprocess
import sys
import time
from contextlib import ExitStack
from tempfile import TemporaryDirectory

import pytest

from tests.servers import Postgres, find_postgres

USUAL = {"SQLite": "", "PostgreSQL": "commits and not (browser or serves or slow)"}
QUICK = {**USUAL, "SQLite": "not (looks or serves or slow)"}
BOTH = {"SQLite": "", "PostgreSQL": "database and not looks"}
# One more than the cores, since a test with a browser or a server spends much of its time waiting.
# Each worker has a browser and servers of its own, so past a few they only take memory.
WORKERS = min((os.cpu_count() or 1) + 1, 8)
OPTIONS = [
    *("-q", "-p", "no:cacheprovider", "--instafail", "--durations=8"),
    # A file's tests stay together, so that what they share is built once.
    *(f"--numprocesses={WORKERS}", "--dist=loadfile", "--no-loadscope-reorder"),
]


def python(*arguments, **variables):
    environment = {**os.environ, "DJANGO_SETTINGS_MODULE": "tests.settings", **variables}
    # Many tests start Django afresh, which takes twice as long if it must compile everything.
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    # The workers must agree on the tests' order, even where a set gives their parameters.
    environment.setdefault("PYTHONHASHSEED", "0")
    return subprocess.Popen([sys.executable, *arguments], env=environment)


def migrate(urls):
    """Side by side. Each worker then starts from a copy."""
    started = [python("manage.py", "migrate", "-v0", TEST_DATABASE_URL=url) for url in urls]
    if any([process.wait() for process in started]):  # noqa: C419 (it waits for them all)
        sys.exit("The migrations failed.")


def passes(name, url, selection, arguments):
    print(f"\nOn {name}:", flush=True)
    began = time.monotonic()
    command = ["-m", "pytest", *OPTIONS, "-m", selection, *arguments]
    code = python(*command, TEST_DATABASE_URL=url, TEST_FROM_COPY="1").wait()
    print(f"{name} took {(time.monotonic() - began) / 60:.1f} minutes.", flush=True)
    # With arguments, one database may rightly have no tests.
    return code == 0 or (code == pytest.ExitCode.NO_TESTS_COLLECTED and bool(arguments))


def main(arguments):
    selections = BOTH if "--both" in arguments else USUAL if arguments else QUICK
    arguments = [each for each in arguments if each != "--both"]
    with ExitStack() as stack:
        urls = {"SQLite": f"sqlite:///{stack.enter_context(TemporaryDirectory())}/migrated"}
        if find_postgres():
            urls["PostgreSQL"] = stack.enter_context(Postgres()).create("migrated", "SUPERUSER")
        print("Migrating.", flush=True)
        migrate(urls.values())
        failed = [
            name for name in urls if not passes(name, urls[name], selections[name], arguments)
        ]
    if "PostgreSQL" not in urls:
        print("SKIPPED the tests on PostgreSQL: initdb was not found.")
    if failed:
        print(f"FAILED on {' and '.join(failed)}.")
    return 1 if failed or ("PostgreSQL" not in urls and os.environ.get("CI")) else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
