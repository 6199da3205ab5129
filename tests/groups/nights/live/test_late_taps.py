import datetime as dt
from decimal import Decimal

import pytest
import time_machine
from django.utils import timezone
from hypothesis import given, settings
from hypothesis import strategies as st

from groups.access.actors import OPERATOR, Actor
from groups.errors import Conflict, Refused
from groups.models import Change, Flag, Player
from groups.nights.inputs import GameInput, PlayInput, SeatInput
from groups.nights.live import queries
from groups.nights.live.late.services import apply_late_taps, discard_late_taps, flag_late_taps
from groups.nights.live.late.taps import LateTaps
from groups.nights.live.services import TapInput, abandon_sheet, reopen_sheet
from groups.nights.models import Play
from groups.nights.services.plays import correct_play
from groups.replay.recalculation import catch_up_all
from groups.services.flags import settle_flag
from groups.services.merges import PlayerMerging
from groups.ui.forms import new_form_token
from groups.writes.results import delete_result, restore_result
from scoring.plays import Entry, Scoring
from tests.factories import PlayerFactory
from tests.groups.nights.live.factories import finish, score, send, send_late, start, totals
from tests.helpers import board, column, text_of


def finished(group, *amounts, names="Ann Bo Cy", scoring="highest", **options):
    sheet = start(group, " ".join(names.split()[: len(amounts)]), scoring=scoring)
    for seat, amount in enumerate(amounts):
        score(sheet, seat, amount)
    finish(sheet, **options)
    return sheet


def late(sheet):
    return LateTaps.on(queries.sheets().get(pk=sheet.pk))


def act(service, sheet, shown=None, by=OPERATOR, **options):
    shown = shown or late(sheet)[0]
    return service(sheet, shown.key, seen=shown.version, by=by, **options)


def saved():
    return [(seat.name, seat.score, seat.place) for seat in Play.objects.get().seat_list()]


def correct(scoring="highest", **entries):
    play = Play.objects.get()
    seats = tuple(SeatInput(name, entry) for name, entry in entries.items())
    record = PlayInput("", play.date, GameInput("Azul"), seats, Scoring(scoring), note="Kept")
    correct_play(play, record, version=None, by=OPERATOR)


def test_late_taps_correct_the_play_once_and_are_logged(group, django_capture_on_commit_callbacks):
    sheet = finished(group, 5, 1)
    tap = send_late(sheet, 1, 9)
    send(sheet, tap)
    [shown] = late(sheet)
    assert shown.outcome == "Bo would win, instead of Ann."
    assert saved() == [("Ann", 5, 1), ("Bo", 1, 2)]

    with django_capture_on_commit_callbacks(execute=True):
        play = act(apply_late_taps, sheet, shown)
    with pytest.raises(Refused, match="already been dealt with"):
        act(apply_late_taps, sheet, shown)
    assert send(sheet, tap) == {}

    assert saved() == [("Ann", 5, 2), ("Bo", 10, 1)]
    assert (totals(sheet), late(sheet)) == ([5, 10], [])
    assert Change.objects.filter(subject=play.public_id, verb="corrected").count() == 1
    assert column(board(group, "league", play.date), "points") == {"Bo": 2, "Ann": 1}


@settings(max_examples=25)
@given(st.lists(st.tuples(st.sampled_from(["score", "undo", "redo"]), st.integers(0, 5))))
def test_what_is_shown_is_what_is_counted(group, presses):
    sheet = start(group)
    keys = [score(sheet, 0, 5).key, score(sheet, 1, 7).key]
    abandon_sheet(sheet, by=OPERATOR)
    for kind, n in [("score", 1), *presses]:
        keys.append(new_form_token())
        send(sheet, TapInput(keys[-1], kind, n % 2, 1, Decimal(n), keys[n % len(keys)]))
    shown = [change.total for change in late(sheet)[0].total_changes]
    reopen_sheet(sheet, by=OPERATOR)
    assert totals(sheet) == shown


