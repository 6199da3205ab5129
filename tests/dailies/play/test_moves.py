import datetime as dt
import json

import pytest
from django.utils import timezone

from dailies.models import DailyResult
from dailies.play import queries
from dailies.play.models import Attempt
from dailies.play.moves import Action, Move, make_move
from dailies.services.rules import change_rules
from groups.access.actors import OPERATOR, Actor
from groups.errors import Conflict
from groups.models import Change, Group, Membership
from groups.services.merges import PlayerMerging
from groups.writes.results import delete_result
from tests.dailies.factories import solve, utc
from tests.dailies.play.playing import MISSES, Tab, played, set_daily
from tests.factories import PlayerFactory
from tests.helpers import board, column, text_of


def saved():
    results = DailyResult.objects.order_by("pk")
    return list(results.values_list("outcome", "figure", "hints", "mode", "source"))


def test_a_win_saves_a_played_result_and_moves_the_board(group, tab):
    tab.play("moist", "crane")
    assert saved() == [("solved", 2, 0, "daily", "played")]
    assert column(board(group, "day"), "total") == {"Mo": 10}
    assert "Solved in 2 guesses" in tab.state["finish"]
    assert "Next: Equation" in tab.state["finish"]
    assert "Place so far" in tab.state["finish"]
    assert "10<small>provisional" in tab.state["finish"]


def test_a_move_takes_no_lock_and_writes_no_log(group, tab):
    before = Group.objects.get().revision, Change.objects.count()
    tab.play("moist")
    tab.send("hint")
    assert (Group.objects.get().revision, Change.objects.count()) == before


def test_running_out_shows_the_answer_and_scores_nothing(group, tab):
    tab.play(*MISSES)
    assert saved() == [("failed", None, 0, "daily", "played")]
    assert tab.state["position"]["solution"] == "crane"
    assert "CRANE" in tab.state["finish"]
    assert "so far" not in tab.state["finish"]
    assert "0<small>final" in tab.state["finish"]
    assert tab.play("crane").status_code == 409
    assert column(board(group, "day"), "total") == {"Mo": 0}


def test_solving_on_the_last_guess_counts(tab):
    tab.play(*MISSES[:5], "crane")
    assert saved() == [("solved", 6, 0, "daily", "played")]


def test_giving_up(tab):
    tab.send("give-up")
    assert saved() == [("gave-up", None, 0, "daily", "played")]
    assert tab.state["position"]["solution"] == "crane"


def test_a_hint_is_counted_and_explained(tab):
    tab.send("hint")
    assert tab.state["hint"]
    tab.play("crane")
    assert saved() == [("solved", 1, 1, "daily", "played")]
    assert "With 1 hint, it counts as 2 guesses." in tab.state["finish"]


def test_a_hint_is_refused_if_its_cost_has_changed_since_it_was_shown(group, tab):
    change_rules(group, hint_costs={"five-letters": 2}, by=OPERATOR)
    assert "A hint now adds 2 guesses." in tab.send("hint", "1 guess").json()["refusal"]
    tab.send("hint", "2 guesses")
    assert tab.state["hints"] == 1


def test_the_same_hint_again_is_free(group, member):
    tab = Tab(member)
    tab.start("lattice")
    tab.send("hint")
    tab.send("hint")
    assert tab.state["hints"] == 1


def test_a_guess_that_is_no_word_costs_nothing(tab):
    response = tab.play("xxxxx")
    assert (response.status_code, bool(response.json()["refusal"])) == (422, True)
    tab.fetch()
    assert (tab.state["version"], tab.state["spent"]) == (1, 0)


@pytest.mark.parametrize(("action", "play"), [("play", "moist"), ("hint", None), ("play", "crane")])
def test_a_repeat_gets_the_same_answer(tab, action, play):
    first = tab.send(action, play)
    again = tab.send(action, play, version=1)
    assert (again.status_code, again.json()) == (200, first.json())
    assert len(saved()) == (play == "crane")


def test_a_stale_move_gets_the_present_state(member, tab):
    other = Tab(member)
    other.start()
    tab.play("moist")
    assert other.play("crane").status_code == 409
    assert other.state == tab.state


