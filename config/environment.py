"""Sets up the process, and turns the operator's environment into Django's settings."""

import gc
import re
import secrets
import tempfile
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

from groups.streams.breaker import WAIT_SECONDS


def collect_garbage_less_often() -> None:
    """A replay makes many objects and no cycles, and Python's usual rate adds half to its time."""
    gc.set_threshold(100_000)


def make_data_dir(path: Path) -> None:
    try:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(
            f"TABLETOPPER_DATA_DIR must be a folder, and {path} cannot be made: {error.strerror}."
        ) from None


def stored_secret_key(data_dir: Path) -> str:
    """The site's key, made on first use and readable by its owner alone."""
    path = data_dir / "secret_key"
    if not path.exists():
        # Linked into place whole, so that processes starting together agree on one key.
        with tempfile.NamedTemporaryFile("w", dir=data_dir) as new_key:
            new_key.write(secrets.token_urlsafe(50))
            new_key.flush()
            with suppress(FileExistsError):
                path.hardlink_to(new_key.name)
    return path.read_text().strip()


def choice(name: str, value: str, allowed: list[str]) -> str:
    """Check a setting's value, so that a misspelling is an error. The first is the default."""
    if value and value not in allowed:
        raise ImproperlyConfigured(f"{name} must be {' or '.join(allowed)}, not “{value}”.")
    return value or allowed[0]


def switch(name: str, value: str) -> bool:
    """Off unless it is set."""
    word = value.lower()
    if word.removeprefix("-").isdecimal():
        return bool(word.strip("-0"))
    if word not in (*environ.Env.BOOLEAN_TRUE_STRINGS, "", "false", "off", "no", "n", "f"):
        raise ImproperlyConfigured(f"{name} must be true or false, not “{value}”.")
    return word in environ.Env.BOOLEAN_TRUE_STRINGS


def count(name: str, value: str) -> int:
    """Zero unless it is set."""
    if not re.fullmatch(r"\+?[0-9]{1,9}|", value):
        raise ImproperlyConfigured(f"{name} must be a whole number, 0 or more, not “{value}”.")
    return int(value or 0)


def address(name: str, value: str, schemes: Collection[str]) -> str:
    """Check a URL, if it is set. The message leaves it out, since it may hold a password."""
    try:
        parts = urlsplit(value)
        parts.port  # noqa: B018 (it raises unless the port is a number)
    except ValueError:
        raise ImproperlyConfigured(f"{name} has a host or a port that cannot be read.") from None
    if value and parts.scheme not in schemes:
        starts = " or ".join(f"{scheme}://" for scheme in schemes)
        raise ImproperlyConfigured(f"{name} must start with {starts}.")
    return value


def origins(name: str, values: Collection[str]) -> list[str]:
    """Hosts, each with a scheme and perhaps a port. With no scheme it is HTTPS."""
    hosts = [host for value in values if (host := value.strip().lower().rstrip("/"))]
    for host in hosts:
        if not re.fullmatch(r"(https?://)?[a-z0-9.-]+(:[0-9]{1,5})?", host):
            raise ImproperlyConfigured(
                f"{name} must list hosts, such as chat.example.org or http://10.0.0.5:8065, "
                "with commas between and no paths."
            )
    return [host if "://" in host else f"https://{host}" for host in hosts]


def database(url: str, data_dir: Path) -> dict[str, Any]:
    try:
        config: dict[str, Any] = (
            environ.Env.db_url_config(url)
            if url
            else {"ENGINE": "django.db.backends.sqlite3", "NAME": data_dir / "tabletopper.sqlite3"}
        )
    except ValueError:
        raise ImproperlyConfigured(
            "DATABASE_URL has a host or a port that cannot be read."
        ) from None
    options = config.setdefault("OPTIONS", {})
    if config.get("ENGINE") == "django.db.backends.sqlite3":
        options.update(
            # The usual 2 MB cache is too small to hold what a replay reads and then updates.
            init_command=(
                "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA cache_size=-16000; "
                # Or the write-ahead log stays as large as the largest import made it.
                "PRAGMA journal_size_limit=8000000"
            ),
            # A deferred transaction that starts to write fails at once instead of waiting.
            transaction_mode="IMMEDIATE",
            # For commands and background work. A request waits less: see config.outages.
            timeout=120,
        )
    elif config.get("ENGINE") == "django.db.backends.postgresql":
        options.setdefault("connect_timeout", 5)
    else:
        raise ImproperlyConfigured("DATABASE_URL must start with postgres:// or sqlite://.")
    return {**config, "CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}


def cache(redis_url: str, data_dir: Path) -> dict[str, Any]:
    """A cache that all processes share. Rate limits need its `add` and `incr` to be atomic."""
    if redis_url:
        return {
            "BACKEND": "config.cache.ForgivingRedisCache",
            "LOCATION": redis_url,
            "OPTIONS": {"socket_connect_timeout": WAIT_SECONDS, "socket_timeout": WAIT_SECONDS},
        }
    # A SQLite file of its own, so that it never waits for the database's one writer.
    return {
        "BACKEND": "config.cache.ForgivingDiskCache",
        "LOCATION": str(data_dir / "cache"),
        "SHARDS": 1,
        "DATABASE_TIMEOUT": 1,
    }
