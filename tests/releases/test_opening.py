"""What each release wrote opens whole in this one, and can be played on."""

import gzip
import json
from contextlib import suppress
from pathlib import Path

import pytest

from groups.models import Group
from tests.backgammon.computer.marks import needs_bgsage
from tests.config.backups import boards, contents
from tests.groups.services.test_group_export import exported, without_ids
from tests.helpers import command
from tests.outages import sqlite_only
from tests.processes import using_database
from tests.releases.freeze import MOMENT
from tests.releases.mid_game import GAP, carry_on, leave_half_played
from tests.releases.playing import play_everything

pytestmark = [pytest.mark.django_db(transaction=True), needs_bgsage]
FIRST = "efb7dbe"
# Bookkeeping that a migration may move on: which tables are stale, and Django's own lists.
NOT_DATA = {"groups_progress", "auth_permission", "django_content_type"}


@pytest.fixture(
    params=sorted(Path(__file__).parent.glob("*/boards.json")), ids=lambda p: p.parent.name
)
def release(request, time_machine):
    time_machine.move_to(MOMENT, tick=False)
    return request.param.parent


def assert_same_boards(release, *, but_for=()):
    expected = json.loads((release / "boards.json").read_text())
    assert all(expected[name] for name in ("league", "rating", "champions", "day", "backgammon"))
    found = boards(Group.objects.get(slug="club"))
    for name in expected.keys() - {*but_for}:
        assert found[name] == expected[name], name


def comparable(value):
    """A backup holds JSON as text, whose keys PostgreSQL puts in an order of its own."""
    with suppress(TypeError, ValueError):
        if isinstance(parsed := json.loads(value), list | dict):
            return parsed
    return value


def assert_holds(now, then):
    """Every row that was there still is, with every column that it had."""
    for table, rows in then.items():
        columns = rows[0] if rows else []
        before, after = (
            [{name: comparable(row[name]) for name in columns} for row in each]
            for each in (rows, now[table])
        )
        assert [row for row in before if row not in after] == [], table


def assert_opened_whole(release, tmp_path):
    command("backup", tmp_path / "now")
    then = contents(release / "site.backup")
    assert_holds(contents(tmp_path / "now"), {t: then[t] for t in then.keys() - NOT_DATA})
    assert_same_boards(release)


def assert_plays_on(release, time_machine):
    """The first release had no games to leave half played."""
    group = Group.objects.get(slug="club")
    time_machine.shift(GAP)
    if release.name != FIRST:
        assert carry_on(group) == json.loads((release / "carried_on.json").read_text())
    play_everything(group)


@sqlite_only
def test_a_database_opens_whole_and_its_group_plays_on(release, tmp_path, time_machine):
    """Unlike a backup, it was not made by today's copies of the released migrations."""
    file = tmp_path / "released.sqlite3"
    file.write_bytes(gzip.decompress((release / "database.gz").read_bytes()))
    with using_database(f"sqlite:///{file}"):
        command("migrate")
        assert_opened_whole(release, tmp_path)
        assert_plays_on(release, time_machine)


@pytest.mark.slow
def test_a_backup_opens_whole_and_its_group_plays_on(release, tmp_path, time_machine):
    """A restore builds the schema that the file was made with, fills it, and then migrates."""
    command("restore", release / "site.backup")
    assert_opened_whole(release, tmp_path)
    assert_plays_on(release, time_machine)


def test_a_group_export_opens_whole_and_its_group_plays_on(release):
    command("import_group", release / "group.json")
    group = Group.objects.get()
    then = without_ids(json.loads((release / "group.json").read_text()))
    assert_holds(without_ids(exported(group)), then)
    assert_same_boards(release, but_for=["badges"])  # the Patron medal stays behind
    play_everything(group)


def test_a_backup_in_mid_game_restores_to_the_same_games(group, tmp_path, time_machine):
    time_machine.move_to(MOMENT, tick=False)
    leave_half_played(group)
    command("backup", tmp_path / "site")
    without_a_break = carry_on(group)
    assert without_a_break["match"]["dice to come"]
    time_machine.shift(GAP)
    command("restore", tmp_path / "site", "--overwrite")
    assert carry_on(group) == without_a_break
