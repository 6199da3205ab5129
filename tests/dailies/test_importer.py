import datetime as dt
import io
import json
import zipfile

import pytest
import time_machine
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError
from django_scopes import scope

from dailies.catalogue import Outcome
from dailies.models import DailyResult, LineUpPeriod, Rules
from dailies.models.rules import ALWAYS
from dailies.rulebook import Rulebook
from dailies.services.results import correct_result, paste
from dailies.services.rules import set_line_up
from groups.access.actors import OPERATOR
from groups.errors import Refused
from groups.imports.models import Upload
from groups.models import Change, Group, Player
from groups.writes.results import delete_result
from tests.dailies.factories import import_csv, player, result_input, solve, utc
from tests.factories import GroupFactory
from tests.groups.imports.import_page import ImportPage
from tests.helpers import board, column, command, import_text

JUNE = dt.date(2026, 6, 10)
CHAT = """\
10/06/2026, 07:00 - Ann created group "Puzzlers"
10/06/2026, 07:02 - Ann: The key is under the mat
Wordle 1,817 4/6
10/06/2026, 07:30 - +44 7700 900456: Wordle 1,817 3/6
10/06/2026, 08:00 - Ann: Wordle 1,817 4/6
10/06/2026, 08:05 - Ann: Wordle 1,817 2/6
10/06/2026, 09:00 - Cy: Wordle 1,817 7/6
10/06/2026, 09:30 - Guest: Wordle 1,817 1/6
11/06/2026, 00:00 - Cy: Wordle 1,817 1/6
11/06/2026, 07:30 - Cy: Queens #771 | 1:05
"""


def test_a_chat_gives_its_results_and_none_of_its_talk_or_numbers(group):
    report = import_text(group, CHAT, "chat.txt")

    assert (report.added, report.already) == (5, 1)
    assert [why.partition(":")[0] for why in report.skipped] == ["line 7, Cy", "line 8, Guest"]
    assert "Wordle joins the line-up from 10 June 2026." in report.notes
    totals = {
        name[:10]: total for name, total in column(board(group, "day", JUNE), "total").items()
    }
    assert totals == {"Cy": 10, "Phone …456": 10, "Ann": 9.5}
    kept = str([list(model.objects.values()) for model in (DailyResult, Player, Change)])
    assert "the mat" not in kept
    assert "900456" not in kept


def test_a_sender_imported_with_a_tilde_stays_one_player(group):
    stranger = "10/06/2026, 07:02 - ~ Ann: Wordle 1,817 4/6\n"
    import_text(group, f"{stranger}10/06/2026, 07:03 - Ann: Hello")
    delete_result(DailyResult.objects.get(), by=OPERATOR)
    report = import_text(group, f"{stranger}11/06/2026, 07:02 - ~ Ann: Wordle 1,818 3/6")
    assert (report.added, report.already) == (1, 1)
    assert [each.name for each in Player.objects.all()] == ["~ Ann"]


def test_a_zipped_chat_can_be_uploaded(group, as_admin):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("_chat.txt", "[6/10/26, 7:05:09 AM] Ann: Wordle 1,817 4/6\r\n")
    file = SimpleUploadedFile("WhatsApp Chat - Us.zip", packed.getvalue())
    import_page = ImportPage(group, as_admin)
    import_page.url = as_admin.post(group.url("import"), {"uploads": [file], "token": "t"}).url
    import_page.confirm()
    assert column(board(group, "day", JUNE), "total") == {"Ann": 10}


def test_a_guest_is_left_out_and_undoing_an_import_puts_the_line_up_back(group, as_admin):
    set_line_up(group, ["wordle"], since=JUNE + dt.timedelta(1), by=OPERATOR)
    periods = list(LineUpPeriod.objects.order_by("pk").values_list())
    import_page = ImportPage(group, as_admin)
    import_page.upload(CHAT)
    import_page.choose(Ann="guest", Cy="keep")
    import_page.confirm()
    assert [row["player"][:5] for row in board(group, "day", JUNE)] == ["Cy", "Phone"]
    version = Rules.objects.get().version
    import_page.undo()
    assert list(LineUpPeriod.objects.order_by("pk").values_list()) == periods
    changes = Change.objects.filter(kind="rules").order_by("-pk")
    assert (Rules.objects.get().version, changes[0].after) == (version + 1, changes[1].before)
    assert board(group, "dailies") == []


def test_importing_again_neither_revives_nor_doubles(group):
    import_text(group, CHAT)
    first, second = DailyResult.objects.order_by("pk")[:2]
    correct_result(first, result_input(5), version=None, by=OPERATOR)
    delete_result(second, by=OPERATOR)
    set_line_up(group, [], since=ALWAYS, by=OPERATOR)
    assert import_text(group, CHAT).added == 0
    assert board(group, "day", JUNE) == []


def test_a_result_pasted_on_the_board_is_not_added_again_from_the_chat(group):
    with time_machine.travel(utc("2026-06-10T12:00")):
        paste(group, player(group, "Ann"), "Wordle 1,817 4/6", by=OPERATOR)
    report = import_text(group, "10/06/2026, 07:02 - ann: Wordle 1,817 4/6")
    assert (report.added, report.already) == (0, 1)
    assert column(board(group, "day", JUNE), "total") == {"Ann": 10}


def test_a_bad_row_stops_the_whole_spreadsheet(group):
    with pytest.raises(Refused, match=r"row 3: Pipes for 1 January 2999 is not yet published"):
        import_csv(group, "2026-06-10,Ann,pipes,60", "2999-01-01,Bo,pipes,60")
    assert not Player.objects.exists()


