import datetime as dt

import pytest
from django.db import transaction
from django.utils import timezone
from hypothesis import given, settings
from hypothesis import strategies as st

from groups.access.actors import OPERATOR, Actor
from groups.models import Change
from groups.nights import queries
from groups.nights.models import Play
from groups.nights.services.plays import correct_play, move_play
from groups.replay.recalculation import catch_up_all
from groups.writes.results import delete_result, restore_result
from scoring.finishes import finish
from scoring.rating import rate
from tests.groups.nights.factories import described, form_data, play
from tests.helpers import board, column, import_text, text_of


def ratings(group):
    return column(board(group, "rating"), "rating")


def correction(saved, *order):
    rows = [{"name": name, "place": place} for place, name in enumerate(order, start=1)]
    return form_data(*rows, scoring="places", date=saved.date, version=saved.version)


def result_url(saved, route):
    return saved.group.url(route, "play", saved.public_id)


def test_a_correction_is_logged_and_replayed_in_the_background(group, as_admin, as_member):
    first = play(group, "Ann Bo")
    play(group, "Ann Bo")
    url = group.url("correct_play", first.public_id)
    assert "Recalculating" in text_of(
        as_admin.post(url, correction(first, "Bo", "Ann"), follow=True)
    )
    assert as_admin.get(group.url("progress"), {"activity": "nights"}).status_code == 200
    assert ratings(group) == {"Ann": 1001, "Bo": 999}
    assert as_admin.get(group.url("progress"), {"activity": "nights"}).status_code == 286
    log = text_of(as_member.get(group.url("log")))
    assert "Ada corrected Azul" in log
    assert "1st Ann 2nd Bo After" in log


def test_a_stale_correction_gets_a_conflict_that_keeps_what_was_typed(group, as_admin):
    saved = play(group, "Ann Bo")
    url = group.url("correct_play", saved.public_id)
    as_admin.post(url, correction(saved, "Bo", "Ann"))
    response = as_admin.post(url, correction(saved, "Cy", "Ann"))
    assert response.status_code == 409
    assert "won by Bo" in text_of(response)
    assert 'value="Cy"' in response.text
    as_admin.post(url, response.context["form"].data)
    assert ratings(group) == {"Cy": 1016, "Ann": 984}


def test_a_stale_correction_says_that_it_will_remove_a_seat_added_since(group, as_admin):
    saved = play(group, "Ann Bo")
    url = group.url("correct_play", saved.public_id)
    as_admin.post(url, correction(saved, "Ann", "Bo", "Cy"))
    response = as_admin.post(url, correction(saved, "Ann", "Bo"))
    assert "Sending yours again will remove “3rd Cy”." in text_of(response)
    assert Play.objects.get().seats.count() == 3


def test_saving_a_correction_untouched_changes_nothing(group, as_admin):
    import_text(
        group,
        """play,date,game,player,score,place,winner,team,scoring
        1,2026-01-01,A,Ann,5,,no,,highest\n1,2026-01-01,A,Bo,5,,yes,,highest
        2,2026-01-01,A,Ann,5,,,,lowest\n2,2026-01-01,A,Bo,,,,,lowest
        3,2026-01-01,A,Ann,7,,yes,x,winner-only\n3,2026-01-01,A,Guest,7,,yes,x,winner-only
        3,2026-01-01,A,Bo,-1.5,,no,,winner-only
        4,2026-01-01,A,Ann,3,,,,co-op-lost\n4,2026-01-01,A,Bo,,,,,co-op-lost
        5,2026-01-01,A,Ann,3,,,,highest
        7,2026-01-01,A,Ann,9,2,,,highest\n7,2026-01-01,A,Bo,1,1,,,highest
        8,2026-01-01,A,Ann,9,,,x,highest\n8,2026-01-01,A,Bo,1,,,x,highest
        8,2026-01-01,A,Cy,7,,,y,highest\n8,2026-01-01,A,Di,,,,y,highest
        6,2026-01-01,A,Ann,,,no,,winner-only\n6,2026-01-01,A,Bo,,,no,,winner-only""",
    )
    for saved in Play.objects.all():
        url = group.url("correct_play", saved.public_id)
        form = as_admin.get(url).context["form"]
        shown = [*form, *form.seats.management_form, *(f for seat in form.seats for f in seat)]
        data = {
            f.html_name: f.value()
            for f in shown
            if f.value() is not None and f.value() is not False
        }
        assert as_admin.post(url, data).status_code == 302, saved.order
    assert not Change.objects.filter(verb="corrected").exists()


def test_a_delete_is_confirmed_and_can_be_undone(group, as_admin):
    saved = play(group, "Ann Bo", date=group.today())
    prompt = text_of(as_admin.get(result_url(saved, "delete_result")))
    assert f"Azul on {saved.date.day} {saved.date:%B %Y}, won by Ann" in prompt
    assert ratings(group) == {"Ann": 1016, "Bo": 984}
    as_admin.post(result_url(saved, "delete_result"))
    assert ratings(group) == {}
    assert saved.get_absolute_url() in as_admin.get(group.url("log")).text
    as_admin.post(result_url(saved, "restore_result"))
    assert ratings(group) == {"Ann": 1016, "Bo": 984}


