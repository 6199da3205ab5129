import datetime as dt
import threading

import pytest
from django.db import connection
from django.utils import timezone

from groups.access.actors import OPERATOR
from groups.imports import drafts, processing
from groups.imports.dry_run import dry_run_transaction
from groups.imports.jobs import resume_imports
from groups.imports.models import Draft
from groups.imports.progress import ProgressReporter, progress_of
from groups.imports.services import BatchImport
from groups.models import Membership, Player, Role
from groups.nights.models import Play
from groups.services.players import add_players
from tests.factories import GroupFactory
from tests.groups.imports.desk import sheet
from tests.processes import manage, worker
from tests.servers import wait_until


class Killed(BaseException):
    pass


@pytest.fixture(autouse=True)
def _every_file_is_large(monkeypatch):
    monkeypatch.setattr(drafts, "SMALL_BYTES", 0)


def later():
    return timezone.now() + dt.timedelta(minutes=1)


def confirmed(desk):
    assert "Waiting for its turn" in desk.upload(sheet("Ann Bo", "Bo Ann"))
    resume_imports(timezone.now())
    assert "Importing" in desk.confirm()


def die(monkeypatch, error):
    def finish(self):
        raise error

    monkeypatch.setattr(BatchImport, "finish", finish)


def test_large_imports_wait_for_the_runner_and_happen_once(desk):
    confirmed(desk)
    assert "too late" in desk.post("check/")
    draft = Draft.objects.get()
    assert not Play.objects.exists()
    resume_imports(timezone.now())
    processing.process_draft(draft)
    assert "2 plays added" in desk.read()
    assert Play.objects.count() == 2
    assert desk.client.get(desk.url + "progress/")["HX-Refresh"] == "true"


def test_a_killed_worker_leaves_nothing_and_is_replaced(desk, monkeypatch):
    confirmed(desk)
    with monkeypatch.context() as patch:
        die(patch, Killed)
        with pytest.raises(Killed):
            resume_imports(timezone.now())
    assert not Play.objects.exists()
    resume_imports(later())
    assert Play.objects.count() == 2


def test_a_file_that_keeps_killing_workers_is_given_up(desk, monkeypatch):
    confirmed(desk)
    die(monkeypatch, Killed)
    for _ in range(processing.MAX_TRIES):
        with pytest.raises(Killed):
            resume_imports(later())
    resume_imports(later())
    assert "cut short several times" in desk.read()


def test_a_fault_is_reported_and_the_files_are_kept(desk, monkeypatch):
    confirmed(desk)
    die(monkeypatch, ZeroDivisionError)
    resume_imports(later())
    assert "hit a fault. Nothing was imported" in desk.read()
    assert (Play.objects.count(), Draft.objects.count()) == (0, 1)


def test_an_admin_who_has_been_demoted_meanwhile_imports_nothing(desk):
    confirmed(desk)
    Membership.objects.update(role=Role.MEMBER)
    resume_imports(later())
    assert "no longer an admin" in Draft.objects.get().problem
    assert not Play.objects.exists()


def test_a_live_worker_shows_its_progress_and_is_left_alone(desk):
    confirmed(desk)
    draft = Draft.objects.get()
    with ProgressReporter(draft) as reporter:
        reporter.step("Importing 1.csv", 0.5, 1)(0.5)
        wait_until(lambda: progress_of(draft) == (75, "Importing 1.csv"), "the reporter")
        assert desk.read("progress/") == "Importing 1.csv 75%"
        resume_imports(later())
        assert not Play.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_a_dry_run_holds_up_no_other_group(group):
    other = GroupFactory()

    def write_elsewhere():
        added.extend(add_players(other, ["Bo"], by=OPERATOR))
        connection.close()

    added = []
    with dry_run_transaction(group):
        add_players(group, ["Ann"], by=OPERATOR)
        thread = threading.Thread(target=write_elsewhere)
        thread.start()
        thread.join()
        assert [player.name for player in (*Player.objects.all(), *added)] == ["Ann", "Bo"]
    assert not Player.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_celery_makes_the_import_once_a_broker_that_was_down_is_back(desk, redis):
    def resume():
        Draft.objects.update(due_at=timezone.now())
        code = (
            "from django.utils.timezone import now; "
            "from groups.imports.jobs import resume_imports; resume_imports(now())"
        )
        assert manage("shell", "-c", code, REDIS_URL=redis.url).returncode == 0

    confirmed(desk)
    redis.stop()
    resume()
    redis.start()
    resume()
    assert not Play.objects.exists()
    with worker(redis):
        wait_until(lambda: Play.objects.count() == 2, "the worker")