def test_a_spreadsheet_does_not_bring_back_a_dropped_puzzle(group):
    set_line_up(group, ["storm"], since=JUNE, by=OPERATOR)
    report = import_csv(group, "2026-06-09,Ann,pipes,60", "2026-06-10,Ann,pipes,60")
    assert report.notes == ["1 result kept but earning nothing: not in that day's line-up."]


def test_an_export_gives_the_same_tables_elsewhere_and_adds_nothing_at_home(group):
    import_text(group, CHAT)
    import_csv(group, "2026-06-10,=Di,pipes,1:00,2", "2026-06-10,Ann,pipes,90,,,practice")
    with time_machine.travel(utc("2026-06-10T22:59:59.999999")):
        paste(group, player(group, "Ann"), "Zip #450 | 0:20", by=OPERATOR)  # not in the line-up
        typed = solve(group, "Ann", 100, "pipes")
        solve(group, "Ann", 50, "pipes")
        solve(group, "Cy", Outcome.GAVE_UP, "storm")
    tables = [board(group, "day", JUNE), board(group, "dailies")]
    exported = command("export_results", group.slug, "dailies")
    assert "2026-06-10,'=Di,pipes,60,2,,daily,yes," in exported

    other = GroupFactory()
    with scope(group=other):
        assert import_text(other, exported).added == 11
        assert [board(other, "day", JUNE), board(other, "dailies")] == tables
    correct_result(typed, result_input(101), version=None, by=OPERATOR)
    assert import_text(group, exported).added == 0


@pytest.mark.parametrize(
    ("text", "noun"),
    [
        ("Player,Result,Puzzle,Date\nAnn,4,Wordle,2026-06-10", "result"),
        ("day,name,puzzle,result\n2026-06-10,Ann,wordle,4\n2026-06-10,Bo,wordle,5", "result"),
        ("date,game,player,score\n2026-06-10,Wordle,Ann,4\n2026-06-10,Wordle,Bo,5", "result"),
        ("date,game,player,score\n2026-06-10,Tango,Ann,40\n2026-06-10,Azul,Bo,5", "play"),
        ("date,game,player,score,scoring\n2026-06-10,Tango,Ann,4,\n2026-06-10,Tango,Bo,5,", "play"),
        ("Date,Game,Ann,Bo\n2026-06-10,Wordle,3,4", "result"),
        ("Date,Game,Ann,Storm\n2026-06-10,Azul,30,40", "play"),
        ("Date,Game,Players,Winner\n2026-06-10,Wordle,Ann & Bo,Ann", "play"),
        ("date,game,player,place,puzzle\n2026-06-10,Exit,Ann,1,A\n2026-06-10,Exit,Bo,2,A", "play"),
    ],
)
def test_a_spreadsheet_of_puzzles_and_a_spreadsheet_of_plays_are_told_apart(group, text, noun):
    assert import_text(group, text).noun == noun


def test_a_spreadsheet_that_names_no_game_is_puzzles_once_the_answer_is_one(group, as_admin):
    import_page = ImportPage(group, as_admin)
    import_page.upload("Date,Ann,Bo\n2026-06-10,3,4")
    import_page.answer(Upload.objects.get().name, game="wordle")
    import_page.confirm()
    assert column(board(group, "day", JUNE), "total") == {"Ann": 10, "Bo": 9.5}


def test_a_group_with_no_daily_puzzles_takes_them_as_plays(group):
    group.activities = ["nights"]
    group.save()
    text = "date,game,player,score\n2026-06-10,Tango,Ann,40\n2026-06-10,Tango,Bo,50"
    assert import_text(group, text).noun == "play"


@pytest.mark.parametrize(
    ("puzzles", "count"), [("house", 10), ("none", 0), ("zip, Wordle", 2), ("house,mini", 11)]
)
def test_create_group_sets_the_line_up_for_all_past_dates(db, puzzles, count):
    command("create_group", "new", "--puzzles", puzzles)
    group = Group.objects.get(slug="new")
    with scope(group=group):
        assert len(Rulebook(group).line_up(ALWAYS)) == count


def test_create_group_refuses_an_unknown_puzzle_and_makes_nothing(db):
    with pytest.raises(CommandError, match="no puzzle “wordel”"):
        command("create_group", "new", "--puzzles", "wordel")
    assert not Group.objects.exists()


def test_the_commands_import_and_print_a_day(db, tmp_path):
    (tmp_path / "day.csv").write_text("date,player,puzzle,result\n2026-06-10,Ann,Trail,0:45\n")
    command("create_group", "new", "--puzzles", "zip")
    command("import_results", "new", tmp_path / "day.csv")
    rows = json.loads(command("standings", "new", "day", "--date", JUNE, "--format", "json"))
    cells = {"trail": {"place": 1, "points": 10}, "zip": {"place": None, "points": 0}}
    assert rows == [{"position": 1, "player": "Ann", "total": 10, "cells": cells}]


def test_puzzle_numbers_with_no_puzzle_are_asked_about(group, as_admin):
    import_page = ImportPage(group, as_admin)
    assert "names no puzzle" in import_page.upload("Player,1500,1501,Total\nAnn,3,4,7")
    assert "2 results" in import_page.answer(Upload.objects.get().name, game="Wordle")


def test_a_row_of_averages_is_named_by_the_cell_that_says_so(group):
    text = "date,player,puzzle,result\n2026-06-10,Ann,wordle,3\n2026-06-10,Average,wordle,3"
    assert "In row 3: “Average” is a total" in import_text(group, text).notes[0]
