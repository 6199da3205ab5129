import datetime as dt
import io
import json
import zipfile

import pytest
from django.core.management import CommandError
from django_scopes import scope

from groups.access.actors import OPERATOR
from groups.errors import Refused
from groups.imports.files import File
from groups.imports.options import Options
from groups.imports.services import import_files
from groups.models import Player
from groups.nights.models import NOTE_LENGTH, Game, Play
from groups.nights.services.plays import correct_play
from groups.writes.results import delete_result
from tests.factories import GroupFactory
from tests.groups.nights.factories import described, play
from tests.helpers import board, column, command, import_text

JANUARY = dt.date(2026, 1, 8)
SHEET = """date,game,player,score
2026-01-08,Azul,Ann,60
2026-01-08,Azul,Bo,50
2026-01-08,Azul,Ann,60
2026-01-08,Azul,Bo,50
"""


def bgstats(plays, games=({"id": 1, "name": "Azul", "highestWins": True, "bggId": 7},)):
    """An export in which Ann and Bo play, each play given as (game id, Ann's score, Bo's)."""
    return json.dumps(
        {
            "players": [{"id": 1, "name": "Ann"}, {"id": 2, "name": "Bo"}],
            "games": games,
            "plays": [
                {
                    "uuid": f"play-{number}",
                    "playDate": f"2026-01-08 20:{number:02}:00",
                    "gameRefId": game,
                    "playerScores": [
                        {"playerRefId": n, "score": str(score), "winner": score == max(scores)}
                        for n, score in enumerate(scores, start=1)
                    ],
                }
                for number, (game, *scores) in enumerate(plays)
            ],
        }
    )


def counts(report):
    return report.added, report.already


def test_a_sheet_whose_stand_in_once_became_a_player_is_not_imported_twice(group):
    rows = "\n2026-01-08,Azul,Ann,61\n2026-01-08,Azul,Anonymous,70"
    # With this column, as before stand-ins were known, the name is a player's.
    import_text(group, "date,game,player,score,guest_name" + rows)
    assert counts(import_text(group, "date,game,player,score" + rows)) == (0, 1)


def test_twins_in_one_file_are_two_and_importing_again_adds_nothing(group):
    assert counts(import_text(group, SHEET)) == (2, 0)
    assert counts(import_text(group, SHEET)) == (0, 2)
    assert counts(import_text(group, SHEET + SHEET.split("\n", 3)[3])) == (1, 2)
    assert column(board(group, "league", JANUARY), "points") == {"Ann": 6, "Bo": 3}


@pytest.mark.parametrize("text", [SHEET, bgstats([(1, 60, 50), (1, 60, 50)])], ids=["csv", "json"])
def test_importing_again_neither_revives_a_deleted_play_nor_doubles_a_corrected_one(group, text):
    import_text(group, text)
    first, second = Play.objects.order_by("order")
    delete_result(first, by=OPERATOR)
    correct_play(second, described("Bo Ann", date=JANUARY), version=None, by=OPERATOR)
    assert counts(import_text(group, text)) == (0, 2)
    assert column(board(group, "rating"), "rating") == {"Bo": 1016, "Ann": 984}


def test_an_export_gives_the_same_tables_elsewhere_and_adds_nothing_here(group):
    play(group, "-Di Ann+Bo Guest Guest", date=JANUARY, note="a\nb")
    play(group, "Ann Bo=Cy=Di", date=JANUARY, game="=SUM(A1)")
    play(group, "Ann Bo", date=JANUARY, rated=False)
    play(group, "Ann", date=JANUARY)
    import_text(
        group, "date,game,player,score,complexity\n2026-01-09,Go,Ann,-2.5,4.25\n2026-01-09,Go,Cy,1,"
    )
    exported = command("export_results", group.slug, "plays")
    assert counts(import_text(group, exported)) == (0, 5)
    tables = [board(group, name, JANUARY) for name in ("league", "rating")]

    other = GroupFactory()
    with scope(group=other):
        assert counts(import_text(other, exported)) == (5, 0)
        assert [board(other, name, JANUARY) for name in ("league", "rating")] == tables
        assert Play.objects.get(order=1, date=JANUARY).note == "a\nb"


