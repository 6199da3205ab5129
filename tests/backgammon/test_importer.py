import datetime as dt

import pytest
from django_scopes import scope

from backgammon import queries
from backgammon.inputs import GameInput, MatchInput, Side
from backgammon.models import Game, Match
from backgammon.services.games import correct_game, record_game
from backgammon.services.matches import correct_match, resume_match
from groups.access.actors import OPERATOR
from groups.errors import Conflict, NeedsConfirming, Refused
from groups.imports.files import File
from groups.imports.models import Batch
from groups.imports.options import Options, Question
from groups.imports.services import import_files
from groups.imports.undoing import undo_import
from groups.models import Player
from groups.writes.results import delete_result
from tests.backgammon.factories import game, match, sitting
from tests.backgammon.readers.matchfiles.test_reader import DATED, SINGLE
from tests.backgammon.readers.matchfiles.test_reader import game as written
from tests.factories import GroupFactory
from tests.helpers import board, column, command, import_text

CSV = "date,winner,loser\n2026-06-10,Ann,Bo\n2026-06-10,Ann,Bo\n2026-06-09,Bo,Computer (Hard)\n"
GAMES = [written(SINGLE, number + 1, (0, number)) for number in range(3)]


def match_file(games, length=3, head=DATED):
    return f"{head}{length} point match\n{''.join(games)}"


def counts(report):
    return report.added, report.already


def export(group):
    return command("export_results", group.slug, "backgammon")


def test_twins_in_a_file_are_two_and_the_file_again_is_nothing(group):
    assert counts(import_text(group, CSV)) == (3, 0)
    delete_result(queries.games().last(), by=OPERATOR)
    assert counts(import_text(group, CSV)) == (0, 3)
    assert counts(import_text(group, CSV + "2026-06-10,ann,bo\n")) == (1, 3)


def test_the_export_adds_nothing_here_and_gives_the_same_tables_elsewhere(group):
    import_text(group, CSV)
    changed = queries.games().last()
    correct_game(changed, GameInput(changed.date, Side("Cy"), Side("Bo")), version=1, by=OPERATOR)
    game(group, date=changed.date)
    game(group, "=1+1", "Ann, the elder", "backgammon", 4096, hints=(0, 3))
    record_game(group, GameInput(changed.date, Side("Computer (Easy)"), Side("Bo")), by=OPERATOR)
    match(group, games=[0, (1, "gammon", 2)])
    text, expected = export(group), board(group, "backgammon")
    assert counts(import_text(group, text)) == (0, 8)
    with scope(group=(other := GroupFactory())):
        assert [counts(import_text(other, text)) for _ in range(2)] == [(8, 0), (0, 8)]
        assert board(other, "backgammon") == expected


def test_a_row_copied_in_an_export_is_a_new_game(group):
    game(group)
    text = export(group)
    assert counts(import_text(group, text + text.splitlines()[1])) == (1, 1)


def test_a_game_recorded_by_hand_is_not_doubled_by_a_spreadsheet(group):
    game(group, date=dt.date(2026, 6, 10))
    assert counts(import_text(group, CSV)) == (2, 1)


@pytest.mark.parametrize(
    ("header", "row", "noun"),
    [
        ("date,winner,loser", "Ann,Bo", "game"),
        ("Date,Winner,Loser,Result", "Ann,Bo,gammon", "game"),
        ("date,game,winner,loser", "Backgammon,Ann,Bo", "game"),
        ("date,game,winner,loser", "1,Ann,Bo", "game"),
        ("date,game,winner,loser,cube value", "1,Ann,Bo,2", "game"),
        ("date,loser,winner,winner_hints,loser_hints", "Ann,Bo,1,0", "game"),
        ("date,game,winner,loser", "Patchwork,Ann,Bo", "play"),
        ("date,game,player,winner", "Backgammon,Ann,yes", "play"),
        ("date,game,player,winner,loser", "Backgammon,Ann,yes,no", "play"),
    ],
)
def test_a_spreadsheet_of_games_is_told_from_a_spreadsheet_of_plays(group, header, row, noun):
    report = import_text(group, f"{header}\n2026-06-10,{row}")
    assert (report.noun, report.added) == (noun, 1)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (CSV + "2026-06-10,Ann,Guest", "row 5: “Guest”"),
        (match_file(GAMES).replace("Game 3", "Gmae 3"), "heading is missing"),
        (match_file([written(SINGLE, scores=(3, 2))]), "Both players reach 3"),
    ],
)
def test_a_bad_file_saves_nothing(group, text, reason):
    with pytest.raises(Refused, match=reason):
        import_text(group, text)
    assert (Game.objects.count(), Match.objects.count(), Player.objects.count()) == (0, 0, 0)


@pytest.mark.parametrize("length", [3, 0])
def test_a_longer_copy_of_a_match_file_adds_only_what_was_missing(group, length):
    reports = [import_text(group, match_file(GAMES[:n], length)) for n in (2, 3, 3, 1)]
    assert [counts(report) for report in reports] == [(2, 0), (1, 2), (0, 3), (0, 1)]
    assert [each.score.points for each in Match.objects.all()] == [(0, 3)] * bool(length)
    assert column(board(group, "backgammon"), "points") == {"Bo": 3, "Ada": -3}


def test_a_longer_copy_leaves_a_match_that_was_resumed_by_hand(group):
    import_text(group, match_file(GAMES[:2]))
    resume_match(Match.objects.get(), sitting(group, [1]), version=1, by=OPERATOR)
    report = import_text(group, match_file(GAMES))
    assert (counts(report), len(report.skipped)) == ((0, 2), 1)


