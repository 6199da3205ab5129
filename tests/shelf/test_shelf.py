import datetime as dt

import pytest

from groups.access.actors import Actor
from groups.models import Change, Group
from groups.nights.models import Copy, Expansion, ExpansionUsed, Game, Play
from shelf import services
from shelf.boxes import box_of
from tests.groups.nights.factories import play
from tests.helpers import text_of
from tests.shelf.factories import player, shelve


@pytest.fixture
def azul(group):
    return shelve(group, "Azul", (2, 4), 40, "Ann", ["Crystal Mosaic"])


def form_of(client, game):
    """What the box's form would post if nothing were touched."""
    form = client.get(game.group.url("edit_box", game.public_id)).context["form"]
    return {field.name: field.value() or "" for field in form}


def save(client, game, form, **changes):
    return client.post(game.group.url("edit_box", game.public_id), form | changes)


def owners(game):
    return [owner.name for owner in box_of(game).owners]


def test_a_member_adds_a_game_that_was_never_played_and_a_second_tap_adds_nothing(
    group, member, as_member
):
    data = {"game": "Heat", "most_players": 6, "minutes": 60, "owners": member.player.public_id}
    for _ in range(2):
        page = as_member.post(group.url("shelve_game"), data, follow=True)
    assert "1–6 players · 1 hour" in text_of(page)
    assert owners(Game.objects.get()) == ["Mo"]
    assert Change.objects.filter(kind="shelf").count() == 1


def test_adding_a_known_game_overwrites_nothing(group, azul):
    assert shelve(group, "AZUL", (1, 9), 5, "Bo") == azul
    azul.refresh_from_db()
    assert (azul.most_players, azul.minutes, owners(azul)) == (4, 40, ["Ann", "Bo"])


def test_i_own_this_is_one_tap_and_safe_to_repeat(group, azul, as_member, as_admin):
    url = group.url("own_game", azul.public_id)
    for _ in range(2):
        page = as_member.post(url, {"owned": "yes"}, headers={"HX-Request": "true"})
    assert "Owned by Ann and Mo." in text_of(page)
    assert "changed Azul on the shelf" in text_of(as_admin.get(group.url("log")))
    as_member.post(url, {"owned": "no"})
    assert owners(azul) == ["Ann"]


def test_a_member_with_no_player_is_told_what_to_do(group, azul, member, as_member):
    member.player = None
    member.save()
    page = as_member.post(group.url("own_game", azul.public_id), {"owned": "yes"}, follow=True)
    assert "Claim your player first." in text_of(page)
    assert Copy.objects.count() == 1


def test_an_edit_keeps_what_others_did_while_it_was_open(group, azul, admin, as_member):
    form = form_of(as_member, azul)
    services.set_owned(azul, owned=True, by=Actor.of(admin))
    shelve(group, "Azul", expansions=["Joker Tiles"])
    save(as_member, azul, form, owners=["group"], minutes=35, expansions="Objectives\nobjectives")
    azul.refresh_from_db()
    assert (owners(azul), box_of(azul).is_the_groups, azul.minutes) == (["Ada"], True, 35)
    assert sorted(map(str, azul.expansions.all())) == [
        "Crystal Mosaic",
        "Joker Tiles",
        "Objectives",
    ]


def test_clashing_figures_are_a_conflict_that_keeps_every_tick(group, azul, as_member, as_admin):
    form = form_of(as_member, azul)
    assert [save(as_admin, azul, form, minutes=50).status_code for _ in range(2)] == [302, 302]
    ticks = ["group", *form["owners"]]
    clash = save(as_member, azul, form, minutes=20, owners=ticks)
    assert (clash.status_code, "Minutes: 50." in text_of(clash)) == (409, True)
    kept = {field.name: field.value() for field in clash.context["form"]}
    assert kept["owners"] == ticks
    assert save(as_member, azul, kept).status_code == 302
    assert Game.objects.get().minutes == 20


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"least_players": 5}, "cannot be below the fewest, which is 5"),
        ({"minutes": 0}, "can last from 1 to 10,080 minutes"),
        ({"expansions": "x" * 5000}, "characters"),
    ],
)
def test_bad_figures_are_refused(azul, as_member, changes, message):
    assert message in text_of(save(as_member, azul, form_of(as_member, azul), **changes))
    assert (Game.objects.get().least_players, Expansion.objects.count()) == (2, 1)


def test_an_expansion_in_a_play_can_be_renamed_but_not_removed(group, azul, as_member):
    expansion = Expansion.objects.get()
    use = ExpansionUsed.objects.create(group=group, play=play(group), expansion=expansion)
    field, form = f"expansion_{expansion.public_id}", form_of(as_member, azul)
    assert "was used in 1 play, so it stays" in text_of(save(as_member, azul, form, **{field: ""}))
    save(as_member, azul, form, **{field: "Mosaic"})
    assert Play.objects.get().expansion_names() == ["Mosaic"]
    use.delete()
    save(as_member, azul, form, **{field: ""})
    assert not Expansion.objects.exists()


def test_the_shelf_is_searched_and_filtered(group, azul, as_member):
    shelve(group, "Café", (3, 5), 60, "group")
    shelve(group, "Epic", (3, 6), 240, "Ann")
    shelve(group, "Mystery")
    shelve(group, "Skull", (3, 6), 30)
    play(group, game="Skull")
    play(group, game="Azul", date=group.today() - dt.timedelta(200))

    def found(**query):
        page = as_member.get(group.url("games"), query).context
        return [" ".join(box.game.name for box in page[part]) for part in ("page", "unsure")]

    assert found(players=5, minutes=60, played="never") == ["Café", "Mystery"]
    assert found(players=2) == ["Azul", "Mystery"]
    assert found(played="while") == ["Azul Café Epic Mystery", ""]
    assert found(q="CAFE") == found(owner="group") == ["Café", ""]
    assert found(owner=player(group, "Ann").public_id) == ["Azul Epic", ""]
    assert found(order="shortest") == ["Skull Azul Café Epic Mystery", ""]
    assert found(order="latest")[0].startswith("Skull Azul")
    assert found(players="many", order="?") == found() == ["Azul Skull Café Epic Mystery", ""]


def test_the_public_is_not_told_who_owns_what(group, azul, client):
    Group.objects.update(is_public=True)
    shelve(group, "Skull")
    query = {"owner": player(group, "Ann").public_id}
    assert "Skull" in client.get(group.url("games"), query).text
    assert all(
        "Ann" not in text_of(client.get(url))
        for url in (group.url("games"), azul.get_absolute_url())
    )
