"""What `serve` does before it starts. It is a process of its own, to give its memory back."""

import sys

from django.core.management import BaseCommand, CommandError, call_command

from config.cli import failing_plainly


def prepare(migrates: bool) -> None:
    with failing_plainly():
        try:
            BaseCommand().check()
            if migrates:
                call_command("migrate", verbosity=0)
            call_command("collectstatic", interactive=False, verbosity=0)
        except CommandError as error:
            sys.exit(str(error))
