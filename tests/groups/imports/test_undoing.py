import datetime as dt
from decimal import Decimal

from django.db import connection

from groups.access.actors import OPERATOR
from groups.imports.models import Alias, Source
from groups.models import Player
from groups.nights.models import Game, Play
from groups.nights.services.plays import correct_play
from groups.queries import current_players
from tests.groups.imports.import_page import plays_csv
from tests.groups.nights.factories import described, play
from tests.helpers import board, text_of

JANUARY = dt.date(2026, 1, 1)


def names(rows):
    return sorted(row.name for row in rows)


def with_complexity(figure, day):
    return f"date,game,player,place,complexity\n2026-01-{day},Azul,Ann,1,{figure}"


def test_an_undo_leaves_the_tables_as_they_were_and_the_file_can_come_again(import_page, group):
    play(group, "Ann Bo", date=JANUARY, game="Azul")
    before = [board(group, name, JANUARY) for name in ("league", "rating")]
    files = plays_csv(*["Cy Annie"] * 5), plays_csv("Cy Bo", game="Go"), with_complexity(4.5, 20)
    import_page.upload(*files)
    import_page.choose(Annie="Ann")
    import_page.confirm()

    assert "Undone" in import_page.undo()
    connection.check_constraints()
    assert [board(group, name, JANUARY) for name in ("league", "rating")] == before
    assert names(current_players()) == ["Ada", "Ann", "Bo"]
    assert names(Game.objects.all()) == ["Azul"]
    assert Game.objects.get().complexity == Game().complexity
    assert not Source.objects.exists()
    assert not Alias.objects.exists()
    assert "undid the import of" in text_of(import_page.client.get(group.url("log")))
    pages = [import_page.client.get(group.url("revision", JANUARY, number)) for number in (1, 2)]
    assert [page.status_code for page in pages] == [200, 404]

    assert "7 plays added" in import_page.bring(*files)
    assert "Cy" in names(current_players())
    import_page.undo()
    assert names(current_players()) == ["Ada", "Ann", "Bo"]


def test_whoever_no_archive_names_is_deleted_and_whoever_has_played_since_stays(import_page, group):
    today = group.today().isoformat()
    import_page.bring(plays_csv("Ann Bo Cy", game="Go").replace("2026-01-01", today))
    play(group, "Ann Ada", game="Go")
    import_page.undo()
    assert names(Player.objects.filter(is_retired=False)) == names(Player.objects.all())
    assert names(Player.objects.all()) == ["Ada", "Ann"]
    assert Play.objects.get().game.name == "Go"


def test_a_figure_set_since_is_not_put_back(import_page, group):
    play(group, "Ann Bo", game="Azul")
    import_page.bring(with_complexity(3.25, 20))
    first = import_page.url
    import_page.bring(with_complexity(4, 21))
    import_page.undo()
    assert Game.objects.get().complexity == Decimal("3.25")
    import_page.bring(with_complexity(4, 21))
    import_page.url = first
    import_page.undo()
    assert Game.objects.get().complexity == 4


def test_an_undo_warns_of_corrections_it_would_lose(import_page, group):
    import_page.bring(plays_csv("Ann Bo"))
    correct_play(Play.objects.get(), described("Bo Ann", date=JANUARY), version=None, by=OPERATOR)
    assert "Changes made since to 1 play will be lost" in import_page.post("undo/")
    assert Play.objects.count() == 1
    import_page.undo()
    import_page.undo()
    assert not Play.objects.exists()
    assert text_of(import_page.client.get(group.url("log"))).count("undid the import of") == 1
