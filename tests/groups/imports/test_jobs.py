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
from tests.groups.imports.import_page import plays_csv
from tests.processes import manage, worker
from tests.servers import wait_until


class Killed(BaseException):
    pass


@pytest.fixture(autouse=True)
def _every_file_is_large(monkeypatch):
    monkeypatch.setattr(drafts, "SMALL_BYTES", 0)


def later():
    return timezone.now() + dt.timedelta(minutes=1)


def confirmed(import_page):
    assert "Waiting for its turn" in import_page.upload(plays_csv("Ann Bo", "Bo Ann"))
    resume_imports(timezone.now())
    assert "Importing" in import_page.confirm()


def die(monkeypatch, error):
    def finish(self):
        raise error

    monkeypatch.setattr(BatchImport, "finish", finish)


def test_large_imports_wait_for_the_runner_and_happen_once(import_page):
    confirmed(import_page)
    assert "too late" in import_page.post("check/")
    draft = Draft.objects.get()
    assert not Play.objects.exists()
    resume_imports(timezone.now())
    processing.process_draft(draft)
    assert "2 plays added" in import_page.read()
    assert Play.objects.count() == 2
    assert import_page.client.get(import_page.url + "progress/")["HX-Refresh"] == "true"


def test_a_killed_worker_leaves_nothing_and_is_replaced(import_page, monkeypatch):
    confirmed(import_page)
    with monkeypatch.context() as patch:
        die(patch, Killed)
        with pytest.raises(Killed):
            resume_imports(timezone.now())
    assert not Play.objects.exists()
    resume_imports(later())
    assert Play.objects.count() == 2


def test_a_file_that_keeps_killing_workers_is_given_up(import_page, monkeypatch):
    confirmed(import_page)
    die(monkeypatch, Killed)
    for _ in range(processing.MAX_TRIES):
        with pytest.raises(Killed):
            resume_imports(later())
    resume_imports(later())
    assert "cut short several times" in import_page.read()


def test_a_fault_is_reported_and_the_files_are_kept(import_page, monkeypatch):
    confirmed(import_page)
    die(monkeypatch, ZeroDivisionError)
    resume_imports(later())
    assert "hit a fault. Nothing was imported" in import_page.read()
    assert (Play.objects.count(), Draft.objects.count()) == (0, 1)


def test_an_admin_who_has_been_demoted_meanwhile_imports_nothing(import_page):
    confirmed(import_page)
    Membership.objects.update(role=Role.MEMBER)
    resume_imports(later())
    assert "no longer an admin" in Draft.objects.get().problem
    assert not Play.objects.exists()


def test_a_live_worker_shows_its_progress_and_is_left_alone(import_page):
    confirmed(import_page)
    draft = Draft.objects.get()
    with ProgressReporter(draft) as reporter:
        reporter.step("Importing 1.csv", 0.5, 1)(0.5)
        wait_until(lambda: progress_of(draft) == (75, "Importing 1.csv"), "the reporter")
        assert import_page.read("progress/") == "Importing 1.csv 75%"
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
def test_celery_makes_the_import_once_a_broker_that_was_down_is_back(import_page, redis):
    def resume():
        Draft.objects.update(due_at=timezone.now())
        code = (
            "from django.utils.timezone import now; "
            "from groups.imports.jobs import resume_imports; resume_imports(now())"
        )
        assert manage("shell", "-c", code, REDIS_URL=redis.url).returncode == 0

    confirmed(import_page)
    redis.stop()
    resume()
    redis.start()
    resume()
    assert not Play.objects.exists()
    with worker(redis):
        wait_until(lambda: Play.objects.count() == 2, "the worker")
