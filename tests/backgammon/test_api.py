import pytest

from tests.groups.api.calling import GAME, MATCH, pick, writer
from tests.helpers import board, column

GAMES, MATCHES = "backgammon/games", "backgammon/matches"


def test_a_games_answer_has_the_figures_that_reach_the_leaderboard(group):
    game = writer(group).post(GAMES, GAME | {"result": "gammon", "cube": 4, "loser_hints": 2})
    assert pick(game["changes"], "player", "points") == [("Ann", 8), ("Bo", -10)]
    assert column(game["changes"], "rating") == column(board(group, "backgammon"), "rating")


def test_the_computer_keeps_no_score(group):
    game = writer(group).post(GAMES, GAME | {"winner": "computer (expert)"})
    assert game["winner"] == "Computer (Expert)"
    assert pick(game["changes"], "player", "points", "rating") == [("Bo", -2, None)]


def test_a_game_is_corrected_and_deleted(group):
    bot = writer(group)
    game = bot.post(GAMES, GAME)
    address = f"{GAMES}/{game['id']}"
    fixed = {"winner": "Bo", "loser": "Ann", "date": game["date"], "version": 1}
    bot.put(address, fixed)
    assert column(board(group, "backgammon"), "points") == {"Bo": 1, "Ann": -1}
    assert bot.refusal("PUT", address, fixed) == (409, "version")
    bot.delete(address)
    assert board(group, "backgammon") == []


def test_a_match_carries_on_by_correction_and_takes_its_games_with_it(group):
    bot = writer(group)
    body = {"players": ["Ann", "Bo"], "length": 3, "games": [{"winner": "bo"}]}
    match = bot.post(MATCHES, body)
    assert pick([match], "score", "winner", "changes") == [([0, 1], None, [])]
    address = f"{MATCHES}/{match['id']}"
    body["games"].append({"winner": "Ann", "result": "backgammon"})
    bot.put(address, body | {"date": match["date"], "version": 1})
    assert column(board(group, "backgammon"), "points") == {"Ann": 2, "Bo": -2}
    match = bot.get(address)
    assert (match["score"], match["winner"]) == ([3, 1], "Ann")
    assert [each["rating_change"] > 0 for each in match["changes"]] == [True, False]

    games = bot.get(GAMES)["items"]
    assert pick(games, "winner", "match") == [("Ann", match["id"]), ("Bo", match["id"])]
    assert bot.refusal("DELETE", f"{GAMES}/{games[0]['id']}") == (422, None)
    bot.delete(address)
    assert board(group, "backgammon") == []


def test_a_match_that_looks_wrong_must_be_confirmed(group):
    bot, body = writer(group), MATCH | {"games": [{"winner": "Bo"}], "unrated": "walkover"}
    assert bot.refusal("POST", MATCHES, body) == (409, "confirmed")
    match = bot.post(MATCHES, body | {"confirmed": True})
    assert pick([match], "score", "unrated") == [([3, 1], "walkover")]


@pytest.mark.parametrize(
    ("path", "body", "field"),
    [
        (GAMES, GAME | {"cube": 3}, "cube"),
        (GAMES, GAME | {"loser": "ann"}, "loser"),
        (GAMES, GAME | {"winner": "Computer"}, "winner"),
        (GAMES, GAME | {"loser": "Guest"}, "loser"),
        (MATCHES, MATCH | {"players": ["Ann", "ann"]}, "players"),
        (MATCHES, MATCH | {"players": ["Ann", "Computer (Easy)"]}, "players"),
        (MATCHES, MATCH | {"score": [3, 3]}, "score"),
        (MATCHES, MATCH | {"games": [{"winner": "Cy"}]}, "games[0].winner"),
        (MATCHES, MATCH | {"games": [{"winner": "Bo", "cube": 3}]}, "games[0].cube"),
        (MATCHES, MATCH | {"games": [{"winner": "Bo", "cube": 4}] * 2}, "games"),
    ],
)
def test_an_impossible_result_names_its_field(group, path, body, field):
    assert writer(group).refusal("POST", path, body) == (422, field)
