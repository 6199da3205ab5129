"""`make bench`: every figure, on SQLite and then on a throw-away PostgreSQL."""

import argparse
import multiprocessing
import os
import sys
import tempfile

import django

from benchmarks import report
from tests.servers import Postgres, find_postgres

PARTS = [
    "replays",
    "pages",
    "groups",
    "load",
    "puzzles",
    "live",
    "computer",
    "gestures",
    "home",
    "dailies",
    "backgammon",
]
MISSED = 3


def on_database(url: str, parts: list[str]) -> None:
    with tempfile.TemporaryDirectory(prefix="tabletopper-bench-") as folder:
        os.environ.update(
            DJANGO_SETTINGS_MODULE="benchmarks.settings",
            TABLETOPPER_DATA_DIR=folder,
            DATABASE_URL=url,
            REDIS_URL="",
            DJANGO_ALLOW_ASYNC_UNSAFE="1",  # Playwright runs an event loop in this thread
        )
        django.setup()
        from benchmarks.measure import measure

        measure(parts)
    sys.exit(MISSED if report.misses else 0)


def in_a_process(title: str, url: str, parts: list[str]) -> bool:
    """Whether every limit holds. Django can be set up only once in each process."""
    report.heading(title)
    process = multiprocessing.Process(target=on_database, args=(url, parts))
    process.start()
    process.join()
    if process.exitcode not in (0, MISSED):
        sys.exit(process.exitcode)
    return process.exitcode == 0


def main() -> None:
    parser = argparse.ArgumentParser(prog="make bench")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--database", choices=["sqlite", "postgresql"])
    options = parser.parse_args()
    holds = True
    if options.database != "postgresql":
        holds &= in_a_process("SQLite", "", options.only)
    if options.database != "sqlite":
        if not find_postgres():
            sys.exit("PostgreSQL was not found, so it was not measured.")
        with Postgres() as server:
            holds &= in_a_process("PostgreSQL", server.url, options.only)
    if not holds:
        sys.exit("A limit was missed.")


if __name__ == "__main__":
    main()
