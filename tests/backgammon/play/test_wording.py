import pytest
from django.utils import timezone

from backgammon.engine.plays import Move
from backgammon.play.state import state_for
from tests.backgammon.play.factories import contest, resigned, send, under_way


@pytest.mark.parametrize(
    ("reader", "words"),
    [
        (0, "You moved 8 to 5 and 6 to 5."),
        (None, "Mo moved 8 to 5 and 6 to 5."),
        (1, "Mo moved 17 to 20 and 19 to 20."),
    ],
)
def test_a_play_is_told_in_the_numbers_on_the_readers_board(member, admin, reader, words):
    game = send(contest(member, admin, seed="seed-17", clock="live"), 0, "roll")
    game = send(game, 0, "play", moves=(Move(8, 3), Move(6, 1)))
    assert state_for(game, reader, timezone.now())["events"][-1]["text"] == words


def test_the_page_is_told_who_won_a_game_of_a_match(member, admin):
    game = under_way(contest(member, admin, length=3))
    assert state_for(game, 0, timezone.now())["winner"] is None
    assert state_for(resigned(game, 0), 0, timezone.now())["winner"] == 1
