import pytest

from tests.groups.api.calling import COMPETITION, pick, writer

PATH = "backgammon/competitions"


def post_win(bot, winner, loser):
    body = {"players": [winner, loser], "length": 3, "score": [3, 1]}
    return bot.post("backgammon/matches", body)["id"]


def test_a_knockout_runs_on_matches_that_are_posted_at_once(group):
    bot = writer(group)
    started = bot.post(PATH, COMPETITION, key="k")
    path = f"{PATH}/{started['id']}"
    assert started == bot.get(path) == bot.post(PATH, COMPETITION, key="k")
    assert pick(started["fixtures"], "round", "players", "winner") == [
        (1, ["Bo", "Cy"], None),
        (2, ["Ann", None], None),
    ]
    semi = f"backgammon/matches/{post_win(bot, 'Cy', 'Bo')}"
    post_win(bot, "Cy", "Ann")
    assert bot.get(path)["winner"] == "Cy"

    assert bot.refusal("DELETE", semi) == (409, "confirmed")
    bot.delete(f"{semi}?confirmed=true")
    assert bot.get(path) == started  # though the replay is still awaited


def test_while_a_replay_is_awaited_a_warning_is_about_the_change_in_hand(group):
    bot = writer(group)
    bot.post(PATH, COMPETITION)
    bot.delete(f"backgammon/matches/{post_win(bot, 'Di', 'Ed')}")
    semi, _, other = (post_win(bot, "Cy", name) for name in ("Bo", "Ann", "Ed"))

    assert bot.refusal("DELETE", f"backgammon/matches/{semi}") == (409, "confirmed")
    bot.delete(f"backgammon/matches/{semi}?confirmed=true")
    bot.delete(f"backgammon/matches/{other}")


def test_a_match_that_could_fill_two_is_saved_and_listed_as_a_question(group):
    bot = writer(group)
    ids = [bot.post(PATH, COMPETITION | {"format": f})["id"] for f in ("knockout", "round-robin")]
    match = post_win(bot, "Bo", "Cy")
    assert [bot.get(f"{PATH}/{each}")["questions"] for each in ids] == [[match]] * 2


def test_a_shared_title_has_winners_and_no_winner(group):
    bot = writer(group)
    started = bot.post(PATH, COMPETITION | {"format": "round-robin"})
    for pair in (("Ann", "Bo"), ("Bo", "Cy"), ("Cy", "Ann")):
        post_win(bot, *pair)
    shown = bot.get(f"{PATH}/{started['id']}")
    assert (shown["winner"], shown["winners"]) == (None, ["Ann", "Bo", "Cy"])


@pytest.mark.parametrize(
    "wrong",
    [
        {"players": ["Ann"]},
        {"players": ["Ann", "Bo", "ANN"]},
        {"players": ["Ann", "Guest"]},
        {"format": "swiss"},
        {"length": 0},
        {"name": " "},
        {"twice": True},
    ],
)
def test_a_bad_field_is_named_and_nothing_is_saved(group, wrong):
    bot = writer(group)
    assert bot.refusal("POST", PATH, COMPETITION | wrong) == (422, *wrong)
    assert bot.get("players")["items"] == []
