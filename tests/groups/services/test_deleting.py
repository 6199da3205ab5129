"""Deleting a player or a game."""

import datetime as dt

import pytest
from django.db import connection

from badges.models import Patron
from groups.access.actors import OPERATOR
from groups.models import FormerMember, Merge, Player
from groups.nights.live.models import Sheet
from groups.nights.live.services import abandon_sheet
from groups.nights.models import Game
from groups.nights.services.games import MERGING
from groups.nights.services.plays import correct_play
from groups.replay.recalculation import catch_up_all
from groups.services.merges import PlayerMerging
from groups.services.players import add_players
from groups.writes.results import delete_result
from tests.backgammon.factories import game
from tests.dailies.factories import solve
from tests.groups.imports.test_former_names import change_game, names, rename
from tests.groups.nights.factories import described, play
from tests.groups.nights.live.factories import start
from tests.helpers import board, text_of


@pytest.fixture
def delete(group, as_admin):
    def post(model, name):
        url = group.url(f"delete_{model._meta.model_name}", model.objects.get(name=name).public_id)
        words = text_of(as_admin.post(url, follow=True))
        connection.check_constraints()
        return words

    return post


def replace(result, order, **facts):
    correct_play(result, described(order, date=result.date, **facts), version=None, by=OPERATOR)
    catch_up_all(result.group)


def test_a_player_is_deleted_from_their_page_once_it_is_confirmed(group, as_admin):
    [zed] = add_players(group, ["Zed"], by=OPERATOR)
    url = group.url("delete_player", zed.public_id)
    assert url in as_admin.get(group.url("edit_player", zed.public_id)).text
    assert "Delete Zed?" in text_of(as_admin.get(url))
    assert names(Player) == ["Ada", "Zed"]
    assert [as_admin.post(url).url for _ in range(2)] == [group.url("players")] * 2
    assert names(Player) == ["Ada"]
    assert text_of(as_admin.get(group.url("log"))).count("deleted the player Zed") == 1


def test_the_log_still_names_a_player_and_a_game_that_were_corrected_away(group, as_admin, delete):
    replace(play(group, "Anm Bo", game="Azl"), "Ann Bo")
    rename("Anm", "Typo")
    change_game("Azl", name="Slip")
    tables = board(group, "league"), board(group, "rating")
    assert "Typo is deleted" in delete(Player, "Typo")
    assert "Slip is deleted" in delete(Game, "Slip")

    assert (names(Player), names(Game)) == (["Ada", "Ann", "Bo"], ["Azul"])
    assert (board(group, "league"), board(group, "rating")) == tables
    log = text_of(as_admin.get(group.url("log")))
    for words in ("recorded Slip on", "1st Typo", "renamed Typo", "deleted the game Slip"):
        assert words in log


def test_names_merged_into_it_go_too(group, as_admin, delete):
    PlayerMerging().merge(*add_players(group, ["Zee", "Zed"], by=OPERATOR), by=OPERATOR)
    result = play(group, game="Go")
    for title in ("Baduk", "Azul"):
        replace(result, "Ann Bo", game=title)
    MERGING.merge(*(Game.objects.get(name=name) for name in ("Go", "Baduk")), by=OPERATOR)
    assert "Zee has been merged into Zed" in delete(Player, "Zee")
    delete(Player, "Zed")
    delete(Game, "Baduk")
    assert (names(Player), names(Game)) == (["Ada", "Ann", "Bo"], ["Azul"])
    assert not Merge.objects.exists()
    log = text_of(as_admin.get(group.url("log")))
    assert "merged Zee into Zed" in log
    assert "merged Go into Baduk" in log


def test_results_of_any_activity_keep_a_player_even_once_deleted(group, delete):
    delete_result(play(group, "Ann Bo"), by=OPERATOR)
    game(group, "Ann", "Cy")
    solve(group, "Ann", 100, "pipes")
    refusal = delete(Player, "Ann")
    assert "Ann is in 1 result and 1 game." in refusal
    assert "Ann is in 1 play, deleted but kept for restoring." in refusal
    assert "Azul is in 1 play, deleted" in delete(Game, "Azul")
    assert (Player.objects.count(), Game.objects.count()) == (4, 1)


def test_a_claim_or_a_medal_keeps_a_player(group, delete):
    gone, patron = add_players(group, ["Gone", "Pat"], by=OPERATOR)
    FormerMember.objects.create(group=group, player=gone)
    Patron.objects.create(group=group, player=patron, date=group.today())
    assert "A member has claimed Ada" in delete(Player, "Ada")
    assert "Gone is kept for a former member" in delete(Player, "Gone")
    assert "Pat has the Patron medal" in delete(Player, "Pat")
    assert Player.objects.count() == 3


def test_an_earlier_revision_of_an_archive_keeps_whom_it_names(group, delete):
    results = [play(group, "Cy Bo", date=dt.date(2026, 1, 1), game="Go") for _ in range(4)]
    catch_up_all(group)
    for result in results:
        replace(result, "Ann Bo")
    assert "Cy is named in the archive of 1 season" in delete(Player, "Cy")
    assert "Go is named in the archive of 1 season" in delete(Game, "Go")


def test_a_score_sheet_keeps_its_game_and_players_only_while_it_is_open(group, delete):
    live = start(group)
    title = live.game.name
    assert "Ann is on a live score sheet" in delete(Player, "Ann")
    assert f"{title} is on a live score sheet" in delete(Game, title)
    abandon_sheet(live, by=OPERATOR)
    assert "Ann is deleted" in delete(Player, "Ann")
    assert not Sheet.objects.exists()
    assert f"{title} is deleted" in delete(Game, title)
