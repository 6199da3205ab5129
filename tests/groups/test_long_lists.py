"""A list of ids may be longer than the number of variables that SQLite allows a query."""

import datetime as dt
import sqlite3

import pytest
from django.db import connection

from groups.nights.models import Play, Seat
from tests.groups.nights.factories import play
from tests.groups.services.test_merges import merge_url, named
from tests.helpers import board, column, import_text, text_of

# The least that any SQLite allows, and so what Django batches its own inserts for.
MOST_VARIABLES = 999
MANY = MOST_VARIABLES + 100


@pytest.fixture(autouse=True)
def few_variables(db):
    if connection.vendor != "sqlite":
        yield
        return
    usual = connection.connection.setlimit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER, MOST_VARIABLES)
    yield
    connection.connection.setlimit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER, usual)


def test_a_long_list_finds_what_a_short_one_does(group):
    wanted = play(group, "Zoë Bo", date=dt.date(2025, 3, 14))
    play(group, "Ann Cy")
    numbers = range(-MANY, 0)
    for lookup, value, others in [
        ("pk__in", wanted.pk, numbers),
        ("public_id__in", wanted.public_id, [*map(str, numbers)]),
        ("date__in", wanted.date, [wanted.date + dt.timedelta(days) for days in numbers]),
        ("seats__player__in", named("Zoë"), numbers),
        ("seats__player__name__in", "Zoë", [f'"{each}\\' for each in numbers]),
    ]:
        assert list(Play.objects.filter(**{lookup: [*others, None, value]})) == [wanted], lookup
        assert wanted not in Play.objects.exclude(**{lookup: [*others, value]}), lookup
        assert not Play.objects.filter(**{lookup: others}).exists(), lookup


def test_a_player_with_many_results_is_merged_and_parted_again(group, as_admin):
    today = group.today()
    rows = (f"{n},{today},Azul,Tom,1\n{n},{today},Azul,Bo,2\n" for n in range(MANY))
    import_text(group, "play,date,game,player,place\n" + "".join(rows))
    play(group, "Thomas Bo")
    tom, thomas = named("Tom"), named("Thomas")

    assert "Tom 1,099 plays, to be moved" in text_of(as_admin.get(merge_url(tom, thomas)))
    as_admin.post(merge_url(tom, thomas))
    assert Seat.objects.filter(player=thomas).count() == MANY + 1
    assert column(board(group, "rating"), "rating").keys() == {"Thomas", "Bo"}

    as_admin.post(group.url("unmerge_player", tom.public_id))
    assert Seat.objects.filter(player=tom).count() == MANY
