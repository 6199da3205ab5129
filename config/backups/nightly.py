"""The nightly backup. It is due whenever tonight's file is missing, so it catches up by itself."""

import datetime as dt
import fcntl
import logging
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.core.cache import cache

from config.backups import files
from config.backups.saving import back_up, has_data
from groups.errors import Refused
from groups.outages import outage_behind

logger = logging.getLogger(__name__)

# After midnight in UTC.
STARTS_AT = dt.timedelta(hours=3)

_NAMES = "nightly-????-??-??.backup"
_TROUBLE = "nightly-backup-trouble"


def claim(now: dt.datetime) -> bool:
    """Whether the caller should make a backup. One that fails is tried again the next hour."""
    return bool(
        settings.NIGHTLY_BACKUPS
        and not _is_made(now)
        # A database that has been lost must not replace its backups with empty ones.
        and has_data()
        and cache.add(f"nightly-backup-{now:%Y-%m-%d-%H}", True, 60 * 60)
    )


def make(now: dt.datetime) -> None:
    """Make tonight's backup, and only then remove old ones. A failure is reported, not raised."""
    folder = settings.BACKUP_DIR
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with (folder / ".nightly.lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            # In case this process is killed, and so cannot say more.
            _note(f"The nightly backup began at {now:%H:%M} UTC, and has not finished.")
            for left_by_a_kill in folder.glob(f".{_NAMES}.*"):
                left_by_a_kill.unlink()
            back_up(_file_of(now))
            _remove_old(_file_of(now))
    except BlockingIOError:
        return  # an earlier try is still going
    except Exception as error:
        _report(error, now)
    else:
        cache.delete(_TROUBLE)


def trouble() -> str | None:
    """What to tell the operator, unless the last try succeeded."""
    words: str | None = cache.get(_TROUBLE)
    return words if settings.NIGHTLY_BACKUPS else None


def _file_of(now: dt.datetime) -> Path:
    night = (now - STARTS_AT).astimezone(dt.UTC).date()
    return settings.BACKUP_DIR / f"nightly-{night}.backup"


def _is_made(now: dt.datetime) -> bool:
    with suppress(OSError):  # a folder that cannot be read is for `make` to report
        return _file_of(now).exists()
    return False


def _remove_old(tonight: Path) -> None:
    """Only sound backups count towards those that are kept."""
    sound = 0
    for path in sorted(tonight.parent.glob(_NAMES), reverse=True):
        if path > tonight:
            continue  # made while the clock was wrong
        if sound >= settings.NIGHTLY_BACKUPS:
            path.unlink()
            continue
        try:
            files.verify(path)
        except Refused:
            if path == tonight:
                path.unlink()
                raise
            logger.warning("task=backup %s cannot be restored", path)
        else:
            sound += 1


def _report(error: Exception, now: dt.datetime) -> None:
    is_a_fault = not (isinstance(error, Refused | OSError) or outage_behind(error))
    logger.error("task=backup failed: %s", error, exc_info=error if is_a_fault else None)
    _note(f"The nightly backup failed at {now:%H:%M} UTC, and is tried again each hour. {error}")


def _note(words: str) -> None:
    """In the cache, since the web processes may not see the folder, and it may be full."""
    cache.set(_TROUBLE, words, None)
