import datetime as dt

import pytest

from backgammon.engine.actions import Abandon, AcceptResignation, Double, Drop, Resign, Take
from backgammon.engine.dice import seed_hash
from backgammon.engine.game import Game
from backgammon.readers import matchfiles
from backgammon.transcripts import transcript
from groups.imports.files import File
from groups.imports.options import Options
from scoring.backgammon import Result
from scoring.matches import Score
from tests.backgammon.engine.games import at_random
from tests.helpers import import_text

DATE = dt.date(2026, 3, 14)


def written(*games, names=("Ada", "Bo")):
    return transcript(games, names, DATE)


def read(text):
    (match,) = matchfiles.read(File("games.mat", text.encode()), Options())
    return match


def endings(seed, steps):
    """Every way to stop short, from the start of a turn."""
    game = at_random(seed, steps, score=Score(25))
    side, other = game.state.turn, 1 - game.state.turn
    for actions in (
        [Double(side), Drop(other)],
        [Double(side), Abandon(other)],
        [Double(side), Take(other), Resign(side, Result.GAMMON), AcceptResignation(other)],
        [Abandon(side)],
    ):
        yield Game.replay(seed, [*game.actions, *actions], score=Score(25))


def test_the_reader_gets_back_every_result():
    games = [at_random(seed, score=Score(25)) for seed in "abcdef"]
    games += [*endings("a", 2), *endings("a", 4), Game.replay("a", [Abandon(0)])]
    for game in games:
        match, outcome = read(written(game)), game.state.outcome
        [back] = match.games
        assert (back.winner, back.result, back.cube, back.doubt) == (
            (outcome.winner, outcome.result, outcome.cube, "")
        )
    assert (match.players, match.date) == (("Ada", "Bo"), DATE)


def test_a_session_is_imported_once(group):
    text = written(at_random("a"), at_random("b"))
    first, again = (import_text(group, text, "games.mat") for _ in range(2))
    assert (first.added, again.added, again.already) == (2, 0, 2)


def test_a_win_shares_the_row_of_a_drop_on_the_left():
    drops = [next(endings("a", steps)) for steps in (2, 4)]
    right_wins, left_wins = sorted(drops, key=lambda game: -game.state.outcome.winner)
    assert written(right_wins).endswith(f")  {'Drops':27} Wins 1 point\n")
    assert written(left_wins).endswith(" Drops\n      Wins 1 point\n")


def test_the_seed_is_written_only_once_the_game_is_over():
    game = at_random("c0ffee", 6)
    assert seed_hash("c0ffee") in written(game)
    assert "c0ffee" not in written(game)
    assert "c0ffee" in written(game.after(Abandon(0)))


@pytest.mark.parametrize(
    ("name", "kept"),
    [("Zoé: 3", "Zoé 3"), ('; "Al"\nBo', "'Al' Bo"), ("A" * 40, "A" * 40), ("Game 2", "Game 2")],
)
def test_a_name_cannot_break_the_file(name, kept):
    game = at_random("a", 4).after(Abandon(0))
    assert read(written(game, names=(name, "Cy"))).players == (kept, "Cy")
