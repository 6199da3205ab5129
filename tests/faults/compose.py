"""Runs what docker-compose.yml would, as plain processes on loopback."""

import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import yaml
from django.conf import settings

from tests.processes import ROOT, started
from tests.servers import find_postgres, free_port

SERVICES = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]
SECRETS = {"POSTGRES_PASSWORD": "not checked", "TABLETOPPER_SECRET_KEY": settings.SECRET_KEY}


class Compose:
    """Only the addresses are changed, from the containers' network to free loopback ports."""

    def __init__(self, folder, postgres, redis):
        self.folder, port = folder, free_port()
        self.url = f"http://127.0.0.1:{port}"
        self.dot_env = {}  # an operator's further settings
        self._addresses = {
            "@postgres:": "@127.0.0.1:",
            "//redis:": "//127.0.0.1:",
            "/backups": str(folder / "backups"),
            "0.0.0.0": "127.0.0.1",
            "5432": str(postgres.port),
            "6379": str(redis.port),
            "8000": str(port),
        }
        # What installing the package would put on the PATH.
        scripts = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["scripts"]
        for name, target in scripts.items():
            module, function = target.split(":")
            (folder / name).write_text(
                f"#!/usr/bin/env python\nimport {module} as m\n"
                f"if __name__ == '__main__':\n    m.{function}()"  # spawned processes import it
            )
            (folder / name).chmod(0o700)

    def up(self, service):
        return started(self._local(SERVICES[service]["command"]), **self._options(service))

    def is_healthy(self, service):
        kind, *command = self._local(SERVICES[service]["healthcheck"]["test"])
        command = ["sh", "-c", *command] if kind == "CMD-SHELL" else command
        check = subprocess.run(command, capture_output=True, timeout=120, **self._options(service))
        return check.returncode == 0

    def _options(self, service):
        given = {k: v for k, v in SERVICES[service].get("environment", {}).items() if v}
        programs = [self.folder, Path(sys.executable).parent, find_postgres(), os.environ["PATH"]]
        environment = {
            **dict(zip(given, self._local(given.values()), strict=True)),
            **self.dot_env,
            "DJANGO_SETTINGS_MODULE": "tests.faults.settings",
            "PATH": os.pathsep.join(map(str, programs)),
            "PYTHONPATH": str(ROOT),
            # As in a container, no service sees another's files.
            "TABLETOPPER_DATA_DIR": str(self.folder / f"{service}-data"),
            "WATCHING": str(self.folder),
        }
        return {"env": environment, "cwd": self.folder}

    def _local(self, texts):
        addresses = "|".join(map(re.escape, self._addresses))
        for_loopback = (re.sub(addresses, lambda m: self._addresses[m[0]], text) for text in texts)
        return [
            re.sub(r"\$\$|\$\{(\w+)[^}]*}", lambda m: SECRETS[m[1]] if m[1] else "$", text)
            for text in for_loopback
        ]
