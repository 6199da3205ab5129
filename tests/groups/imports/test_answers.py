"""Questions, offers and previews, on the page and on the command line."""

import shlex

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError

from backgammon.models import Game as BackgammonGame
from groups.models import Player
from groups.nights.models import Play
from groups.ui.forms import new_form_token
from tests.groups.imports.import_page import plays_csv
from tests.groups.imports.workbooks import workbook
from tests.helpers import command

PIZZA = "When,What we played,Ann,Bo,Pizza £\n2026-01-08,Azul,2,1,24"
WINNERS = "Date,Winner,Loser\n2026-01-08,Ann,Bo"
SPREADSHEETS = {
    "plays": "date,game,player,score\n2026-01-08,Azul,{0},61\n2026-01-08,Azul,Bo,44",
    "dailies": "date,player,puzzle,result\n2026-01-08,{0},Wordle,3",
    "backgammon": "date,winner,loser,cube\n2026-01-08,{0},Bo,2",
}


@pytest.fixture
def run(group, tmp_path):
    def run(data, *flags):
        path = tmp_path / "file"
        path.write_bytes(data.encode() if isinstance(data, str) else data)
        return command("import_results", group.slug, path, *flags)

    return run


def rows(text):
    return [line.split(",") for line in text.splitlines()]


def test_the_page_asks_about_columns_and_then_figures_with_no_dummy_game(import_page):
    assert "Does “What we played” give the game? “Pizza £” would become" in import_page.upload(
        PIZZA
    )
    assert "could be places or scores" in import_page.answer("1.csv")
    preview = import_page.answer("1.csv", figures="places")
    assert "Azul on 8 January 2026 (places): 1st Bo, 2nd Ann" in preview


def test_a_column_answers_the_question_of_the_game(import_page):
    assert "names no game" in import_page.upload("Date,Map,Ann,Bo\n2026-01-08,Azul,61,44")
    assert "required" in import_page.answer("1.csv")
    assert "Azul on 8 January" in import_page.answer("1.csv", column_1="game")


def test_the_command_prints_flags_that_answer_its_question(run):
    with pytest.raises(CommandError) as asked:
        run(PIZZA)
    flags = shlex.split(str(asked.value).splitlines()[1])
    assert "What we played=game" in flags
    flags = [flag.replace("player_score", "player_place") for flag in flags]
    assert "Would save: Azul on 8 January 2026 (places): 1st Bo" in run(PIZZA, *flags, "--dry-run")


def test_the_command_s_own_guess_does_not_settle_places_or_scores(run):
    with pytest.raises(CommandError) as asked:
        run(PIZZA)
    flags = shlex.split(str(asked.value).splitlines()[1])
    with pytest.raises(CommandError, match="Give --figures"):
        run(PIZZA, *flags)
    assert "1 play added" in run(PIZZA, *flags, "--figures", "scores")


def test_a_mistyped_header_is_refused(run):
    with pytest.raises(CommandError, match="No column is headed “Piza”"):
        run(PIZZA, "--column", "Piza=ignore")


def test_winners_and_losers_are_backgammon_until_a_game_is_given(import_page, run):
    assert "read as backgammon" in import_page.upload(WINNERS)
    assert "Chess on 8 January 2026 (places): 1st Ann" in import_page.answer("1.csv", game="Chess")
    assert "read as backgammon" in import_page.answer("1.csv", game="")
    run(WINNERS, "--game", "Chess")
    assert (Play.objects.get().game.name, BackgammonGame.objects.count()) == ("Chess", 0)


def test_winners_and_losers_are_asked_for_their_game_where_backgammon_is_off(import_page, group):
    group.activities = ["nights"]
    group.save()
    assert "names no game" in import_page.upload(WINNERS)


def test_the_preview_shows_the_first_results_of_every_activity_as_chosen(import_page):
    import_page.upload(
        plays_csv(*["Ann Bo"] * 6), *(text.format("Ann") for text in SPREADSHEETS.values())
    )
    preview = import_page.choose(Ann="Ada")
    assert "The first 5, as they will be saved Azul on 1 January 2026 (places): 1st Ada" in preview
    assert "6 January" not in preview
    assert "(highest wins): 1st Ada (61), 2nd Bo (44)" in preview
    assert "Ada's Wordle for 8 January 2026: 3" in preview
    assert "Ada beat Bo on 8 January 2026, with a single, cube on 2" in preview


@pytest.mark.parametrize("text", SPREADSHEETS.values(), ids=SPREADSHEETS)
def test_hidden_tabs_are_named_and_read_only_when_asked_for(run, text):
    book = workbook(Now=rows(text.format("Ann")), Old=rows(text.format("Cy")), hidden=["Old"])
    assert "Hidden tabs were left out: “Old”. To read them, give --hidden-tabs." in run(book)
    assert not Player.objects.filter(name="Cy").exists()
    assert "Hidden" not in run(book, "--hidden-tabs")
    assert Player.objects.filter(name="Cy").exists()


@pytest.mark.parametrize(
    "visible", [[["Crisps"]], [["Who", "Wins"], ["Ann", 3]], rows(plays_csv("A B"))]
)
def test_the_page_can_ask_for_hidden_tabs(import_page, group, visible):
    book = workbook(Front=visible, Old=rows(SPREADSHEETS["plays"].format("Cy")), hidden=["Old"])
    data = {"uploads": [SimpleUploadedFile("a.xlsx", book)], "token": new_form_token()}
    import_page.url = import_page.client.post(group.url("import"), data).url
    assert "Hidden tabs were left out: “Old”" in import_page.read()
    assert "1st Cy (61)" in import_page.answer("a.xlsx", hidden_tabs="on")


@pytest.mark.parametrize("text", SPREADSHEETS.values(), ids=SPREADSHEETS)
def test_columns_and_tabs_that_are_left_out_are_named(run, text):
    table = [[*row, "Mood" if at == 0 else "Grim"] for at, row in enumerate(rows(text.format("A")))]
    report = run(workbook(Results=table, Shopping=[["Crisps"]]))
    assert (report.count("“Mood”"), report.count("“Shopping”")) == (1, 1)
