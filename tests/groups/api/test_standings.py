import json

from groups.access.actors import OPERATOR
from groups.activities import boards_of
from groups.api.access import RECALCULATING
from groups.models import Player
from groups.replay.recalculation import catch_up_all
from groups.services.merges import PlayerMerging
from groups.services.players import add_players
from tests.groups.api.calling import PLAY, POSTS, pick, writer
from tests.helpers import command


def test_every_board_is_what_the_command_prints(group):
    bot = writer(group)
    for path, body in POSTS.items():
        bot.post(path, body)
    for _ in range(4):
        bot.post("plays", PLAY | {"date": "2024-05-01"})
    seen = set()
    for name in boards_of(group):
        for date in (None, "2024-05-01", "1900-01-01", "8999-12-31"):
            options = ["--date", date] if date else []
            printed = command("standings", group.slug, name, "--format", "json", *options)
            rows = bot.get(f"standings/{name}" + (f"?date={date}" if date else ""))
            assert json.dumps(rows) == json.dumps(json.loads(printed))
            seen |= {name} if rows else set()
    assert seen == set(boards_of(group))


def test_a_header_says_which_boards_are_being_recalculated(group):
    bot = writer(group)
    bot.delete(f"plays/{bot.post('plays', PLAY)['id']}")
    assert bot.send("GET", "standings/rating")[RECALCULATING] == "true"
    assert RECALCULATING not in bot.send("GET", "standings/day")
    catch_up_all(group)
    response = bot.send("GET", "standings/rating")
    assert (response.json(), RECALCULATING in response) == ([], False)


def test_a_player_comes_with_their_row_on_each_board(group):
    bot = writer(group)
    bot.post("plays", PLAY)
    [annie] = add_players(group, ["Annie"], by=OPERATOR)
    PlayerMerging().merge(annie, Player.objects.get(name="Ann"), by=OPERATOR)
    assert pick(bot.get("players")["items"], "name", "retired") == [("Ann", False), ("Bo", False)]
    ann = bot.get(f"players/{annie.public_id}")
    assert ann["name"] == "Ann"
    assert ann["standings"]["rating"] == bot.get("standings/rating")[0]
    assert "backgammon" not in ann["standings"]


def test_players_are_paged_by_name(group):
    add_players(group, ["cy", "Bo", "Ann"], by=OPERATOR)
    bot = writer(group)
    first = bot.get("players?limit=2")
    last = bot.get(first["next"])
    assert [each["name"] for each in first["items"] + last["items"]] == ["Ann", "Bo", "cy"]
    assert last["next"] is None