def test_a_delete_asks_again_if_the_play_was_corrected_meanwhile(group, as_admin):
    saved = play(group, "Ann Bo")
    url = result_url(saved, "delete_result")
    shown = {"version": as_admin.get(url).context["form"]["version"].value()}
    correct_play(saved, described("Bo Ann", date=saved.date), version=None, by=OPERATOR)

    asked = as_admin.post(url, shown)

    assert "has been changed since you opened this page. It now reads: Azul" in text_of(asked)
    assert ratings(group) == {"Bo": 1016, "Ann": 984}
    key = asked.context["form"].warnings_key
    as_admin.post(url, {**shown, "confirmed": "", "warnings_key": key})
    assert ratings(group) == {}


def test_the_public_cannot_see_a_deleted_play(group, client):
    saved = play(group)
    delete_result(saved, by=OPERATOR)
    group.is_public = True
    group.save()
    assert client.get(saved.get_absolute_url()).status_code == 404


@pytest.mark.parametrize(("minutes", "status"), [(9, 302), (11, 403)])
def test_whoever_recorded_a_play_has_ten_minutes(
    time_machine, group, member, as_member, minutes, status
):
    saved = play(group, by=Actor.of(member))
    time_machine.move_to(timezone.now() + dt.timedelta(minutes=minutes))
    url = group.url("correct_play", saved.public_id)
    assert as_member.post(url, correction(saved, "Bo", "Ann")).status_code == status
    assert as_member.post(result_url(saved, "delete_result")).status_code == status


def test_reordering_a_night_changes_the_ratings(group, as_admin):
    play(group, "Ann Bo")
    second = play(group, "Bo Ann")
    assert ratings(group) == {"Ann": 999, "Bo": 1001}
    as_admin.post(group.url("move_play", second.public_id, 1))
    assert ratings(group) == {"Ann": 1001, "Bo": 999}
    assert "The night's 1st play" in text_of(as_admin.get(group.url("log")))
    refused = as_admin.post(group.url("move_play", second.public_id, 3), follow=True)
    assert "That night has changed" in text_of(refused)


@pytest.mark.parametrize("moved", [0, 1, 2])
def test_a_play_moved_to_another_date_and_back_regains_its_place_in_the_night(group, moved):
    night = [play(group, "Ann Bo") for _ in range(3)]

    def move(days_ago):
        play_input = described("Ann Bo", date=group.today() - dt.timedelta(days_ago))
        correct_play(night[moved], play_input, version=None, by=OPERATOR)

    move(1)
    move(2)
    night.append(play(group, "Bo Ann"))
    move(0)
    assert list(queries.plays()) == night
    assert len({each.order for each in queries.plays()}) == 4


@st.composite
def orders(draw):
    names = draw(
        st.lists(st.sampled_from([*"ABCDE", "Guest"]), min_size=1, max_size=5, unique=True)
    )
    return names[0] + "".join(draw(st.sampled_from("   =+")) + name for name in names[1:])


steps = st.tuples(
    st.sampled_from(["record"] * 4 + ["correct", "delete", "restore", "move"]),
    orders(),
    st.sampled_from([0, 0, 0, 1, 200]),
    st.integers(0, 99),
    st.booleans(),
)


def replayed_by_hand():
    """Ratings from the stored plays, by way of nothing but the engine."""
    found = {}
    for each in queries.plays():
        table = each.seat_list()
        if len(table) > 1:
            before = [found.get(seat.name, 1000) for seat in table]
            rated = rate(
                finish(tuple(s.place for s in table), tuple(s.side for s in table)), before
            )
            for number, seat in enumerate(table):
                if seat.player:
                    found[seat.name] = before[number] + (rated.changes[number] if rated else 0)
    return found


@settings(max_examples=15)
@given(st.lists(steps, min_size=4, max_size=10))
def test_any_sequence_of_changes_ends_equal_to_a_replay_from_the_start(group, sequence):
    with transaction.atomic():
        plays = []
        for action, order, days_ago, pick, worker_keeps_up in sequence:
            date = group.today() - dt.timedelta(days_ago)
            chosen = plays[pick % len(plays)] if plays else None
            if action == "record" or chosen is None:
                plays.append(play(group, order, date=date, game=f"Game {pick % 2}"))
            elif action == "delete":
                delete_result(chosen, by=OPERATOR)
            elif action == "restore" or chosen.deleted_at:
                restore_result(chosen, by=OPERATOR)
            elif action == "move":
                move_play(chosen, 1, by=OPERATOR)
            else:
                correct_play(chosen, described(order, date=date), version=None, by=OPERATOR)
            if worker_keeps_up:
                catch_up_all(group)
        assert ratings(group) == replayed_by_hand()
        transaction.set_rollback(True)
