from decimal import Decimal

import pytest

from groups.access.actors import OPERATOR
from groups.errors import NeedsConfirming
from groups.models import Player
from groups.nights.models import Game
from groups.nights.services.games import save_game
from groups.nights.services.plays import correct_play, record_play
from groups.replay.recalculation import catch_up_all
from groups.services.merges import PlayerMerging
from groups.writes.results import delete_result, restore_result
from seasons.consequences import warnings
from tests.groups.nights.factories import described
from tests.helpers import board, import_text, text_of
from tests.seasons.helpers import D, archive, played

WINTER = ("2026-01-01", "2026-03-31")
UNCONFIRMED = {"by": OPERATOR, "confirmed": False}


def warned(change, *args, **kwargs):
    with pytest.raises(NeedsConfirming) as question:
        change(*args, **kwargs, **UNCONFIRMED)
    *changes, last = question.value.warnings
    assert last == "The archive would gain a dated revision."
    return changes


def winner(old, new):
    return f"The winner of Jan–Mar 2026 would change from {old} to {new}."


def test_imported_history_is_archived_at_once_in_the_right_seasons(group):
    rows = [
        f"{date},Azul,{name},{place}"
        for date, names in {"2025-12-31": "AB", "2026-01-01": "BA", "2026-04-01": "CA"}.items()
        for place, name in enumerate(names, start=1)
    ]
    import_text(group, "\n".join(["date,game,player,place", *rows]))

    assert archive() == [("2025-10-01", "2025-12-31", 1, ["A"]), (*WINTER, 1, ["B"])]


def test_a_correction_warns_and_then_adds_a_revision(group):
    [play] = played(group, "2026-02-01", "Ann Bo")
    swapped = described("Bo Ann", date=play.date)

    assert warned(correct_play, play, swapped, version=None) == [winner("Ann", "Bo")]
    assert board(group, "league", play.date)[0]["player"] == "Ann"

    correct_play(play, swapped, version=None, by=OPERATOR)
    assert board(group, "league", play.date)[0]["player"] == "Bo"
    assert archive() == [(*WINTER, 1, ["Ann"]), (*WINTER, 2, ["Bo"])]


def test_a_change_lower_down_adds_a_revision_with_no_warning(group):
    [play] = played(group, "2026-02-01", "Ann Bo Cy")
    correct_play(play, described("Ann Cy Bo", date=play.date), version=None, **UNCONFIRMED)
    catch_up_all(group)

    assert archive() == [(*WINTER, 1, ["Ann"]), (*WINTER, 2, ["Ann"])]


def test_a_change_to_a_note_adds_no_revision(group):
    [play] = played(group, "2026-02-01", "Ann Bo")
    correct_play(play, described("Ann Bo", date=play.date, note="Hi"), version=None, **UNCONFIRMED)
    catch_up_all(group)

    assert archive() == [(*WINTER, 1, ["Ann"])]


def test_deleting_and_restoring_a_fourth_play_warn_of_its_champion(group):
    *_, fourth = played(group, "2026-02-01", *["Ann Bo"] * 4)
    sentence = "The Azul champion of Jan–Mar 2026 would change from {} to {}."

    assert warned(delete_result, fourth) == [sentence.format("Ann", "nobody")]
    delete_result(fourth, by=OPERATOR)
    assert board(group, "champions", fourth.date) == []
    assert warned(restore_result, fourth) == [sentence.format("nobody", "Ann")]


def test_moving_a_seasons_only_play_away_leaves_it_with_no_winner(group):
    [play] = played(group, "2026-02-01", "Ann Bo")
    moved = described("Ann Bo", date=group.today())

    assert warned(correct_play, play, moved, version=None) == [winner("Ann", "nobody")]
    correct_play(play, moved, version=None, by=OPERATOR)
    assert board(group, "league", D("2026-02-01")) == []
    assert archive()[-1] == (*WINTER, 2, [])


def test_a_back_dated_play_warns_and_names_a_player_it_would_add(group):
    played(group, "2026-02-01", "Ann Bo")
    late = described("Cy Di", date=D("2026-03-31"))

    assert warned(record_play, group, late) == [winner("Ann", "Ann and Cy")]
    assert not Player.objects.filter(name="Cy").exists()


