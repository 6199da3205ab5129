"""`make test`: the whole suite on SQLite and, side by side, on a throw-away PostgreSQL."""

import os
import subprocess
import sys
import tempfile
from contextlib import ExitStack

from tests.servers import Postgres, find_postgres


def main(arguments):
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", *arguments]

    def start(url, output=None):
        environment = {**os.environ, "TEST_DATABASE_URL": url}
        return subprocess.Popen(command, env=environment, stdout=output, stderr=output)

    print("On SQLite:", flush=True)
    if not find_postgres():
        failed = start("").wait()
        print("SKIPPED the run on PostgreSQL: initdb was not found.")
        return bool(failed or os.environ.get("CI"))
    with ExitStack() as stack:
        server = stack.enter_context(Postgres())
        output = stack.enter_context(tempfile.TemporaryFile("w+"))
        codes = [run.wait() for run in [start(""), start(server.url, output)]]
        output.seek(0)
        print(f"\nOn PostgreSQL:\n{output.read()}", end="")
    return any(codes)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