def test_scores_with_no_scoring_go_by_the_games_own(group):
    import_text(group, "date,game,player,score,scoring\n2026-01-01,Golf,Cy,1,lowest")
    import_text(group, SHEET.replace("Azul", "golf"))
    assert column(board(group, "league", JANUARY), "wins") == {"Bo": 2, "Ann": 0}


def test_the_files_last_figures_win(group):
    rows = ["2026-01-08,Azul,Ann,1,2,2", "2026-01-08,Azul,Bo,2,,", "2026-01-01,Azul,Bo,1,4,0.5"]
    import_text(group, "\n".join(["date,game,player,place,complexity,points_per_player", *rows]))
    assert Game.objects.values_list("complexity", "points_per_player").get() == (4, 0.5)


def test_games_are_told_apart_by_id_as_well_as_by_name(group):
    named = [("Azul", 7), ("Azul", 8), ("Azul: house rules", 7)]
    games = [{"id": n, "name": name, "bggId": bgg} for n, (name, bgg) in enumerate(named, start=1)]
    import_text(group, bgstats([(1, 2, 1), (2, 2, 1), (3, 2, 1)], games))
    assert sorted(game.name for game in Game.objects.all()) == [
        "Azul",
        "Azul (BGG 8)",
        "Azul: house rules",
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (SHEET + "2999-01-01,Azul,Ann,1", "row 6.*in the future"),
        (SHEET + "2026-01-09,Azul,Ann,lots", "row 6"),
        (bgstats([(1, 2, 1)])[:-20], "damaged|cut short"),
        ("", "empty"),
        ("Dear Ann,\nthank you for the socks.", "sheet.csv: "),
    ],
)
def test_a_bad_file_is_refused_whole(group, text, message):
    with pytest.raises(Refused, match=message):
        import_text(group, text)
    assert (Play.objects.count(), Player.objects.count()) == (0, 0)


def zip_of(path):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr(path, SHEET)
    return packed.getvalue()


@pytest.mark.parametrize(
    ("data", "advice"),
    [
        (b"\xd0\xcf\x11\xe0" + bytes(60), "Save it as xlsx or CSV"),
        (zip_of("content.xml"), "Save it as xlsx or CSV"),
        (zip_of("Index/Document.iwa"), "Save it as xlsx or CSV"),
        (zip_of("plays.csv"), "Unpack it"),
    ],
    ids=["xls", "ods", "numbers", "zip"],
)
def test_a_file_that_needs_saving_another_way_says_how(group, data, advice):
    with pytest.raises(Refused, match=advice):
        import_files(group, [File("plays", data)], Options(), by=OPERATOR)


def test_an_apps_long_comment_is_cut_short_but_a_sheets_is_refused(group):
    words = "x" * (NOTE_LENGTH + 1)
    export = json.loads(bgstats([(1, 2, 1)]))
    export["plays"][0]["comments"] = words
    report = import_text(group, json.dumps(export))
    assert Play.objects.get().note == "x" * (NOTE_LENGTH - 1) + "…"
    assert "In play 1 (Azul, 8 January 2026): The comment was cut short." in report.notes
    with pytest.raises(Refused, match="A note can be up to"):
        import_text(group, f"date,game,player,score,note\n2026-01-08,Go,Ann,1,{words}")


def test_the_command_reports_and_a_dry_run_saves_nothing(group, tmp_path):
    sheet, broken = tmp_path / "sheet.csv", tmp_path / "broken.csv"
    sheet.write_text(SHEET)
    broken.write_text("date,game,player,place\n03/04/2026,Azul,Ann,1")
    assert "2 plays added" in command("import_results", "club", sheet, "--dry-run")
    with pytest.raises(CommandError, match=r"broken\.csv: .*--date-order"):
        command("import_results", "club", sheet, broken)
    with pytest.raises(CommandError, match="No such file"):
        command("import_results", "club", tmp_path / "missing.csv")
    assert not Play.objects.exists()
    assert "New players: Ann and Bo" in command("import_results", "club", sheet)
    assert json.loads(command("standings", "club", "rating", "--format", "json")) == [
        {"position": 1, "player": "Ann", "rating": 1031, "rank": "Roller"},
        {"position": 2, "player": "Bo", "rating": 969, "rank": "Shuffler"},
    ]
