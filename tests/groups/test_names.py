import pytest

from backgammon.models import Game as BackgammonGame
from groups.access.actors import OPERATOR
from groups.errors import Refused
from groups.models import Membership, Player
from groups.names import GAME_NAME_LENGTH, name_key, search_key, tidy
from groups.nights.models import Game
from groups.nights.queries import games
from groups.queries import current_players
from groups.services.members import make_invite
from groups.services.players import add_players
from tests.factories import PlayerFactory, UserFactory
from tests.groups.nights.factories import play
from tests.helpers import board, client_for, import_text, text_of


def names(model=Player):
    return sorted(model.objects.values_list("name", flat=True))


def seated(saved):
    return [seat.name for seat in saved.seat_list()]


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("Zoë", "zoe"),
        ("Zoe\u0308", "ZOE"),
        ("Nguyễn", "nguyen"),
        ("Łukasz Søren", "lukasz soren"),
        ("İpek Işık", "ipek isik"),
        ("Γιώργος", "ΓΙΩΡΓΟΣ"),
        ("Пётр", "петр"),
    ],
)
def test_accents_are_ignored_in_a_search_and_kept_in_the_stored_key(name, typed):
    assert search_key(name) == search_key(typed)
    assert name_key(name) != name_key(typed)


@pytest.mark.parametrize("pair", ["ガイ カイ", "はる ぱる", "राम रम", "ज़रा जरा", "น้ำ นำ", "민 미"])
def test_marks_that_make_other_letters_are_kept(pair):
    one, other = pair.split()
    assert search_key(one) != search_key(other)


def test_a_play_finds_its_players_and_game_without_their_accents(group):
    play(group, "Zoë Bo", game="Café")
    assert seated(play(group, "zoe Bo", game="cafe")) == ["Zoë", "Bo"]
    assert (names(), names(Game)) == (["Bo", "Zoë"], ["Café"])
    with pytest.raises(Refused, match="Zoë is in this play twice"):
        play(group, "zoe Zoë")


def test_joining_finds_a_player_without_their_accents(group):
    [zoe] = add_players(group, ["Zoë"], by=OPERATOR)
    link = make_invite(group, by=OPERATOR).get_absolute_url()
    client_for(UserFactory()).post(link, {"new_name": "zoe"})
    assert Membership.objects.get().player == zoe


def test_searches_ignore_accents(group, as_member):
    play(group, "Zoë Chloe", game="Café")
    import_text(group, "date,winner,loser\n2026-01-05,Zoë,Chloe\n")

    def found(route, text):
        return text_of(as_member.get(group.url(route), {"q": text}))

    for route in ("players", "backgammon"):
        assert "Zoë" in found(route, "zoe")
        assert "Chloe" not in found(route, "zoe")
        assert "Chloe" in found(route, "chloé")
    assert "Café" in found("games", "CAFE")


def test_two_spellings_added_together_are_two_people_each_found_exactly(group, as_admin):
    add_players(group, ["Rene"], by=OPERATOR)
    page = as_admin.post(group.url("add_players"), {"players": "René"}, follow=True)
    assert "We took René to be Rene. To have two players, add both" in text_of(page)
    as_admin.post(group.url("add_players"), {"players": "Rene\nRené"})
    assert seated(play(group, "rené rene")) == ["René", "Rene"]
    with pytest.raises(Refused, match="“Renè” could be Rene or René"):
        play(group, "Renè Ada")


def test_a_rename_to_a_look_alike_asks_first(group, as_admin):
    _, other = add_players(group, ["Rene", "Rene B"], by=OPERATOR)
    url, form = group.url("edit_player", other.public_id), {"name": "René", "was_called": "Rene B"}
    assert "René will be a different player from Rene" in text_of(as_admin.post(url, form))
    as_admin.post(url, {**form, "confirmed": ""})
    assert names() == ["Ada", "Rene", "René"]


def test_an_import_finds_a_look_alike_unless_the_file_has_both_spellings(group):
    add_players(group, ["Zoë", "René"], by=OPERATOR)
    rows = "".join(f"2026-01-05,Azul,{name},1\n" for name in ("zoe", "Rene", "René"))
    import_text(group, f"date,game,player,score\n{rows}")
    assert names() == ["Rene", "René", "Zoë"]
    import_text(group, "date,winner,loser\n2026-01-05,Zoe,Zoë\n")
    assert str(BackgammonGame.objects.get()) == "Zoe beat Zoë"


def test_an_endless_run_of_marks_is_cut_short_but_is_still_too_long_for_a_name():
    tidied = tidy("a" + "\u0301\u0316" * 200_000 + " b")
    assert GAME_NAME_LENGTH < len(tidied) < 300
    assert tidied.endswith(" b")


def test_a_long_text_keeps_all_of_its_accents():
    assert tidy("e\u0301" * 1000) == "é" * 1000


ALPHABETICAL = ["Al B", "Ala", "Émile", "Eve", "Łucja", "Mo", "Zoe", "Zoë", "zoe B"]


def test_names_sort_in_memory_as_people_expect(group):
    players = [PlayerFactory(group=group, name=name) for name in reversed(ALPHABETICAL)]
    assert [each.name for each in sorted(players, key=lambda each: each.sort_key)] == ALPHABETICAL


@pytest.mark.sqlite_only  # PostgreSQL's order is that of its locale
def test_lists_are_alphabetical_and_a_ranking_s_level_rows_are_as_they_were(group, as_member):
    for name in ("Zoë", "Łucja", "Émile"):
        play(group, f"{name} Guest", game=name)
    assert [each.name for each in current_players()] == ["Émile", "Łucja", "Mo", "Zoë"]
    assert [each.name for each in games()] == ["Émile", "Łucja", "Zoë"]
    page = text_of(as_member.get(group.url("players")))
    assert page.index("Émile") < page.index("Łucja") < page.index("Zoë")
    assert [row["player"] for row in board(group, "league")] == ["Zoë", "Émile", "Łucja"]


@pytest.mark.sqlite_only
def test_a_member_with_no_player_is_still_listed(group, member, as_admin):
    Membership.objects.filter(pk=member.pk).update(player=None)
    assert member.user.email in text_of(as_admin.get(group.url("members")))