def test_a_late_undo_takes_its_change_off_the_play(group):
    sheet = start(group, scoring="lowest")
    score(sheet, 0, 5)
    slip = score(sheet, 1, 40)
    finish(sheet)
    send(sheet, TapInput("late", "undo", target=slip.key))
    assert late(sheet)[0].in_words == ["Undo Bo +40, Round 1"]
    act(apply_late_taps, sheet)
    assert saved() == [("Ann", 5, 2), ("Bo", 0, 1)]


@pytest.mark.parametrize(
    ("seat", "gain", "places"), [(2, 1, [2, 1, 3]), (2, 20, [3, 2, 1]), (0, 1, [1, 2, 3])]
)
def test_a_tie_break_lasts_as_long_as_its_tie(group, seat, gain, places):
    sheet = finished(group, 40, 40, 30, winners=[1])
    send_late(sheet, seat, gain)
    act(apply_late_taps, sheet)
    assert [place for *_, place in saved()] == places


@pytest.mark.parametrize(("winners", "places"), [([1], [2, 1, 3]), ([0, 1], [1, 1, 3])])
def test_a_new_tie_for_the_lead_must_be_settled(group, winners, places):
    sheet = finished(group, 5, 4, 1)
    send_late(sheet, 1, 1)
    with pytest.raises(Refused, match="tie"):
        act(apply_late_taps, sheet)
    act(apply_late_taps, sheet, winners=winners)
    assert [place for *_, place in saved()] == places


def test_they_add_to_a_play_corrected_meanwhile_but_only_as_last_shown(group):
    sheet = finished(group, 5, 1)
    send_late(sheet, 1, 9)
    [shown] = late(sheet)
    correct(Di=Entry(Decimal(8)), Bo=Entry(Decimal(2)), Ann=Entry(Decimal(50)))
    with pytest.raises(Conflict):
        act(apply_late_taps, sheet, shown)
    [shown] = late(sheet)
    assert (shown.outcome, shown.corrected_since) == ("Ann would still win.", ["Bo"])
    assert act(apply_late_taps, sheet).note == "Kept"
    assert saved() == [("Di", 8, 3), ("Bo", 11, 2), ("Ann", 50, 1)]


@pytest.mark.parametrize(
    ("scoring", "entries", "reason"),
    [
        ("highest", {"Ann": Entry(5), "Di": Entry(1)}, "no longer has Bo"),
        ("places", {"Ann": Entry(place=1), "Bo": Entry(place=2)}, "each player's score"),
        ("highest", {"Ann": Entry(5, 2), "Bo": Entry(1, 1)}, "each player's score"),
        ("highest", {"Ann": Entry(5, team="A"), "Bo": Entry(1, team="B")}, "each player's score"),
    ],
)
def test_a_play_that_no_longer_fits_the_sheet_is_left_alone(group, scoring, entries, reason):
    sheet = finished(group, 5, 1)
    send_late(sheet, 1, 9)
    correct(scoring, **{name: in_decimals(entry) for name, entry in entries.items()})
    with pytest.raises(Refused, match=reason):
        act(apply_late_taps, sheet)


def in_decimals(entry):
    return Entry(entry.score and Decimal(entry.score), entry.place, team=entry.team)


def test_they_wait_for_a_deleted_play_to_be_restored(group, as_admin):
    sheet = finished(group, 5, 1)
    delete_result(sheet.play, by=OPERATOR)
    send_late(sheet, 1, 9)
    assert "Restore the play" in text_of(as_admin.get(group.url("late_taps", sheet.public_id)))
    with pytest.raises(Refused, match="deleted"):
        act(apply_late_taps, sheet)
    restore_result(Play.objects.get(), by=OPERATOR)
    act(apply_late_taps, sheet)
    assert saved() == [("Ann", 5, 2), ("Bo", 10, 1)]


