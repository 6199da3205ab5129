from groups.nights.models import Play, Seat
from scoring.plays import Scoring
from shelf.boxes import box_of
from shelf.win_rates import win_rates
from tests.groups.nights.factories import play
from tests.helpers import text_of
from tests.shelf.factories import shelve


def played(group, order, times=1, starter="Ann", roles=(), **facts):
    for _ in range(times):
        saved = play(group, order, **facts)
        Seat.objects.filter(play=saved, player__name=starter).update(started=True)
        for name, role in dict(roles).items():
            Seat.objects.filter(play=saved, player__name=name).update(role=role)
    return saved.game


def test_the_groups_own_pace_replaces_the_box_after_three_timed_plays(group, as_member):
    game = shelve(group, "Azul", minutes=30)
    for minutes in (50, 200):
        Play.objects.filter(pk=play(group).pk).update(minutes=minutes)
    assert box_of(game).minutes == 30
    assert "too few to say what is usual" in text_of(as_member.get(game.get_absolute_url()))
    Play.objects.filter(pk=play(group).pk).update(minutes=55)
    play(group)
    page = text_of(as_member.get(game.get_absolute_url()))
    assert (
        "Usually 55 min , the median of 3 timed plays. They took from 50 min to 3 h 20 min." in page
    )


def test_chance_follows_each_plays_sides_and_leaves_out_certainties(group):
    played(group, "Ann Bo")
    played(group, "Bo Ann Cy Guest")
    played(group, "Bo+Ann Cy+Di")
    played(group, "Ann=Bo")
    played(group, "Ann Bo", starter="Nobody")
    played(group, "Ann")
    first = win_rates(played(group, "Ann Bo", rated=False)).first
    assert (first.plays, first.wins, first.expected) == (3, 2, 0.5 + 0.25 + 0.5)


def test_nothing_is_claimed_before_ten_plays(group, as_member):
    game = played(group, "Ann Bo", 9, roles={"Ann": "Cats", "Bo": "Birds"})
    page = text_of(as_member.get(game.get_absolute_url()))
    assert "Too few plays to say. Whoever started won 9 of 9 plays." in page
    assert "Cats 9 9 too few plays" in page
    played(group, "Ann Bo", roles={"Ann": "CATS"})
    page = text_of(as_member.get(game.get_absolute_url()))
    assert "It seems to. Whoever started won 10 of 10 plays." in page
    assert "chance would give 5." in page
    assert "Cats Better than chance 10 10 100% 50% Birds 9 0 too few plays" in page


def test_a_role_counts_once_in_a_play_however_many_hold_it(group):
    roles = {"Ann": "Spy", "Bo": "Spy", "Cy": "Chief", "Ed": "Chief"}
    rates = win_rates(played(group, "Ann+Bo+Cy Di+Ed", roles=roles))
    assert [(role, record.plays, record.wins) for role, record in rates.roles] == [("Spy", 1, 1)]


def test_co_op_roles_win_and_lose_with_the_table(group):
    played(group, "Ann=Bo", 2, roles={"Ann": "Medic"}, scoring=Scoring.CO_OP_WON)
    rates = win_rates(played(group, "Ann=Bo", roles={"Bo": "Medic"}, scoring=Scoring.CO_OP_LOST))
    assert (rates.co_op_roles, rates.roles, rates.first) == ([("Medic", 3, 2)], [], None)
