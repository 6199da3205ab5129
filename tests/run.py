"""`make test`: the suite in two lanes side by side, with a throw-away PostgreSQL.

All of it runs on SQLite. PostgreSQL gets the tests that commit, where locking differs; or, with
--both, all that the database could change.
"""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext

from tests.servers import Postgres, find_postgres


def pytest(title, url, selection, arguments):
    environment = {**os.environ, "TEST_DATABASE_URL": url}
    # Many tests start Django afresh, which takes twice as long if it must compile everything.
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", "-m", selection]
    done = subprocess.run(
        [*command, *arguments],
        env=environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    print(f"\n{title}:\n{done.stdout}", end="", flush=True)
    # With arguments, one lane may rightly find no tests.
    return done.returncode == 0 or (done.returncode == 5 and bool(arguments))


def main(arguments):
    both = "--both" in arguments
    arguments = [each for each in arguments if each != "--both"]
    print("Running the tests. Each part reports as it ends.", flush=True)
    with Postgres() if find_postgres() else nullcontext() as server, ThreadPoolExecutor(2) as pool:
        parts = [
            ("On SQLite", "", "not commits"),
            ("On SQLite, in a browser", "", "browser"),
            ("On SQLite, with real processes and threads", "", "commits and not browser"),
        ]
        if server and both:
            parts.insert(0, ("On PostgreSQL", server.url, "database and not looks"))
        elif server:
            parts.append(("On PostgreSQL", server.url, "commits and not browser"))
        passed = list(pool.map(lambda part: pytest(*part, arguments), parts))
    if not server:
        print("SKIPPED the tests on PostgreSQL: initdb was not found.")
    return 0 if all(passed) and (server or not os.environ.get("CI")) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
