import datetime as dt
import gzip
import json
import stat
import tracemalloc
import uuid
from decimal import Decimal

import pytest
from django.core.management import CommandError
from django.db import connection, models
from django.db.migrations.recorder import MigrationRecorder
from django.test.utils import isolate_apps
from django_scopes import scope

from config.backups import files
from config.backups.tables import Table
from groups.access.actors import OPERATOR
from groups.errors import Refused
from groups.imports.files import MAX_BYTES
from groups.models import Group
from groups.writes.results import delete_result
from tests.config.backups import AWKWARD, awkward_site, boards, contents, every_row, lines_of
from tests.factories import GroupFactory, UserFactory
from tests.faults.watching import is_fresh
from tests.groups.nights.factories import play
from tests.helpers import command

committing = pytest.mark.django_db(transaction=True)


@pytest.fixture
def file(tmp_path):
    return tmp_path / "site.backup"


def refusal(*args):
    with pytest.raises(CommandError) as refused:
        command(*args)
    return str(refused.value)


def packed(lines):
    return gzip.compress(
        "".join(json.dumps(x, separators=(",", ":")) + "\n" for x in lines).encode()
    )


@committing
def test_a_round_trip_keeps_every_row_of_every_model(file):
    group = awkward_site()
    rows, tables = every_row(), boards(group)
    command("backup", file)
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert contents(file).keys() == rows.keys()

    command("flush", "--no-input")
    command("restore", file)
    assert every_row() == rows
    assert boards(group) == tables
    with scope(group=group):
        assert play(group).pk > max(rows["nights_play"])


@committing
def test_a_site_with_data_is_replaced_only_when_told_and_its_tables_are_brought_up_to_date(
    group, file
):
    delete_result(play(group), by=OPERATOR)
    command("backup", file)
    GroupFactory(slug="later")
    assert "add --overwrite" in refusal("restore", file)
    assert Group.objects.count() == 2
    command("restore", file, "--overwrite")
    assert Group.objects.get() == group
    assert is_fresh(group)


def test_one_account_is_data_enough(db, file):
    command("backup", file)
    UserFactory()
    assert "add --overwrite" in refusal("restore", file)


@committing
def test_a_restore_that_fails_part_of_the_way_changes_nothing(group, file):
    play(group)
    command("backup", file)
    lines = lines_of(file)
    [seats] = [
        n for n, x in enumerate(lines) if isinstance(x, dict) and x.get("table") == "nights_seat"
    ]
    orphan = list(lines[seats + 1])
    orphan[lines[seats]["columns"].index("play_id")] = 10**6
    older = {**lines[0], "migrations": [m for m in lines[0]["migrations"] if m[0] == "sessions"]}
    spoilt = {
        "turned the backup down": [*lines[: seats + 1], orphan, *lines[seats + 2 :]],
        "a row of nights_seat cannot be read": [*lines[: seats + 1], [1], *lines[seats + 1 :]],
        "is missing": [*lines[:seats], files.END],
        "stops short": lines[:-1],
        # By then the old tables have been dropped.
        "is not as its migrations made it": [older, *lines[1:]],
    }
    play(group)
    rows = every_row()
    for reason, each in spoilt.items():
        file.write_bytes(packed(each))
        assert reason in refusal("restore", file, "--overwrite")
        assert every_row() == rows
    assert play(group).pk > max(rows["nights_play"])


def test_a_file_that_is_not_a_backup_of_this_release_is_refused(db, file):
    header = {"format": files.FORMAT, "version": files.VERSION, "migrations": []}
    assert "No such file" in refusal("restore", file)
    assert "Is a directory" in refusal("restore", file.parent)
    for reason, content in [
        ("not a Tabletopper backup", b""),
        ("not a Tabletopper backup", b"date,game,player\n"),
        ("not a Tabletopper backup", packed([{"format": "another"}])),
        ("does not list its migrations", packed([{**header, "migrations": 3}])),
        ("newer release", packed([{**header, "version": files.VERSION + 1}])),
        ("groups.0099_x", packed([{**header, "migrations": [["groups", "0099_x"]]}])),
    ]:
        file.write_bytes(content)
        assert reason in refusal("restore", file)


def test_a_line_is_read_at_its_limit_and_refused_past_it(file, monkeypatch):
    monkeypatch.setattr(files, "MAX_LINE_MEGABYTES", 1)
    text = "a" * (2**20 - len('[""]\n'))
    files.write(file, {}, [[text]])
    assert list(files.read(file)[1]) == [[text]]
    files.write(file, {}, [[text + "a"]])
    assert "line 2 is longer than 1 MB. Nothing was changed." in refusal("restore", file)