def test_a_merge_warns(group):
    played(group, "2026-02-01", "Ann Cy Di", "Bo Cy", "Bob Di")
    bo, bob = Player.objects.filter(name__startswith="Bo").order_by("name")

    assert warned(PlayerMerging().merge, bob, bo) == [winner("Ann", "Bo")]


def test_a_games_points_warn_and_its_complexity_does_not(group):
    played(group, "2026-02-01", "Ann Bo Cy", game="Hive")
    played(group, "2026-02-02", "Cy Di")
    azul, facts = Game.objects.get(name="Azul"), {"name": "Azul", "scoring": "places"}

    save_game(group, azul, **facts, complexity=5, points_per_player=Decimal(1), **UNCONFIRMED)
    assert warned(save_game, group, azul, **facts, complexity=5, points_per_player=Decimal(2)) == [
        winner("Ann and Cy", "Cy")
    ]


def test_a_long_list_of_warnings_is_cut_short(group):
    for year in range(2017, 2026):
        played(group, f"{year}-02-01", "Ann Bo")
    played(group, "2026-05-01", "Cy Bo")
    ann, cy = Player.objects.filter(name__in=["Ann", "Cy"]).order_by("name")

    assert warned(PlayerMerging().merge, ann, cy)[6:] == ["And 3 more titles would change hands."]


def test_a_change_to_an_open_season_costs_two_queries(group, django_assert_num_queries):
    played(group, "2026-02-01", "Ann Bo")
    with django_assert_num_queries(2):
        assert warnings(group, [group.today()]) == []


def test_the_first_play_in_an_ended_season_asks_before_it_crowns_a_winner(group):
    said = "^Jan–Mar 2025 has ended. This would put it in the archive, won by Bo.$"
    back_dated = described("Bo Ann", date=D("2025-02-01"))
    with pytest.raises(NeedsConfirming, match=said):
        record_play(group, back_dated, **UNCONFIRMED)
    [recent] = played(group, "2026-05-01", "Bo Ann")
    with pytest.raises(NeedsConfirming, match=said):
        correct_play(recent, back_dated, version=None, **UNCONFIRMED)
    record_play(group, described("Bo Ann", date=D("2025-02-01"), rated=False), **UNCONFIRMED)
    catch_up_all(group)
    assert archive() == []


def test_going_ahead_lapses_when_the_warning_no_longer_says_what_would_happen(group, as_admin):
    [first] = played(group, "2026-02-01", "Ann Bo")
    url = group.url("delete_result", "play", first.public_id)
    asked = as_admin.post(url)
    assert "from Ann to nobody" in text_of(asked)
    played(group, "2026-02-02", "Cy Di")

    again = as_admin.post(
        url, {"confirmed": "", "warnings_key": asked.context["form"].warnings_key}
    )
    assert "from Ann and Cy to Cy" in text_of(again)
    agreed = {"confirmed": "", "warnings_key": again.context["form"].warnings_key}
    assert as_admin.post(url, agreed).status_code == 302


def test_the_delete_page_asks_again_when_a_title_would_move(group, as_admin):
    [play] = played(group, "2026-02-01", "Ann Bo")
    url = group.url("delete_result", "play", play.public_id)

    assert winner("Ann", "nobody") in text_of(as_admin.post(url))
    assert as_admin.post(url, {"confirmed": ""}).status_code == 302


def test_a_season_left_with_no_plays_keeps_its_address_but_leaves_the_hall(group, as_member):
    played(group, "2026-02-01", "Ann Bo")
    [slip] = played(group, "2016-05-20", "Ann Bo")
    correct_play(slip, described("Ann Bo", date=D("2026-05-20")), version=None, by=OPERATOR)
    catch_up_all(group)

    hall = text_of(as_member.get(group.url("hall_of_fame")))
    assert ("Jan–Mar 2026" in hall, "Apr–Jun 2016" in hall) == (True, False)
    assert "2016" not in str(board(group, "winners"))
    assert "Jan–Mar 2026" in str(board(group, "winners"))
    assert "No winner" in text_of(as_member.get(group.url("season", "2016-05-20")))
