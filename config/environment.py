"""Sets up the process, and turns the operator's environment into Django's settings."""

import gc
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any

import environ
from django.core.exceptions import ImproperlyConfigured


def collect_garbage_less_often() -> None:
    """A replay makes many objects and no cycles, and Python's usual rate adds half to its time."""
    gc.set_threshold(100_000)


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


def database(url: str, data_dir: Path) -> dict[str, Any]:
    config: dict[str, Any] = (
        environ.Env.db_url_config(url)
        if url
        else {"ENGINE": "django.db.backends.sqlite3", "NAME": data_dir / "tabletopper.sqlite3"}
    )
    options = config.setdefault("OPTIONS", {})
    if config.get("ENGINE") == "django.db.backends.sqlite3":
        options.update(
            # The usual 2 MB cache is too small to hold what a replay reads and then updates.
            init_command=(
                "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA cache_size=-16000"
            ),
            # A deferred transaction that starts to write fails at once instead of waiting.
            transaction_mode="IMMEDIATE",
            timeout=20,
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
            "OPTIONS": {"socket_connect_timeout": 1, "socket_timeout": 1},
        }
    # A SQLite file of its own, so that it never waits for the database's one writer.
    return {
        "BACKEND": "diskcache.DjangoCache",
        "LOCATION": str(data_dir / "cache"),
        "SHARDS": 1,
        "DATABASE_TIMEOUT": 1,
    }