def test_the_largest_file_to_import_fits_on_a_line():
    assert MAX_BYTES * 4 / 3 < (files.MAX_LINE_MEGABYTES - 1) * 2**20


def test_a_line_of_many_lists_is_refused_but_not_a_json_field_that_holds_them(file):
    lists = [["\\"]] * files.MAX_STRUCTURE
    files.write(file, {}, [[1, json.dumps(lists), None]])
    assert list(files.read(file)[1]) == [[1, json.dumps(lists), None]]
    files.write(file, {}, [lists])
    assert "line 2 is not a row of any table" in refusal("restore", file)


def test_damage_to_any_byte_is_refused_before_a_row_is_read(file):
    files.write(file, {}, [[n, AWKWARD] for n in range(3)])
    whole = file.read_bytes()
    rows = list(files.read(file)[1])
    for at in range(len(whole)):
        file.write_bytes(whole[:at])
        with pytest.raises(Refused):
            files.read(file)
        file.write_bytes(whole[:at] + bytes([whole[at] ^ 0x10]) + whole[at + 1 :])
        try:
            _, lines = files.read(file)
        except Refused:
            continue
        assert list(lines) == rows  # gzip's own date, for instance, which nothing reads


def test_a_backup_that_fails_leaves_the_last_one_and_nothing_else(db, file, monkeypatch):
    def disk_full(self):
        yield [1]
        raise OSError(28, "No space left on device")

    file.write_text("the last one")
    monkeypatch.setattr(Table, "rows", disk_full)
    assert "No space left" in refusal("backup", file)
    assert [(each, each.read_text()) for each in file.parent.iterdir()] == [(file, "the last one")]


def test_a_backup_is_refused_where_it_would_do_harm(db, file, monkeypatch):
    assert "is not a file" in refusal("backup", file.parent)
    assert "No such file" in refusal("backup", file / "inside")
    with monkeypatch.context() as patch:
        patch.setitem(connection.settings_dict, "NAME", file)
        assert "the database itself" in refusal("backup", file)
    MigrationRecorder(connection).record_applied("groups", "0099_holograms")
    assert "A newer release" in refusal("backup", file)


@pytest.fixture
def odd(db):
    """A model with a column of every kind, whether or not the product has one yet."""
    with isolate_apps("groups"):

        class Odd(models.Model):  # noqa: DJ008
            blob = models.BinaryField(null=True)
            data = models.JSONField(null=True)
            day = models.DateField(null=True)
            exact = models.DecimalField(null=True, max_digits=20, decimal_places=6)
            flag = models.BooleanField(null=True)
            key = models.UUIDField(null=True)
            length = models.DurationField(null=True)
            real = models.FloatField(null=True)
            saved = models.DateTimeField(auto_now=True)
            text = models.TextField()
            time = models.TimeField(null=True)

            class Meta:
                app_label = "groups"

    statement, parameters = connection.schema_editor().table_sql(Odd)
    with connection.cursor() as cursor:
        cursor.execute(statement, parameters)  # undone with the test's transaction
    return Odd


def test_every_kind_of_value_comes_back_exactly(odd, file):
    odd.objects.create()
    odd.objects.create(data=models.Value(None, models.JSONField()), blob=b"", flag=False)
    for real in (0.1 + 0.2, 5e-324, 1.7976931348623157e308, float("-inf")):
        odd.objects.create(
            blob=bytes(range(256)),
            data={"list": [1.5, None, AWKWARD]},
            day=dt.date.min,
            exact=Decimal("-123456789.000001"),
            flag=True,
            key=uuid.UUID(int=7),
            length=dt.timedelta(days=-9999, microseconds=1),
            real=real,
            text=AWKWARD,
            time=dt.time(23, 59, 59, 999999),
        )
    before = list(odd.objects.order_by("pk").values())
    files.write(file, {}, Table(odd).rows())
    odd.objects.all().delete()
    Table(odd).load(files.read(file)[1])
    assert list(odd.objects.order_by("pk").values()) == before
    assert odd.objects.filter(data__isnull=True).count() == 1  # a JSON null is not a missing value


def test_memory_does_not_grow_with_the_site(odd, file):
    megabytes = 16
    odd.objects.bulk_create(odd(text="x" * 2**17) for _ in range(megabytes * 8))
    tracemalloc.start()
    try:
        files.write(file, {}, Table(odd).rows())
        odd.objects.all().delete()
        Table(odd).load(files.read(file)[1])
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert odd.objects.count() == megabytes * 8
    assert peak < megabytes * 2**20 / 3