def test_they_find_a_merged_player_and_the_right_guest(group):
    sheet = finished(group, 5, 1, 2, names="Bo Guest Guest")
    kept = PlayerFactory(group=group, name="Robert")
    PlayerMerging().merge(Player.objects.get(name="Bo"), kept, by=OPERATOR)
    send_late(sheet, 0, 1)
    send_late(sheet, 2, 9)
    act(apply_late_taps, sheet)
    assert saved() == [("Robert", 6, 2), ("Guest", 1, 3), ("Guest", 11, 1)]


def test_the_finisher_may_apply_them_for_ten_minutes(group, member):
    mo = Actor.of(member)
    sheet = finished(group, 5, 1, by=mo)
    send_late(sheet, 1, 9)
    later = time_machine.travel(timezone.now() + dt.timedelta(minutes=11))
    with later, pytest.raises(Refused, match="Only an admin"):
        act(apply_late_taps, sheet, by=mo)
    assert act(apply_late_taps, sheet, by=mo).verdict() == "won by Bo"


@pytest.mark.parametrize("service", [apply_late_taps, discard_late_taps])
def test_a_member_raises_one_flag_which_dealing_with_the_taps_settles(group, member, service):
    sheet, mo = finished(group, 5, 1), Actor.of(member)
    send_late(sheet, 1, 9, by=mo)
    for _ in range(2):
        act(flag_late_taps, sheet, by=mo)
    assert Flag.objects.get(settled_at=None).note == (
        "Taps from Mo arrived after the finish. Bo would win, instead of Ann. "
        "They take Bo from 1 to 10."
    )
    act(service, sheet)
    assert Flag.objects.get().settled_at


def test_settling_the_flag_by_hand_puts_the_taps_away(group):
    send_late(sheet := finished(group, 5, 1), 1, 9)
    act(flag_late_taps, sheet)
    settle_flag(Flag.objects.get(), "Corrected by hand.", by=OPERATOR)
    assert late(sheet) == []


def test_each_senders_taps_are_dealt_with_apart(group, member, admin):
    sheet, mo, ada = finished(group, 5, 1), Actor.of(member), Actor.of(admin)
    send_late(sheet, 1, 9, by=ada)
    twice = send_late(sheet, 1, 9, by=mo)
    with pytest.raises(Refused, match="Only Ada or an admin"):
        act(discard_late_taps, sheet, by=mo)
    act(apply_late_taps, sheet, by=ada)
    act(discard_late_taps, sheet, by=mo)
    assert (send(sheet, twice), late(sheet)) == ({}, [])
    assert saved() == [("Ann", 5, 2), ("Bo", 10, 1)]


def test_the_plays_page_leads_members_to_them_and_a_double_tap_applies_once(
    group, as_admin, client
):
    group.is_public = True
    group.save()
    send_late(sheet := finished(group, 5, 1), 1, 9)
    address, [shown] = group.url("late_taps", sheet.public_id), late(sheet)
    assert address in as_admin.get(sheet.play.get_absolute_url()).text
    assert address not in client.get(sheet.play.get_absolute_url()).text
    data = {"taps": shown.key, "seen": shown.version}
    assert "Correction saved" in text_of(as_admin.post(address, data, follow=True))
    assert "already been dealt with" in text_of(as_admin.post(address, data, follow=True))
    assert saved() == [("Ann", 5, 2), ("Bo", 10, 1)]


def test_changing_an_ended_seasons_winner_is_confirmed_first(group, as_admin):
    with time_machine.travel(timezone.now() - dt.timedelta(days=200)):
        sheet = finished(group, 5, 1)
    catch_up_all(group)
    send_late(sheet, 1, 9)
    address, [shown] = group.url("late_taps", sheet.public_id), late(sheet)
    data = {"taps": shown.key, "seen": shown.version}
    asked = as_admin.post(address, data)
    assert "Go ahead" in text_of(asked)
    assert (saved(), totals(sheet)) == ([("Ann", 5, 1), ("Bo", 1, 2)], [5, 1])
    agreed = {"confirmed": "", "warnings_key": asked.context["form"].warnings_key}
    as_admin.post(address, data | agreed)
    assert saved() == [("Ann", 5, 2), ("Bo", 10, 1)]
