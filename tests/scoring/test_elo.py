import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scoring.backgammon import Result
from scoring.elo import Rating, chance, next_tier, rate_game, tier


@pytest.mark.parametrize(
    ("winner", "loser", "result", "change"),
    [
        (1500, 1500, Result.SINGLE, "8.0"),
        (750, 1850, Result.SINGLE, "15.7"),
        (1850, 750, Result.SINGLE, "0.3"),
        (750, 800, Result.GAMMON, "13.7"),
        (1500, 1500, Result.BACKGAMMON, "16.0"),
    ],
)
def test_changes_between_established_players(winner, loser, result, change):
    game = rate_game(Rating(winner, 20), Rating(loser, 20), result)
    assert f"{game.gain:.1f}" == f"{game.loss:.1f}" == change


def test_each_player_has_their_own_k_until_their_twentieth_game_is_played():
    game = rate_game(Rating(1500, 19), Rating(1500, 20), Result.SINGLE)
    assert (game.winner_k, game.loser_k) == (32, 16)
    assert (game.winner, game.loser) == (Rating(1516, 20), Rating(1492, 21))
    assert not game.winner.provisional


def test_a_newcomer_is_provisional_on_1500():
    assert (Rating().value, Rating().provisional) == (1500, True)


@pytest.mark.parametrize(
    ("rating", "name", "above"),
    [
        (999.4, "Beginner", ("Intermediate", 1)),
        (999.5, "Intermediate", ("Skilled", 300)),
        (1300, "Skilled", ("Advanced", 200)),
        (1499.5, "Advanced", ("Expert", 200)),
        (1700, "Expert", ("Master", 200)),
        (1898.5, "Expert", ("Master", 1)),
    ],
)
def test_tiers_are_read_from_the_rating_as_shown(rating, name, above):
    upper, needed = next_tier(rating)
    assert (tier(rating).name, (upper.name, needed)) == (name, above)


def test_nothing_is_above_master():
    assert (tier(1900).name, next_tier(1900)) == ("Master", None)


@settings(derandomize=True, deadline=None)
@given(st.floats(0, 3000), st.floats(0, 3000), st.sampled_from(Result))
def test_established_players_only_pass_rating_between_them(first, second, result):
    game = rate_game(Rating(first, 20), Rating(second, 99), result)
    assert game.winner.value + game.loser.value == pytest.approx(first + second)
    assert chance(first, second) + chance(second, first) == pytest.approx(1)
    assert 0 < game.gain < 32


def test_a_gap_too_wide_for_a_float_is_held_at_the_limit():
    assert rate_game(Rating(-70_000), Rating(70_000), Result.SINGLE).chance == 0.018
