import pytest

from tests.groups.api.calling import POSTS, writer


@pytest.mark.parametrize("path", ["plays", "dailies", "backgammon/games", "backgammon/matches"])
def test_pages_run_newest_first_and_hold_still_while_results_come_and_go(group, path):
    bot = writer(group)

    def post(day):
        return bot.post(path, POSTS[path] | {"date": f"2024-05-0{day}"})["id"]

    ids = [post(day) for day in (3, 2, 2, 2, 1, 4)]
    first = bot.get(f"{path}?limit=2&since=2024-05-02&until=2024-05-03")
    post(3)
    bot.delete(f"{path}/{first['items'][-1]['id']}")
    second = bot.get(first["next"])
    listed = [each["id"] for each in first["items"] + second["items"]]
    assert listed == [ids[0], ids[3], ids[2], ids[1]]
    assert second["next"] is None
