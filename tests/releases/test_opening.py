"""What each release wrote opens whole in this one."""

import json
from contextlib import suppress
from pathlib import Path

import pytest

from groups.models import Group
from tests.config.backups import boards, contents
from tests.groups.services.test_group_export import exported, without_ids
from tests.helpers import command
from tests.releases.freeze import MOMENT

pytestmark = pytest.mark.django_db(transaction=True)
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


def test_a_backup_opens_whole(release, tmp_path):
    """A restore builds the schema that the file was made with, fills it, and then migrates."""
    command("restore", release / "site.backup")
    command("backup", tmp_path / "now")
    then = contents(release / "site.backup")
    assert_holds(contents(tmp_path / "now"), {t: then[t] for t in then.keys() - NOT_DATA})
    assert_same_boards(release)


def test_a_group_export_opens_whole(release):
    command("import_group", release / "group.json")
    then = without_ids(json.loads((release / "group.json").read_text()))
    assert_holds(without_ids(exported(Group.objects.get())), then)
    assert_same_boards(release, but_for=["badges"])  # the Patron medal stays behind