def test_files_with_one_result_but_other_moves_are_other_games(group):
    for opening in ("31: 8/5 6/5", "42: 8/4 6/4"):
        text = match_file([written([(opening, "Wins 1 point")])], 0)
        assert counts(import_text(group, text)) == (1, 0)


def test_unfinished_games_and_forfeits_are_reported(group):
    games = [written([("31: 8/5 6/5", "")]), written([("Wins 4016 point", "")], 2)]
    notes = " ".join(import_text(group, match_file(games)).notes)
    assert "Game 1 has no result" in notes
    assert "Game 2: No game on a 1-cube scores 4016" in notes
    assert Match.objects.get().score.points == (3, 0)


def test_the_command_takes_many_files_and_a_date_for_those_without(group, tmp_path):
    files = {"one.mat": match_file(GAMES, head=""), "two.csv": CSV}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    said = command("import_results", "club", *(tmp_path / n for n in files), "--date", "2026-01-02")
    assert said.count("3 games added") == 2
    assert "Bo beat Ada 3–0 in a match to 3 on 2 January 2026." in said


@pytest.mark.parametrize("date", ["tomorrow", "9999-12-31"])
def test_a_game_dated_in_the_future_stops_the_import(group, date):
    date = group.today() + dt.timedelta(days=1) if date == "tomorrow" else date
    with pytest.raises(Refused, match=r"row 5: .* is in the future"):
        import_text(group, f"{CSV}{date},Ann,Bo\n")
    assert not Game.objects.exists()


def test_a_match_file_dated_in_the_future_needs_a_date(group):
    ahead = match_file(GAMES, head='; [EventDate "2099.01.01"]\n')
    with pytest.raises(Question, match="1 January 2099, which is in the future"):
        import_text(group, ahead)
    import_text(group, ahead, date=dt.date(2024, 6, 10))
    assert Match.objects.get().date == dt.date(2024, 6, 10)
    assert counts(import_text(group, ahead)) == (0, 3)


GAMMONS = "Date,Winner,Loser,Gammon,Venue\n2024-06-10,Ann,Bo,yes,Pub\n2024-06-10,Ann,Bo,,Pub\n"


def test_a_spreadsheet_with_a_gammon_column_is_imported_once_and_names_what_it_leaves(group):
    assert import_text(group, GAMMONS).notes == ["These columns were left out: “Venue”."]
    assert counts(import_text(group, GAMMONS)) == (0, 2)
    assert [each.result for each in queries.games()] == ["gammon", "single"]


def test_a_spreadsheet_imported_before_its_gammons_were_read_is_not_doubled(group):
    import_text(group, GAMMONS.replace("Gammon", "Unread"))
    report = import_text(group, GAMMONS)
    assert counts(report) == (0, 2)
    assert "row 2: This game was first imported as a single" in report.notes[-1]


def lengthened(group, *counts):
    for count in counts:
        import_text(group, match_file(GAMES[:count]))
    return Match.objects.get()


def as_friendly(match, games):
    played = sitting(match.group, [1] * games, date=match.date)
    return MatchInput((match.first.name, match.second.name), 3, played, "friendly")


def state(match):
    match.refresh_from_db()
    return match.score.points, len(match.game_list())


def test_a_correction_begun_before_a_longer_copy_came_in_is_a_conflict(group):
    opened = lengthened(group, 2)
    lengthened(group, 3)
    with pytest.raises(Conflict):
        correct_match(opened, as_friendly(opened, 2), version=1, by=OPERATOR)
    assert state(opened) == ((0, 3), 3)


def test_a_match_lengthened_twice_is_shortened_an_undo_at_a_time(group):
    found = lengthened(group, 1, 2, 3)
    for games, batch in zip((2, 1), Batch.objects.order_by("-pk"), strict=False):
        undo_import(batch, by=OPERATOR, confirmed=False)
        assert state(found) == ((0, games), games)
    assert state(lengthened(group, 3)) == ((0, 3), 3)


@pytest.mark.parametrize("by_hand", [True, False])
def test_a_match_changed_since_keeps_the_games_of_an_import_that_is_undone(group, by_hand):
    found = lengthened(group, 1, 2)
    batch = Batch.objects.latest("pk")
    if by_hand:
        correct_match(found, as_friendly(found, 3), version=None, by=OPERATOR)
    else:
        lengthened(group, 3)

    with pytest.raises(NeedsConfirming, match="keeps what this import added"):
        undo_import(batch, by=OPERATOR, confirmed=False)
    undo_import(batch, by=OPERATOR)

    assert state(found) == ((0, 3), 3)
    assert state(lengthened(group, 2)) == ((0, 3), 3)


def test_two_copies_in_one_import_are_undone_without_a_warning(group):
    files = [File(f"{n}.mat", match_file(GAMES[:n]).encode()) for n in (2, 3)]
    import_files(group, files, Options(), by=OPERATOR)
    undo_import(Batch.objects.get(), by=OPERATOR, confirmed=False)
    assert (Match.objects.count(), Game.objects.count()) == (0, 0)


def test_a_matchs_version_never_comes_round_again(group):
    opened = lengthened(group, 1, 2)
    version = opened.version
    undo_import(Batch.objects.latest("pk"), by=OPERATOR)
    lengthened(group, 3)
    with pytest.raises(Conflict):
        correct_match(opened, as_friendly(opened, 2), version=version, by=OPERATOR)


def test_stored_batches_that_name_a_version_are_undone_in_turn(group):
    found = lengthened(group, 1, 2, 3)
    Match.objects.update(version=1)
    for batch in Batch.objects.all():
        for change in batch.altered:
            change["lookup"]["version"] = "1"
        batch.save()

    for batch in Batch.objects.order_by("-pk")[:2]:
        undo_import(batch, by=OPERATOR, confirmed=False)

    assert state(found) == ((0, 1), 1)
