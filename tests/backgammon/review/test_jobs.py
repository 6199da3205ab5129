import datetime as dt

import pytest
from django.db import OperationalError
from django.db.models import QuerySet
from django.utils import timezone
from django_scopes import scope

from backgammon.review import analysis, jobs
from backgammon.review.models import GameRecord, Review
from backgammon.review.verdicts import Verdict
from groups.services import group_export
from tests.backgammon.review.factories import imported, kept, short_game
from tests.factories import GroupFactory


@pytest.fixture
def thinking(monkeypatch):
    """Stands in for the computer. Each function in the list is called during one game."""
    during = []

    def judge(turns, jacoby):
        if during:
            during.pop(0)()
        return [Verdict(turn.number, play_cost=0.01, luck=0.1) for turn in turns]

    monkeypatch.setattr(analysis, "judge", judge)
    return during


def reviewed():
    return list(Review.objects.filter(side=0).order_by("pk").values_list("record", flat=True))


def test_played_games_go_first_and_then_the_newest(group, thinking):
    old, new = kept(group, short_game("a")), kept(group, short_game("b"))
    files = [imported(group, (f"{die}1:", "Wins 1 point")) for die in (2, 3)]
    late = []
    thinking += [list, list, lambda: late.append(kept(group, short_game("c")))]
    assert jobs.is_any_waiting()
    jobs.review_waiting()
    assert reviewed() == [each.pk for each in (new, old, files[1], *late, files[0])]
    assert not jobs.is_any_waiting()


def test_every_group_is_served_and_its_open_pages_are_told(group, thinking, monkeypatch):
    told = []
    monkeypatch.setattr(jobs, "nudge", lambda group, topic: told.append((group, topic)))
    records = [kept(each, short_game()) for each in (group, GroupFactory())]
    jobs.review_waiting()
    assert told == [(record.group, record.topic) for record in reversed(records)]
    assert [(r.decisions, r.error_rate, r.luck) for r in Review.objects.all()] == [(2, 10, 0.2)] * 2


@pytest.mark.parametrize("fault", [ValueError, SystemExit])
def test_a_game_that_fails_holds_up_no_other_and_is_given_up(group, thinking, time_machine, fault):
    def fail():
        raise fault

    sound, _ = kept(group, short_game("a")), kept(group, short_game("b"))
    for _ in range(jobs.MOST_TRIES):
        thinking.append(fail)
        try:
            jobs.review_waiting()
        except SystemExit:
            jobs.review_waiting()  # in the next process
        assert (thinking, reviewed(), jobs.is_any_waiting()) == ([], [sound.pk], False)
        time_machine.move_to(timezone.now() + jobs.HOLD)
    jobs.review_waiting()
    time_machine.move_to(timezone.now() + dt.timedelta(days=9))
    assert (reviewed(), jobs.is_any_waiting()) == ([sound.pk], False)


@pytest.mark.parametrize("wait", [dt.timedelta(), jobs.HOLD])
def test_two_at_once_review_a_game_once(group, thinking, time_machine, caplog, wait):
    def another():
        time_machine.move_to(timezone.now() + wait)
        jobs.review_waiting()

    record = kept(group, short_game())
    thinking.append(another)
    jobs.review_waiting()
    assert (reviewed(), caplog.text) == ([record.pk], "")


def test_a_game_may_go_while_it_is_reviewed(group, thinking, caplog):
    thinking.append(kept(group, short_game()).game.delete)
    jobs.review_waiting()
    assert (reviewed(), caplog.text) == ([], "")


def test_a_database_that_takes_no_writes_ends_the_run(group, thinking, monkeypatch):
    def update(*args, **values):
        raise OperationalError("database is locked")

    kept(group, short_game())
    monkeypatch.setattr(QuerySet, "update", update)
    jobs.review_waiting()
    assert jobs.is_any_waiting()


def test_a_group_that_moves_has_its_reviews_worked_out_again(group, thinking):
    record = kept(group, short_game())
    jobs.review_waiting()
    moved = group_export.import_group("".join(group_export.export_group(group)).encode(), "moved")
    with scope(group=moved):
        arrived = GameRecord.objects.get()
        assert (arrived.turns, arrived.seed, reviewed()) == (record.turns, record.seed, [])
        jobs.review_waiting()
        assert reviewed() == [arrived.pk]
