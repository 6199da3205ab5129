import socket
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.db import connections

from config.server import Server


class Command(BaseCommand):
    help = "Migrates, then serves with gunicorn. Without REDIS_URL it runs the background work too."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--workers", type=int, default=2, help="web processes (default 2)")
        parser.add_argument(
            "--no-migrate", action="store_true", help="for when something else has migrated"
        )

    def handle(self, *args: Any, host: str, port: int, workers: int, **options: Any) -> None:
        if workers < 1:
            raise CommandError("--workers must be 1 or more.")
        _check_free(host, port)
        if not options["no_migrate"]:
            call_command("migrate", verbosity=0)
        call_command("collectstatic", interactive=False, verbosity=0)
        connections.close_all()  # a forked worker must not share one
        address = f"[{host}]" if ":" in host else host
        settings.ALLOWED_HOSTS.append(address)
        self.stdout.write(f"Tabletopper is at http://{address}:{port}/")
        self.stdout.flush()
        Server(f"{address}:{port}", workers).run()


def _check_free(host: str, port: int) -> None:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        socket.create_server((host, port), family=family).close()
    except (OSError, OverflowError) as error:
        raise CommandError(f"Cannot listen on {host} port {port}: {error}") from None
