import os
import socket
import sys
from ipaddress import ip_address
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from config.server.processes import spawn
from config.server.supervisor import Supervisor


class Command(BaseCommand):
    help = "Migrates, then serves with uvicorn. Without REDIS_URL it runs the background work too."
    requires_system_checks = ()  # `prepare` makes them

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
        _listen(host, port).close()  # say that the port is taken before doing anything slow
        _prepare(migrates=not options["no_migrate"])
        address = f"[{host}]" if ":" in host else host
        # The web processes read their settings afresh.
        hosts = os.environ.get("TABLETOPPER_ALLOWED_HOSTS", "")
        os.environ["TABLETOPPER_ALLOWED_HOSTS"] = f"{hosts},{address}"
        with _listen(host, port) as listener:
            url = f"http://{address}:{port}"
            # Listening everywhere, as in a container, it cannot tell which address people use.
            is_everywhere = ip_address(listener.getsockname()[0]).is_unspecified
            if not (os.environ.get("TABLETOPPER_URL") or is_everywhere):
                os.environ["TABLETOPPER_URL"] = url
            self.stdout.write(f"Tabletopper is at {url}/")
            self.stdout.flush()
            Supervisor(listener, workers).run()


def _prepare(*, migrates: bool) -> None:
    process = spawn("config.server.preparing.prepare", migrates)
    try:
        process.join()
    finally:
        process.terminate()  # on Ctrl-C, which it ignores
    if process.exitcode:
        sys.exit(1)  # it has said why


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, OverflowError) as error:
        raise CommandError(f"Cannot listen on {host} port {port}: {error}") from None
    # asyncio leaves this off for a socket that it is handed, and each answer then waits 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