@pytest.mark.parametrize("guess", ["build", "crane"])
def test_of_two_moves_at_once_one_is_taken(member, tab, guess):
    one, other = queries.attempts().get(), queries.attempts().get()
    how = {"now": timezone.now(), "by": Actor.of(member)}
    make_move(one, Move(1, Action.PLAY, "moist"), **how)
    with pytest.raises(Conflict):
        make_move(other, Move(1, Action.PLAY, guess), **how)
    assert (other.progress, other.is_over, saved()) == (one.progress, False, [])


def test_two_copies_of_the_last_move_at_once_save_once(member, tab):
    for attempt in (queries.attempts().get(), queries.attempts().get()):
        make_move(attempt, Move(1, Action.PLAY, "crane"), now=timezone.now(), by=Actor.of(member))
        assert attempt.result == DailyResult.objects.get()


@pytest.mark.parametrize(
    "body",
    [
        *("", "[]", "{}", "[" * 40_000, " " * 60_000, b"\xff"),
        *('{"version": "1", "action": "hint"}', '{"version": 1, "action": "win"}'),
        json.dumps({"version": 1, "action": "play", "play": "\ud800\0"}),
        json.dumps({"version": 1, "action": "pause"}),
    ],
    ids=lambda body: repr(body[:40]),
)
def test_a_malformed_move_is_refused(tab, body):
    response = tab.client.post(tab.state["moves"], body, "application/json")
    assert (response.status_code, bool(response.json()["refusal"])) == (422, True)
    assert Attempt.objects.get().version == 1


def test_the_time_is_the_servers_in_whole_seconds(group, member, clock):
    set_daily(group, "pipes")
    tab = Tab(member)
    tab.client.get(group.url("play_puzzle", "pipes"), follow=True)
    clock.shift(100)
    tab.start("pipes")
    clock.shift(dt.timedelta(seconds=83.9))
    tab.start("pipes")
    tab.hint_to_the_end()
    assert DailyResult.objects.get().figure == 83


def test_a_finish_after_midnight_is_a_catch_up(group, admin, tab, clock):
    played(admin, "moist", "crane")
    clock.move_to(utc("2026-03-10T23:58"), tick=False)
    tab.play("moist")
    assert tab.state["closesIn"] == 120_000
    clock.shift(120)
    tab.play("build", "crane")
    assert saved()[1] == ("solved", 3, 0, "catch-up", "played")
    assert "you would have come 2nd of 2, for 9.5 points" in tab.state["finish"]
    assert column(board(group, "day", dt.date(2026, 3, 10)), "total") == {"Ada": 10}


def test_deleting_the_result_gives_no_second_go(group, tab):
    tab.play(*MISSES)
    assert "share-text" in tab.state["finish"]
    delete_result(DailyResult.objects.get(), by=OPERATOR)
    tab.start()
    assert tab.state["isOver"]
    assert "This result has been deleted." in tab.state["finish"]
    assert "share-text" not in tab.state["finish"]


def test_claiming_another_player_gives_no_second_go(group, member, tab):
    Membership.objects.update(player=PlayerFactory(group=group))
    assert "already had your go at this one, as Mo" in tab.start().json()["refusal"]


def test_an_attempt_follows_its_player_into_a_merge(group, member, tab):
    tab.play("moist")
    PlayerMerging().merge(member.player, PlayerFactory(group=group, name="Maureen"), by=OPERATOR)
    tab.start()
    tab.play("crane")
    assert column(board(group, "day"), "total") == {"Maureen": 10}
    assert DailyResult.objects.get().figure == 2


def test_the_first_result_stands(group, member):
    solve(group, "Mo", 5)
    tab = Tab(member)
    page = tab.client.get(group.url("play_puzzle", "five-letters"), follow=True)
    assert "the first one stands" in text_of(page)
    tab.start()
    tab.send("give-up")
    assert "The first result recorded stands, and that was 5 guesses." in tab.state["finish"]
    assert "Points" not in tab.state["finish"]


def test_nobody_else_can_move(admin, tab):
    other = Tab(admin)
    other.state = tab.state
    assert (other.fetch().status_code, other.send("give-up").status_code) == (403, 403)


def test_a_member_with_no_player_is_told_to_claim_one(member):
    Membership.objects.update(player=None)
    assert "Claim your player" in Tab(member).start().json()["refusal"]
