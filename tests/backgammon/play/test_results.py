import datetime as dt
from html import unescape

import pytest

from backgammon.models import Game, Match, MatchStanding
from backgammon.play import queries
from backgammon.play.terms import DELAY, Clock
from groups.access.actors import OPERATOR
from groups.errors import Refused
from groups.models import Membership
from groups.services.deleting import reasons_to_keep
from groups.services.merges import PlayerMerging
from groups.writes.results import delete_result, restore_result
from tests.backgammon.play.factories import contest, resigned, send, step, under_way, until
from tests.factories import PlayerFactory
from tests.helpers import board, column, text_of


def state(client, game):
    return client.get(game.group.url("backgammon_moves", game.public_id)).json()["state"]


def test_a_game_moves_points_and_elo_as_it_ends(group, member, admin, as_member):
    game = resigned(contest(member, admin), 1, "gammon")
    saved = Game.objects.get()
    assert (saved.winner, saved.result, saved.source) == (member.player, "gammon", "played")
    assert (saved.match, saved.winner_hints, game.is_over, game.winner) == (None, None, True, 0)
    assert column(board(group, "backgammon"), "rating") == {"Mo": 1524, "Ada": 1476}
    finish = unescape(state(as_member, game)["finish"])
    assert all(words in finish for words in ("You won a gammon.", "resigned", "+2", "24.0"))
    assert "played the backgammon game Mo v Ada" in text_of(as_member.get(group.url("log")))


def test_the_last_move_sent_twice_saves_one_game(member, admin):
    game = until(contest(member, admin), lambda each: each.state.waiting_for == 0)
    game = send(game, 0, "resign")
    for _ in range(2):
        send(game, 1, "accept", version=game.version)
    assert Game.objects.count() == 1


def test_a_match_is_rated_when_it_ends_and_has_a_crawford_game(group, member, admin, as_member):
    game = resigned(contest(member, admin, length=3), 1, "gammon")
    assert (Match.objects.get().score.points, MatchStanding.objects.count()) == ((2, 0), 0)
    assert column(board(group, "backgammon"), "points") == {"Mo": 2, "Ada": -2}
    assert state(as_member, game)["actions"][0] == "next"
    game = step(game)
    seen = state(as_member, game)
    assert (seen["isCrawford"], seen["game"]) == (True, 2)
    assert seen["previous"]["text"] == "Game 1: Mo beat Ada, with a gammon."
    game = resigned(step(resigned(game, 0)), 1)
    match = Match.objects.get()
    assert (match.score.points, len(match.game_list()), game.is_over) == ((3, 1), 3, True)
    assert column(board(group, "match-rating"), "position") == {"Mo": 1, "Ada": 2}
    assert "Match rating" in state(as_member, game)["finish"]


def test_each_game_is_dated_by_its_end_in_the_groups_time_zone(clock, group, member, admin):
    game = resigned(contest(member, admin, length=2), 0)
    clock.shift(dt.timedelta(hours=12, minutes=1))  # a minute past midnight in London
    resigned(step(game), 0)
    match = Match.objects.get()
    assert [each.date.day for each in (*match.game_list(), match)] == [1, 2, 2]
    assert column(board(group, "backgammon"), "points") == {"Ada": 2, "Mo": -2}


def test_leaving_before_both_have_moved_is_void(member, admin, as_member):
    game = send(step(step(contest(member, admin, length=3))), 0, "leave")
    assert (game.is_over, game.winner, Game.objects.count(), Match.objects.count()) == (
        *(True, None, 0, 0),
    )
    assert "not both players had moved" in state(as_member, game)["finish"]


def test_leaving_loses_the_game_and_the_match(group, member, admin):
    send(under_way(contest(member, admin, length=7)), 1, "leave")
    assert (Match.objects.get().score.points, Game.objects.get().result) == ((7, 0), "single")
    assert column(board(group, "match-rating"), "position") == {"Mo": 1, "Ada": 2}


@pytest.mark.parametrize("steps", [0, 1])
def test_leaving_between_games_or_at_a_bad_opening_loses_the_match(group, member, admin, steps):
    game = resigned(contest(member, admin, length=5), 1)
    send(step(game) if steps else game, 0, "leave")
    assert (Match.objects.get().score.points, Game.objects.count()) == ((1, 5), 1)
    assert column(board(group, "match-rating"), "position") == {"Ada": 1, "Mo": 2}


def test_a_forfeit_says_so_wherever_its_score_is_shown(group, member, admin, as_member):
    game = send(step(resigned(contest(member, admin, length=5), 1)), 0, "leave")
    match = Match.objects.get()
    assert match.score_in_words() == "Ada beat Mo 5–1 by forfeit"
    page = text_of(as_member.get(match.get_absolute_url()))
    assert ("Mo left, which loses the match" in page, "oted" in page) == (True, False)
    assert "It is recorded as 1–5, by forfeit." in state(as_member, game)["finish"]
    delete_result(match, by=OPERATOR)
    assert "has deleted this result" in state(as_member, game)["finish"]


def test_a_deleted_match_can_be_finished_and_counts_once_restored(group, member, admin, as_member):
    game = resigned(contest(member, admin, length=2), 1)
    delete_result(Match.objects.get(), by=OPERATOR)
    resigned(step(game), 1)
    assert board(group, "backgammon") == []
    assert "has deleted this result" in state(as_member, game)["finish"]
    restore_result(Match.objects.get(), by=OPERATOR)
    assert column(board(group, "backgammon"), "points") == {"Mo": 2, "Ada": -2}


def test_a_game_follows_its_player_through_a_merge(group, member, admin):
    game = resigned(contest(member, admin, length=2), 1)
    maureen = PlayerFactory(group=group, name="Maureen")
    PlayerMerging().merge(member.player, maureen, by=OPERATOR)
    assert queries.unfinished_of(maureen) == [game]
    resigned(step(game), 1)
    assert column(board(group, "backgammon"), "points") == {"Maureen": 2, "Ada": -2}


def test_two_players_merged_into_one_cannot_play_on(member, admin, as_member):
    game = under_way(contest(member, admin))
    Membership.objects.filter(pk=admin.pk).update(player=None)
    PlayerMerging().merge(admin.player, member.player, by=OPERATOR)
    assert "merged into one" in state(as_member, game)["notice"]
    with pytest.raises(Refused, match="merged into one"):
        step(game)
    assert send(game, 0, "leave").called_off
    assert not Game.objects.exists()


def test_an_opponent_who_has_gone_is_pointed_out_and_cannot_be_deleted(member, admin, as_member):
    game = until(contest(member, admin), lambda each: each.waiting_for == 1)
    admin.delete()
    assert "has left the group" in state(as_member, game)["notice"]
    assert reasons_to_keep(admin.player, PlayerMerging()) == [
        "Ada is in an unfinished game of backgammon."
    ]


def test_a_live_opponent_who_has_gone_is_pointed_out_once_their_delay_is_up(
    member, admin, as_member, time_machine
):
    game = until(contest(member, admin, clock=Clock.LIVE), lambda each: each.waiting_for == 1)
    admin.delete()
    time_machine.move_to(game.turn_started_at + DELAY, tick=False)
    assert state(as_member, game)["notice"] == ""
    time_machine.shift(1)
    assert "has left the group" in state(as_member, game)["notice"]
