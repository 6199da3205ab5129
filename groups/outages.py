"""Two passing reasons why the database cannot take a change: it is busy, or its disk is full."""

import errno
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from enum import Enum
from pathlib import Path

from django.db import Error, OperationalError, connection

# How much of a transaction SQLite may hold in memory until it commits: see `cache_size`.
_UNWRITTEN_BYTES = 16 * 2**20


class Outage(Enum):
    """Its cause and its remedy in words, and the seconds after which to try again."""

    BUSY = "The site is busy", "Try again in a moment.", 5
    DISK_FULL = "The site's disk is full", "Whoever runs the site needs to make room.", 60

    def __init__(self, cause: str, remedy: str, retry_after: int) -> None:
        self.cause, self.remedy, self.retry_after = cause, remedy, retry_after

    def __str__(self) -> str:
        return f"{self.cause}. {self.remedy}"

    @property
    def headers(self) -> dict[str, str]:
        """For a 503. `Outage` tells the site's scripts which it is."""
        return {
            "Retry-After": str(self.retry_after),
            "Outage": self.name,
            "Cache-Control": "no-store",
        }


_BY_CODE: dict[object, Outage] = {
    "SQLITE_BUSY": Outage.BUSY,
    "SQLITE_BUSY_RECOVERY": Outage.BUSY,
    "SQLITE_BUSY_SNAPSHOT": Outage.BUSY,
    "55P03": Outage.BUSY,  # PostgreSQL's lock_not_available
    errno.EBUSY: Outage.BUSY,
    "SQLITE_FULL": Outage.DISK_FULL,
    "SQLITE_IOERR_SHMSIZE": Outage.DISK_FULL,
    "SQLITE_IOERR_WRITE": Outage.DISK_FULL,  # which is how SQLite reports a quota
    "53100": Outage.DISK_FULL,  # PostgreSQL's disk_full
    errno.ENOSPC: Outage.DISK_FULL,
    errno.EDQUOT: Outage.DISK_FULL,
}


def outage_behind(error: BaseException | None) -> Outage | None:
    """The outage that led to an exception, however Django has wrapped it. None for any other."""
    while error:
        for name in ("sqlite_errorname", "sqlstate", "errno"):
            if outage := _BY_CODE.get(getattr(error, name, None)):
                return outage
        error = error.__cause__ or error.__context__
    return None


@contextmanager
def lock_wait(seconds: float) -> Iterator[None]:
    """Give up on a lock after this long. Otherwise the wait is the long one in the settings."""
    usual = None
    with suppress(Error):  # if the database is down, the first real query will say so
        usual = _swap_lock_wait(max(1, round(seconds * 1000)))
    try:
        yield
    finally:
        if usual is not None:
            with suppress(Error):
                _swap_lock_wait(usual)


@contextmanager
def waiting_while_others_save(most_waits: int) -> Iterator[None]:
    """On SQLite, begin the wait for the lock again if other changes got in during it.

    SQLite has no queue, so among many saves one can lose every race although nothing is stuck.
    """

    def changes_by_others() -> int:
        return int(connection.connection.execute("PRAGMA data_version").fetchone()[0])

    def execute_patiently(execute: Callable[..., object], *statement: object) -> object:
        if not connection.connection.in_transaction:
            for _ in range(most_waits - 1):
                before = changes_by_others()
                try:
                    return execute(*statement)
                except OperationalError as error:
                    if outage_behind(error) is not Outage.BUSY or changes_by_others() == before:
                        raise
        return execute(*statement)

    is_sqlite = connection.vendor == "sqlite"
    with connection.execute_wrapper(execute_patiently) if is_sqlite else nullcontext():
        yield


@contextmanager
def skipped_in_an_outage(wait: float = 0.05) -> Iterator[None]:
    """For a write that can be done without. It waits little, and an outage is no error."""
    try:
        with lock_wait(wait):
            yield
    except Error as error:
        if not outage_behind(error):
            raise


def _swap_lock_wait(wait: int | str) -> int | str:
    """Set the connection's wait in milliseconds, and return what it was."""
    connection.close_if_health_check_failed()
    connection.ensure_connection()
    driver = connection.connection
    was: int | str
    with connection.wrap_database_errors:
        if connection.vendor == "sqlite":
            [was] = driver.execute("PRAGMA busy_timeout").fetchone()
            driver.execute(f"PRAGMA busy_timeout = {wait}")
        else:
            swap = "SELECT current_setting('lock_timeout'), set_config('lock_timeout', %s, false)"
            was, _ = driver.execute(swap, [str(wait)]).fetchone()
    return was


def check_room(spare_bytes: int = 0) -> None:
    """Raise as a full disk does, unless SQLite's file has room to take in its write-ahead log.

    A change that fitted the log alone would commit, and then fill the disk for good.
    """
    if connection.vendor != "sqlite" or connection.is_in_memory_db():  # type: ignore[attr-defined]
        return
    path = Path(connection.settings_dict["NAME"])
    [pages] = connection.connection.execute("PRAGMA page_count").fetchone()
    [page_bytes] = connection.connection.execute("PRAGMA page_size").fetchone()
    growth = max(0, pages * page_bytes - path.stat().st_size)
    if shutil.disk_usage(path).free < growth + min(growth, _UNWRITTEN_BYTES) + spare_bytes:
        raise OperationalError(f"{path} has no room to grow") from OSError(errno.ENOSPC, "")


@contextmanager
def giving_space_back() -> Iterator[None]:
    """Empty SQLite's write-ahead log if a transaction fills the disk. A rollback does not."""
    try:
        yield
    except Exception as error:
        is_over = connection.vendor == "sqlite" and not connection.in_atomic_block
        if is_over and outage_behind(error) is Outage.DISK_FULL:
            with suppress(Error), connection.cursor() as cursor:
                cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        raise
