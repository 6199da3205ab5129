"""Importing a results file that Tabletopper wrote."""

import datetime as dt
from decimal import Decimal

import pytest
from django_scopes import scope

from backgammon.inputs import GameInput, Side
from backgammon.models import Game as BackgammonGame
from backgammon.services.games import correct_game
from dailies.models import DailyResult
from dailies.services.results import correct_result
from groups.access.actors import OPERATOR
from groups.imports.downloads import OWN_DOWNLOAD
from groups.imports.models import Source
from groups.models import Player
from groups.nights.models import Game, Play
from groups.nights.services.games import MERGING
from groups.nights.services.plays import correct_play
from groups.services.merges import PlayerMerging
from groups.writes.results import delete_result
from tests.backgammon.factories import game
from tests.dailies.factories import result_input, solve
from tests.factories import GroupFactory
from tests.groups.imports.import_page import plays_csv
from tests.groups.imports.test_former_names import change_game, rename
from tests.groups.nights.factories import described, play
from tests.helpers import board, command, import_text

JANUARY = dt.date(2026, 1, 1)


@pytest.fixture
def history(group):
    for winner, title in (("Ann", "Azul"), ("Cy", "Go")):
        play(group, f"{winner} Bo", date=JANUARY, game=title)
        game(group, winner, "Bo", date=JANUARY)
        solve(group, winner, 100, "pipes")


def downloads(group):
    return [command("export_results", group.slug, n) for n in ("plays", "dailies", "backgammon")]


def state(group):
    boards = [board(group, name) for name in ("all-time", "rating", "dailies", "backgammon")]
    return boards, downloads(group), Player.objects.count(), Game.objects.count()


def renames():
    rename("Ann", "Annie")
    change_game("Azul", name="Tiles")


def a_swap():
    for old, new in (("Ann", "Somebody"), ("Cy", "Ann"), ("Somebody", "Cy")):
        rename(old, new)


def merges():
    change_game("Go", complexity=Decimal(5))
    PlayerMerging().merge(*(Player.objects.get(name=n) for n in ("Ann", "Cy")), by=OPERATOR)
    MERGING.merge(*(Game.objects.get(name=n) for n in ("Azul", "Go")), by=OPERATOR)


def corrections():
    facts = {"version": None, "by": OPERATOR}
    later = JANUARY + dt.timedelta(1)
    correct_play(Play.objects.earliest("pk"), described("Bo Di", date=later, game="Go"), **facts)
    correct_game(
        BackgammonGame.objects.earliest("pk"), GameInput(later, Side("Bo"), Side("Di")), **facts
    )
    correct_result(DailyResult.objects.earliest("pk"), result_input(101), **facts)


def deletes():
    for model in (Play, BackgammonGame, DailyResult):
        delete_result(model.objects.earliest("pk"), by=OPERATOR)


def new_figures():
    change_game("Azul", complexity=Decimal("4.5"), points_per_player=Decimal(2))


CHANGES = [renames, a_swap, merges, corrections, deletes, new_figures]


@pytest.mark.parametrize("change", CHANGES)
def test_a_groups_own_download_changes_nothing_whenever_it_was_made(group, history, change):
    files = downloads(group)
    change()
    expected = state(group)
    for text in [*files, *downloads(group)]:
        report = import_text(group, text)
        assert (report.added, report.notes) == (0, [OWN_DOWNLOAD])
    assert state(group) == expected


@pytest.mark.parametrize("change", CHANGES)
def test_a_later_download_adds_nothing_to_a_group_that_had_an_earlier_one(group, history, change):
    earlier, tables = downloads(group), state(group)[0]
    change()
    later = downloads(group)
    with scope(group=(other := GroupFactory())):
        assert [import_text(other, text).added for text in earlier] == [2, 2, 2]
        assert state(other)[0] == tables
        assert [import_text(other, text).added for text in later] == [0, 0, 0]
        assert Player.objects.count() == 3
        assert Game.objects.count() == 2


def test_a_download_imported_when_only_content_was_remembered_is_still_known(group, history):
    files = downloads(group)[:2]
    with scope(group=(other := GroupFactory())):
        for text in files:
            import_text(other, text)
        Source.objects.exclude(key__startswith="content:").delete()
        renames()
        delete_result(Play.objects.earliest("pk"), by=OPERATOR)
        assert [import_text(other, text).added for text in files] == [0, 0]


def test_figures_typed_into_a_download_are_taken(group, history):
    import_text(group, downloads(group)[0].replace(",yes,3,1,", ",yes,4,1,"))
    assert [game.complexity for game in Game.objects.all()] == [4, 4]


def test_rows_copied_within_a_download_are_new(group, history):
    plays, dailies, _ = (text.splitlines() for text in downloads(group))
    earlier = [row.replace("2026-01-01", "2025-12-31") for row in plays[1:3]]
    copies = [[*plays, *earlier], [dailies[0], dailies[1].replace("Ann", "Di"), *dailies[1:]]]
    for rows in copies:
        assert [import_text(group, "\n".join(rows)).added for _ in range(2)] == [1, 0]
    assert Play.objects.filter(date="2025-12-31").count() == 1
    assert DailyResult.objects.latest("pk").player.name == "Di"


def test_a_row_matched_to_a_result_recorded_by_hand_stays_matched_once_that_is_corrected(
    group, history
):
    files = [plays_csv("Ann Bo"), "date,winner,loser\n2026-01-01,Ann,Bo"]
    assert [import_text(group, text).added for text in files] == [0, 0]
    corrections()
    assert [import_text(group, text).added for text in files] == [0, 0]
