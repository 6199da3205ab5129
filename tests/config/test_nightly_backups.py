import errno
import fcntl
import stat

import pytest

from config.backups import files, nightly
from config.backups.tables import Table
from config.tasks import back_up_if_due
from tests.config.backups import contents
from tests.dailies.factories import utc
from tests.factories import UserFactory
from tests.helpers import client_for, text_of


@pytest.fixture(autouse=True)
def folder(settings, tmp_path):
    settings.NIGHTLY_BACKUPS, settings.BACKUP_DIR = 2, tmp_path / "backups"
    return settings.BACKUP_DIR


@pytest.fixture
def at(time_machine, folder):
    """Runs the task on a day of March 2026, and gives the days that then have a backup."""

    def run(day, time="03:00"):
        time_machine.move_to(utc(f"2026-03-{day:02}T{time}"), tick=False)
        back_up_if_due()
        return [int(path.stem[-2:]) for path in sorted(folder.glob("nightly-*.backup"))]

    return run


@pytest.fixture
def one_table(monkeypatch):
    """Spares each backup the second that it takes to work out the schema."""
    monkeypatch.setattr(
        "config.backups.schema.tables", lambda: {"": Table(UserFactory._meta.model)}
    )


def operator_reads():
    return text_of(client_for(UserFactory(is_staff=True, is_superuser=True)).get("/admin/"))


def test_it_is_a_backup_of_the_site_that_only_its_owner_can_read(group, at, folder):
    assert at(1) == [1]
    file = folder / "nightly-2026-03-01.backup"
    assert [row["slug"] for row in contents(file)["groups_group"]] == ["club"]
    assert [stat.S_IMODE(each.stat().st_mode) for each in (folder, file)] == [0o700, 0o600]


@pytest.mark.usefixtures("group", "one_table")
class TestKeeping:
    def test_none_is_made_unless_asked_for(self, at, settings, folder):
        settings.NIGHTLY_BACKUPS = 0
        at(1)
        assert not folder.exists()

    def test_one_is_made_each_night_and_the_last_few_are_kept(self, at, folder):
        assert at(1) == [1]
        (folder / "before-upgrading.backup").touch()
        made = (folder / "nightly-2026-03-01.backup").stat().st_ino
        assert at(1, "15:00") == at(2, "02:59") == [1]
        assert (folder / "nightly-2026-03-01.backup").stat().st_ino == made
        assert at(2) == [1, 2]
        assert at(3) == [2, 3]
        assert (folder / "before-upgrading.backup").exists()

    def test_after_downtime_one_is_made_at_once_and_age_alone_removes_none(self, at):
        at(1)
        assert at(20, "14:37") == [1, 20]

    def test_a_damaged_one_does_not_count(self, at, folder):
        at(1), at(2)
        damaged = folder / "nightly-2026-03-02.backup"
        damaged.write_bytes(damaged.read_bytes()[:-9])
        assert at(3) == [1, 2, 3]
        assert at(4) == [3, 4]

    def test_one_from_a_clock_that_was_wrong_pushes_out_no_other(self, at, settings):
        settings.NIGHTLY_BACKUPS = 1
        at(30)
        assert at(1) == [1, 30]

    def test_a_full_disk_is_reported_loses_nothing_and_is_tried_each_hour(
        self, at, folder, monkeypatch, caplog
    ):
        def disk_full(self):
            yield [1]
            raise OSError(errno.ENOSPC, "No space left on device")

        at(1), at(2)
        before = sorted(folder.iterdir())
        with monkeypatch.context() as patch:
            patch.setattr(Table, "rows", disk_full)
            at(3)
        assert sorted(folder.iterdir()) == before
        assert "task=backup failed: Cannot write" in caplog.text
        assert "failed at 03:00 UTC" in operator_reads()
        assert "No space left on device" in operator_reads()
        assert at(3, "03:59") == [1, 2]
        assert at(3, "04:00") == [2, 3]
        assert "nightly backup" not in operator_reads()

    def test_one_that_does_not_read_back_is_a_failure(self, at, monkeypatch):
        at(1), at(2)
        monkeypatch.setattr(files, "write", lambda path, *_: path.write_bytes(b"\0" * 99))
        assert at(3) == [1, 2]
        assert "not a Tabletopper backup" in nightly.trouble()

    def test_a_folder_that_cannot_be_made_is_reported(self, at, folder):
        folder.touch()
        at(1)
        assert str(folder) in nightly.trouble()

    def test_one_that_is_killed_is_reported_and_cleared_away(self, at, folder, monkeypatch):
        def killed(path, *_):
            path.with_name(f".{path.name}.x1y2").touch()
            raise SystemExit

        at(1), at(2)
        with monkeypatch.context() as patch, pytest.raises(SystemExit):  # noqa: PT012
            patch.setattr(files, "write", killed)
            at(3)
        assert "has not finished" in nightly.trouble()
        assert at(3, "03:01") == [1, 2]
        assert at(3, "04:00") == [2, 3]
        assert not list(folder.glob(".nightly-*"))

    def test_two_do_not_run_at_once(self, at, folder):
        at(1)
        with (folder / ".nightly.lock").open() as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            assert at(2) == [1]
        assert nightly.trouble() is None


def test_a_site_that_has_lost_its_data_keeps_its_backups(db, at, one_table):
    user = UserFactory()
    at(1), at(2)
    user.delete()
    assert at(3) == [1, 2]
