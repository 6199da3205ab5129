"""The command line's entry point."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import DatabaseError


def main() -> None:
    """`manage.py`, and the installed `tabletopper` command."""
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    with failing_plainly():
        execute_from_command_line(sys.argv)


@contextmanager
def failing_plainly() -> Iterator[None]:
    """Exit with a message, and no traceback, if the fault is in the machine or its settings."""
    try:
        yield
    except BrokenPipeError:
        # Piped into `head`. Without this, Python complains again as it flushes on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except (ImproperlyConfigured, OSError) as error:
        sys.exit(str(error))
    except DatabaseError as error:
        sys.exit(f"The database cannot be used: {error}")
