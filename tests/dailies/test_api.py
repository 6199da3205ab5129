import pytest
from django.db import connection

from dailies.services.rules import set_line_up
from groups.access.actors import OPERATOR
from groups.models import Player
from tests.dailies.factories import player, utc
from tests.groups.api.calling import DAILY, pick, writer
from tests.helpers import board, column


def test_results_are_placed_as_on_the_days_board(group):
    bot = writer(group)
    ann = bot.post("dailies", DAILY | {"hints": 1})
    assert pick([ann], "result", "place", "points", "counts") == [(83, 1, 10, True)]
    assert "1:53" in ann["working"]
    bot.post("dailies", {"player": "Bo", "puzzle": "Pipes", "result": 113})
    bot.post("dailies", DAILY | {"player": "Cy", "result": "gave up"})
    listed = bot.get("dailies")["items"]
    assert pick(listed, "player", "outcome", "place", "points") == [
        ("Cy", "gave-up", None, 0),
        ("Bo", "solved", 1, 9.75),
        ("Ann", "solved", 1, 9.75),
    ]
    assert column(listed, "points") == column(board(group, "day"), "total")


def test_the_servers_clock_says_what_is_on_time(group, time_machine):
    bot, body = writer(group), DAILY | {"date": "2030-07-01"}
    time_machine.move_to(utc("2030-07-01 22:59:59"), tick=False)
    assert bot.post("dailies", body)["on_time"]
    time_machine.shift(1)
    late = bot.post("dailies", body | {"player": "Bo"})
    assert pick([late], "on_time", "counts", "points") == [(False, False, 0)]
    assert "after its day closed" in late["working"]
    claimed = body | {"finished_at": "2030-07-01T12:00:00Z"}
    assert bot.refusal("POST", "dailies", claimed) == (422, "finished_at")
    assert bot.refusal("POST", "dailies", body | {"date": "2030-07-05"}) == (422, "date")


@pytest.mark.parametrize(
    ("route", "body"),
    [("dailies", {"puzzle": "wordle", "result": 4}), ("shares", {"text": "Wordle 1,234 4/6"})],
)
def test_waiting_for_the_lock_makes_nobody_late(group, time_machine, route, body):
    time_machine.move_to(utc("2024-11-04 23:59:59"), tick=False)
    set_line_up(group, ["wordle"], since=group.today(), by=OPERATOR)
    bot = writer(group)

    def slow_lock(execute, sql, *rest):
        if sql.startswith('UPDATE "groups_group"'):
            time_machine.shift(2)
        return execute(sql, *rest)

    with connection.execute_wrapper(slow_lock):
        bot.post(route, {"player": "Ann", **body})
    assert pick(bot.get("dailies")["items"], "date", "on_time") == [("2024-11-04", True)]


def test_share_text_keeps_what_is_possible_and_says_what_is_not(group, time_machine):
    time_machine.move_to(utc("2024-11-04 12:00"))
    set_line_up(group, ["wordle"], since=group.today(), by=OPERATOR)
    bot, body = writer(group), {"player": "Ann", "text": "Phew. Wordle 1,234 4/6\nWordle 9,999 3/6"}
    shared = bot.post("shares", body)
    assert pick(shared["results"], "puzzle", "result", "points") == [("wordle", 4, 10)]
    assert ["not yet published" in reason for reason in shared["skipped"]] == [True]
    assert bot.post("shares", body) == shared
    for text in ("Good morning", "Wordle 9,999 3/6"):
        assert bot.refusal("POST", "shares", {"player": "Bo", "text": text}) == (422, "text")
    assert Player.objects.get().name == "Ann"


@pytest.mark.parametrize(
    "change",
    [{"puzzle": "noughts"}, {"puzzle": "wordle"}, {"result": 1.5}, {"player": "Guest"}],
)
def test_an_impossible_result_names_its_field(group, change):
    body = DAILY | {"result": 3} | change
    assert writer(group).refusal("POST", "dailies", body) == (422, *change)


def test_a_result_is_corrected_and_deleted(group):
    bot = writer(group)
    address = f"dailies/{bot.post('dailies', DAILY)['id']}"
    assert bot.put(address, {"result": "failed", "version": 1})["points"] == 0
    assert bot.refusal("PUT", address, {"result": 5, "version": 1}) == (409, "version")
    bot.delete(address)
    assert board(group, "day") == []


def test_a_copied_chat_goes_to_its_senders_and_names_those_unknown(group, time_machine):
    time_machine.move_to(utc("2024-11-04 12:00"))
    player(group, "Mum")
    text = "[04/11, 08:01] Mum: Wordle 1,234 4/6\n[04/11, 08:02] Jo: Wordle 1,234 3/6"
    shared = writer(group).post("shares", {"player": "Ann", "text": text})
    assert pick(shared["results"], "player", "result") == [("Mum", 4)]
    assert ["“Jo” is not a player" in reason for reason in shared["skipped"]] == [True]
