"""Files that hold the results of more than one activity."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from backgammon.models import Game as BackgammonGame
from dailies.models import DailyResult
from groups.nights.models import Play
from groups.ui.forms import new_form_token
from tests.groups.imports.workbooks import workbook
from tests.helpers import command, import_text

DAY = "2026-03-19"
WORDLE = [["Date", "Ann", "Bo"], [DAY, 3, 4]]
SCORES = [["Date", "Ann", "Bo"], [DAY, 61, 44]]
BACKGAMMON = [["Date", "Winner", "Loser"], [DAY, "Ann", "Bo"]]


@pytest.fixture
def run(group, tmp_path):
    def run(data, *flags):
        (tmp_path / "file").write_bytes(data)
        return command("import_results", group.slug, tmp_path / "file", *flags)

    return run


def saved():
    games = sorted(play.game.name for play in Play.objects.all())
    return games, DailyResult.objects.count(), BackgammonGame.objects.count()


@pytest.mark.parametrize("flags", [(), ("--game", "Azul")])
def test_each_tab_goes_to_its_own_activity_and_only_once(run, flags):
    book = workbook(Azul=SCORES, Wordle=WORDLE, Backgammon=BACKGAMMON, Shopping=[["Crisps"]])
    report = run(book, *flags)
    assert saved() == (["Azul"], 2, 1)
    assert "4 results added" in report
    assert report.count("“Shopping”") == 1
    assert "0 results added, 4 already here" in run(book, *flags)


def test_a_workbook_needs_no_plays_to_be_divided(run):
    assert "“Shopping”" in run(workbook(Wordle=WORDLE, Backgammon=BACKGAMMON, Shopping=[["Tea"]]))
    assert saved() == ([], 2, 1)


@pytest.mark.parametrize(
    ("tango", "expected"),
    [(SCORES, (["Azul", "Tango"], 0, 0)), ([SCORES[0], [DAY, "1:01", "0:44"]], (["Azul"], 2, 0))],
)
def test_a_tab_named_like_a_board_game_is_a_puzzle_only_if_its_results_say_so(run, tango, expected):
    run(workbook(Azul=SCORES, Tango=tango))
    assert saved() == expected


def test_the_page_asks_about_the_columns_of_the_plays_and_not_of_a_longer_tab(import_page, group):
    plays = [["Date", "What we played", "Ann", "Bo"], [DAY, "Azul", 61, 44]]
    book = workbook(Wordle=[*WORDLE, ["2026-03-20", 2, 5]], Plays=plays)
    data = {"uploads": [SimpleUploadedFile("a.xlsx", book)], "token": new_form_token()}
    import_page.url = import_page.client.post(group.url("import"), data).url
    assert "Does “What we played” give the game?" in import_page.read()
    import_page.answer("a.xlsx")
    import_page.confirm()
    assert saved() == (["Azul"], 4, 0)


def test_a_daily_puzzle_among_rows_of_plays_is_skipped_with_what_to_do(group):
    rows = f"{DAY},Wordle,3,5\n{DAY},Azul,61,44\n{DAY},Zip,12,30"
    report = import_text(group, f"Date,Game,Ann,Bo\n{rows}")
    assert saved() == (["Azul", "Zip"], 0, 0)
    assert report.skipped[0].startswith("row 2: Wordle is a daily puzzle. Import its rows")
    assert report.notes[0].startswith("Zip was read as a board game.")
    import_text(group, f"Date,Game,Ann,Bo,Scoring\n{rows}")
    assert saved() == (["Azul", "Wordle", "Zip"], 0, 0)
