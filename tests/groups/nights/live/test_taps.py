from decimal import Decimal

import pytest
from django.core.exceptions import PermissionDenied
from hypothesis import given, settings
from hypothesis import strategies as st

from groups.access.actors import OPERATOR, Actor
from groups.models import Change
from groups.nights.live.services import TapInput, abandon_sheet, record_taps, reopen_sheet
from groups.ui.forms import new_form_token
from tests.groups.nights.live.factories import finish, score, scores_of, send, start, totals


def undo(change):
    return TapInput(new_form_token(), "undo", target=change.key)


def redo(change):
    return TapInput(new_form_token(), "redo", target=change.key)


@pytest.mark.parametrize(("scoring", "places"), [("highest", [1, 1, 3]), ("lowest", [2, 2, 1])])
def test_totals_are_exact_and_level_players_share_a_place(group, scoring, places):
    sheet = start(group, "Ann Bo Cy", scoring=scoring)
    assert [row.place for row in scores_of(sheet).rows] == [None] * 3
    for seat, amount, line in [(0, "0.1", 1), (0, "0.2", 2), (1, "0.3", 1), (2, "-4", 1)]:
        score(sheet, seat, amount, line=line)
    assert totals(sheet) == [Decimal("0.3"), Decimal("0.3"), -4]
    assert [row.place for row in scores_of(sheet).rows] == places


@settings(max_examples=25)
@given(st.lists(st.sampled_from(["undo", "redo"]) | st.integers(-9, 9), max_size=14))
def test_any_run_of_taps_each_sent_twice_behaves_as_two_stacks(group, presses):
    sheet, done, undone, taps = start(group), [], [], []
    for press in presses:
        if press == "undo" and done:
            undone.append(done.pop())
            taps.append(undo(undone[-1]))
        elif press == "redo" and undone:
            done.append(undone.pop())
            taps.append(redo(done[-1]))
        elif isinstance(press, int):
            done.append(TapInput(new_form_token(), "score", 0, 1, Decimal(press)))
            taps.append(done[-1])
            undone.clear()
    assert send(sheet, *taps, *taps[:3]) == send(sheet, *taps) == {}
    found = scores_of(sheet)
    assert [tap.key for tap in found.done] == [tap.key for tap in done]
    assert [tap.key for tap in found.undone] == [tap.key for tap in undone]
    assert found.rows[0].total == sum(tap.amount for tap in done)


def test_a_late_undo_takes_back_the_change_its_phone_saw(group):
    sheet = start(group)
    mine = score(sheet, 0, 5)
    score(sheet, 1, 7)
    send(sheet, undo(mine))
    assert totals(sheet) == [0, 7]


def test_two_phones_undoing_one_change_undo_it_once(group):
    sheet = start(group)
    score(sheet, 0, 1)
    change = score(sheet, 0, 5)
    second = undo(change)
    assert send(sheet, undo(change), second) == {second.key: "That change had already been undone."}
    assert totals(sheet) == [1, 0]


def test_a_new_change_clears_the_redo(group):
    sheet = start(group)
    change = score(sheet, 0, 5)
    send(sheet, undo(change))
    score(sheet, 1, 2)
    assert list(send(sheet, redo(change)).values()) == ["A newer change had cleared the redo."]
    assert totals(sheet) == [0, 2]


@pytest.mark.parametrize(
    ("bad", "reason"),
    [
        (TapInput("bad", "score", 2, 1), "player is not on this sheet"),
        (TapInput("bad", "score", -1, 1), "player is not on this sheet"),
        (TapInput("bad", "score", 0, 3), "category is not on this sheet"),
        (TapInput("bad", "score", 0, 1, Decimal(-(10**9))), "up to 9 digits"),
        (TapInput("bad", "undo", target="none"), "change is not on this sheet"),
    ],
)
def test_a_refused_tap_does_not_stop_the_next(group, bad, reason):
    sheet = start(group, categories=["Birds", "Eggs"])
    refused = send(sheet, bad, TapInput("good", "score", 1, 2, Decimal(3)))
    assert list(refused) == ["bad"]
    assert reason in refused["bad"]
    assert totals(sheet) == [0, 3]


def test_a_finished_sheet_refuses_new_taps_but_owns_to_those_it_counted(group):
    sheet = start(group)
    counted = score(sheet, 0, 5)
    finish(sheet)
    assert send(sheet, counted, TapInput("late", "score", 1, 1, Decimal(9))) == {
        "late": "The sheet had been finished."
    }


def test_an_abandoned_sheet_takes_taps_only_once_it_is_brought_back(group):
    sheet, tap = start(group), TapInput("late", "score", 1, 1, Decimal(9))
    abandon_sheet(sheet, by=OPERATOR)
    assert send(sheet, tap) == {"late": "The sheet had been abandoned."}
    assert totals(sheet) == [0, 0]
    reopen_sheet(sheet, by=OPERATOR)
    assert totals(sheet) == [0, 9]
    assert send(sheet, tap) == {}
    assert totals(sheet) == [0, 9]


def test_tables_are_kept_apart_and_out_of_the_change_log(group):
    logged = Change.objects.count()
    one, other = start(group), start(group)
    send(other, score(one, 0, 5))
    score(other, 1, 2)
    assert (totals(one), totals(other)) == ([5, 0], [5, 2])
    assert Change.objects.count() == logged


def test_only_members_can_tap(group):
    with pytest.raises(PermissionDenied):
        record_taps(start(group), [], by=Actor())
