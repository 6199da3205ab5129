"""No answer, and nobody else's guess, leaves the server while it matters."""

import json

import pytest
from django_scopes import scope

from dailies.models import DailyResult
from dailies.play.models import Attempt
from dailies.puzzles.house import PLAYABLE
from groups.models import Group
from groups.services.group_export import export_group, import_group
from scoring.days import DAY
from tests.dailies.factories import solve
from tests.dailies.play.playing import Tab, played, set_daily
from tests.groups.api.calling import writer
from tests.helpers import client_for, command


def test_no_reply_page_export_or_log_holds_an_open_answer(group, admin, owner, tab):
    played(owner, "jumpy", "crane")
    solver = Tab(admin)
    solver.start()
    solver.play("moist", "xxxxx")
    for _ in range(6):
        solver.send("hint")
    solver.send("play", "build", version=1)
    solver.fetch()
    result = DailyResult.objects.get()
    pages = [
        *(group.url(name) for name in ("home", "puzzle_today", "puzzle_poll", "log")),
        group.url("play_puzzle", "five-letters"),
        group.url("player_puzzle", owner.player.public_id, "five-letters"),
        result.get_absolute_url(),
        Attempt.objects.get(result=result).get_absolute_url(),
        solver.state["page"],
    ]
    api = writer(group)
    seen = [
        *solver.replies,
        *(solver.client.get(url, follow=True).text for url in pages),
        *(api.send("GET", path).text for path in ("dailies", f"dailies/{result.public_id}")),
        "".join(export_group(group)),
        command("export_results", group.slug, "dailies"),
    ]
    assert result.public_id in seen[-3]
    assert [text[:80] for text in seen if "crane" in text.lower() or "jumpy" in text.lower()] == []


@pytest.mark.parametrize("slug", PLAYABLE)
def test_the_board_waits_for_start_and_the_solution_for_the_end(group, member, slug):
    board, tab = set_daily(group, slug), Tab(member)
    assert '"state": null' in tab.client.get(group.url("play_puzzle", slug), follow=True).text
    tab.start(slug)
    tab.send("hint")
    assert not any(json.dumps(board.solution) in reply for reply in tab.replies)
    tab.send("give-up")
    assert json.dumps(board.solution) in tab.replies[-1]


def test_guesses_open_to_those_who_have_finished_and_then_to_all(group, admin, owner, tab, clock):
    Group.objects.update(is_public=True)
    played(owner, "jumpy", "crane")
    url = DailyResult.objects.get().get_absolute_url()
    solve(group, "Ada", 3)  # a typed result is no finish: it could be deleted, and the daily played
    readers = [tab.client, client_for(admin.user), client_for(None)]

    def can_see():
        return ["jumpy" in reader.get(url).text.lower() for reader in readers]

    assert can_see() == [False, False, False]
    tab.send("give-up")
    assert can_see() == [True, False, False]
    clock.shift(DAY)
    assert can_see() == [True, True, True]


def test_a_group_moves_with_its_finished_games_once_their_day_has_closed(group, owner, tab, clock):
    played(owner, "jumpy", "crane")
    clock.shift(DAY)
    moved = import_group("".join(export_group(group)).encode(), "moved")
    with scope(group=moved):
        attempt = Attempt.objects.get()
        assert (attempt.board.solution, attempt.result.figure) == ("crane", 2)
