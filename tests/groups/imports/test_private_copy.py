"""On SQLite an import is made in a private copy, and takes the lock only to save its rows."""

import shutil
import threading
from pathlib import Path

import pytest
from django.apps import apps
from django.db import OperationalError, connection, models
from django_scopes import scope

from groups.access.actors import OPERATOR
from groups.imports import drafts, saving
from groups.imports.models import Draft
from groups.imports.services import BatchImport
from groups.models import GroupRow, Player
from groups.nights.models import Play
from groups.outages import Outage, lock_wait, outage_behind
from groups.services.players import add_players
from tests.factories import GroupFactory
from tests.groups.imports.import_page import plays_csv
from tests.helpers import import_text
from tests.outages import no_room, sqlite_only

pytestmark = [pytest.mark.django_db(transaction=True), sqlite_only]

MANY = "date,game,player,place\n" + "".join(
    f"2026-01-01,Game {n},{name},{place}\n"
    for n in range(300)
    for place, name in enumerate(["Ann", "Bo"], 1)
)


def meanwhile(monkeypatch, *changes):
    """Make one of these from another connection in the middle of each try at an import."""
    waiting, finish, test_thread = [*changes], BatchImport.finish, threading.current_thread()

    def elsewhere():
        with lock_wait(0):
            waiting.pop(0)()
        connection.close()

    def interrupted(self):
        if waiting and threading.current_thread() is test_thread:
            thread = threading.Thread(target=elsewhere)
            thread.start()
            thread.join()
        finish(self)

    monkeypatch.setattr(BatchImport, "finish", interrupted)


def plays(group):
    with scope(group=group):
        return [play.in_full().partition(": ")[2] for play in Play.objects.order_by("date")]


def test_every_table_of_a_group_can_be_copied_back():
    """New rows are told from old by their ids, and a hidden joining table would not be copied."""
    tables = [model._meta for model in apps.get_models() if issubclass(model, GroupRow)]
    assert [meta.label for meta in tables if not isinstance(meta.pk, models.AutoField)] == []
    joins = [field.remote_field.through for meta in tables for field in meta.many_to_many]
    assert [join for join in joins if not issubclass(join, GroupRow)] == []


def test_another_group_saves_during_an_import_and_their_rows_stay_apart(group, monkeypatch):
    other = GroupFactory()
    import_text(group, plays_csv("Ann Bo"))

    def import_elsewhere():
        with scope(group=other):
            import_text(other, plays_csv("Xan Yul", "Yul Zed"))

    meanwhile(monkeypatch, import_elsewhere)
    import_text(group, plays_csv("Ann Bo", "Cy Ann", "Di Cy", game="Azul"))
    assert plays(group) == ["1st Ann, 2nd Bo", "1st Cy, 2nd Ann", "1st Di, 2nd Cy"]
    assert plays(other) == ["1st Xan, 2nd Yul", "1st Yul, 2nd Zed"]


@pytest.mark.parametrize("tries", [0, 1])
def test_an_import_that_is_overtaken_starts_again(group, monkeypatch, tries):
    monkeypatch.setattr(saving, "RESERVED_TRIES", tries)
    meanwhile(monkeypatch, lambda: add_players(group, ["Bo"], by=OPERATOR))
    report = import_text(group, plays_csv("Ann Bo"))
    assert (report.added, report.new_players) == (1, ["Ann"])
    assert sorted(Player.objects.values_list("name", flat=True)) == ["Ann", "Bo"]
    assert plays(group) == ["1st Ann, 2nd Bo"]


def test_the_second_try_turns_away_only_the_groups_own_saves(group, monkeypatch):
    other, outages = GroupFactory(), []

    def save_in_both():
        add_players(other, ["Xan"], by=OPERATOR)
        with pytest.raises(OperationalError) as refusal:
            add_players(group, ["Di"], by=OPERATOR)
        outages.append(outage_behind(refusal.value))

    meanwhile(monkeypatch, lambda: add_players(group, ["Cy"], by=OPERATOR), save_in_both)
    import_text(group, plays_csv("Ann Bo"))
    assert (outages, plays(group)) == ([Outage.BUSY], ["1st Ann, 2nd Bo"])
    assert len(add_players(group, ["Di"], by=OPERATOR)) == 1


def test_an_import_that_is_cancelled_meanwhile_saves_nothing(import_page, monkeypatch):
    import_page.upload(plays_csv("Ann Bo"))
    draft = Draft.objects.get()
    meanwhile(monkeypatch, lambda: drafts.cancel(draft, by=OPERATOR))
    import_page.confirm()
    assert (Draft.objects.count(), Play.objects.count()) == (0, 0)


def test_an_import_that_fills_the_disk_says_so_and_gives_the_space_back(import_page):
    import_page.upload(MANY)
    with no_room():
        log = Path(f"{connection.settings_dict['NAME']}-wal")
        before = log.stat().st_size
        assert "disk is full" in import_page.confirm()
        assert log.stat().st_size < before / 2
    assert not Play.objects.exists()
    import_page.post("check/")
    assert "300 plays added" in import_page.confirm()


def test_an_import_that_would_fit_only_in_the_log_is_not_made(import_page, monkeypatch):
    import_page.upload(MANY)
    with connection.cursor() as cursor:
        cursor.execute("VACUUM")
        cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    usage = shutil.disk_usage("/")._replace(free=50_000)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: usage)
    assert "disk is full" in import_page.confirm()
    assert not Play.objects.exists()
