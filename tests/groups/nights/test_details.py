"""A play's place, minutes, variant, expansions, roles and starter, from the form and the API."""

import pytest
from django.test import Client
from django_scopes import scope

from groups.models import Change
from groups.nights.models import Expansion, Play
from groups.services.group_export import export_group, import_group
from tests.factories import GroupFactory
from tests.groups.api.calling import pick, writer
from tests.groups.nights.factories import details_of, form_data
from tests.helpers import board, command, import_text, text_of

SEATS = [{"player": "Ann", "score": 30}, {"player": "Bo", "score": 21}]
PLAY = {
    "game": "Root",
    "location": "12 Elm Road",
    "minutes": 95,
    "variant": "Winter",
    "expansions": ["Underworld", "Riverfolk"],
    "seats": [SEATS[0] | {"role": "Cats"}, SEATS[1] | {"role": "Birds", "started": True}],
}
SAVED = (
    ("12 Elm Road", 95, "Winter", ["Riverfolk", "Underworld"]),
    [("Ann", "Cats", False), ("Bo", "Birds", True)],
)
BLANK = (("", None, "", []), [("Ann", "", False), ("Bo", "", False)])


def typed(group, **changes):
    rows = (
        {"name": "Ann", "score": 30, "role": "Cats"},
        {"name": "", "role": "Nobody's"},
        {"name": "Bo", "score": 21, "role": "Birds", "started": "on"},
    )
    details = {key: PLAY[key] for key in ("game", "location", "minutes", "variant")}
    details |= {"expansions": "Underworld\r\n\r\n riverfolk \r\nRiverfolk", "date": group.today()}
    return form_data(*rows, **details | changes)


@pytest.fixture
def bot(group):
    return writer(group)


@pytest.fixture
def saved(bot):
    return Play.objects.get(public_id=bot.post("plays", PLAY)["id"])


def correct(bot, saved, **body):
    saved.refresh_from_db()
    plain = {"game": "Root", "seats": SEATS, "date": str(saved.date), "version": saved.version}
    return bot.put(f"plays/{saved.public_id}", plain | body)


def test_the_form_saves_them_once_however_often_it_is_sent(group, as_member):
    for _ in range(2):
        assert as_member.post(group.url("record_play"), typed(group)).status_code == 302
    assert details_of(Play.objects.get()) == SAVED
    changed = as_member.post(group.url("record_play"), typed(group, expansions="Marauder"))
    assert changed.status_code == 409
    assert Expansion.objects.count() == 2


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        ({"minutes": "ages"}, "“ages” is not a length. Write minutes, such as 90, or 1h 30."),
        ({"minutes": "200h"}, "“200h” is over 10,080 minutes"),
        ({"expansions": "x" * 201}, "is longer than 200 characters."),
    ],
)
def test_a_bad_one_is_shown_unfolded_with_the_rest_kept(group, as_member, bad, message):
    page = as_member.post(group.url("record_play"), typed(group, **bad))
    assert message in text_of(page)
    assert 'id="details" open' in page.text
    assert 'value="Birds"' in page.text
    assert not Play.objects.exists()


def test_the_page_shows_them_and_the_public_never_sees_the_place(group, saved, as_member, client):
    group.is_public = True
    group.save()
    rest = "Length 95 minutes Variant Winter Expansions Riverfolk Underworld Went first Bo Roles"
    assert f"Where 12 Elm Road {rest}" in text_of(as_member.get(saved.get_absolute_url()))
    page = client.get(saved.get_absolute_url())
    assert f"{rest} Ann: Cats Bo: Birds" in text_of(page)
    answer = Client().get(f"/api/v1/groups/{group.slug}/plays")
    assert "Winter" in answer.text
    assert "Elm" not in page.text + answer.text


def test_correcting_only_these_is_logged_and_changes_no_score(group, saved, as_admin):
    before = board(group, "league", saved.date), board(group, "rating")
    url = group.url("correct_play", saved.public_id)
    as_admin.post(url, typed(group, version=1, date=saved.date))
    assert not Change.objects.filter(verb="corrected").exists()
    as_admin.post(url, typed(group, version=1, date=saved.date, minutes="", location="The Crown"))
    assert details_of(saved)[0][:2] == ("The Crown", None)
    assert (board(group, "league", saved.date), board(group, "rating")) == before
    log = text_of(as_admin.get(group.url("log")))
    for line in ("Place: The Crown", "Length: 95 minutes", "Bo, 21, as Birds, went first"):
        assert line in log


def test_the_same_table_again_is_in_the_same_place_only_that_night(group, saved, as_member):
    again = {"again": saved.public_id}
    tonight = as_member.get(group.url("record_play"), again).context["form"]
    assert (tonight["location"].value(), tonight["minutes"].value()) == ("12 Elm Road", None)
    earlier = as_member.get(group.url("record_play"), again | {"date": "2025-01-08"})
    assert not earlier.context["form"].has_details


def test_a_correction_that_leaves_them_out_keeps_them(bot, saved):
    answer = correct(bot, saved, seats=[SEATS[1] | {"score": 40}, SEATS[0]])
    assert pick([answer], "location", "minutes", "variant", "expansions") == [SAVED[0]]
    assert pick(answer["seats"], "player", "role", "started") == SAVED[1][::-1]


def test_null_takes_one_off(bot, saved):
    nulls = dict.fromkeys(("location", "minutes", "variant", "expansions"))
    correct(bot, saved, **nulls, seats=[seat | {"role": None, "started": None} for seat in SEATS])
    assert details_of(saved) == BLANK


def test_a_new_starter_or_game_replaces_what_went_with_the_old(bot, saved):
    correct(bot, saved, game="Oath", seats=[SEATS[0] | {"started": True}, SEATS[1]])
    assert details_of(saved) == (
        ("12 Elm Road", 95, "Winter", []),
        [("Ann", "Cats", True), ("Bo", "Birds", False)],
    )


def test_they_survive_the_csv_and_the_group_export(group, bot, saved):
    awkward = {"location": "=1+1", "variant": "-", "expansions": ["A | B", "None"]}
    seats = [{"player": None, "score": 1, "role": "None", "started": True}, SEATS[0]]
    bot.post("plays", {"game": "Root", "seats": seats, **awkward})
    expected = [details_of(each) for each in Play.objects.order_by("pk")]
    assert expected[1][0] == ("=1+1", None, "-", ["A / B", "None"])
    csv = command("export_results", group.slug, "plays")
    assert "_player,guest_name,note,location,minutes,variant,expansions,role,started," in csv
    assert ",12 Elm Road,95,Winter,Riverfolk | Underworld,Birds,yes," in csv
    moved = import_group("".join(export_group(group)).encode(), "moved")
    with scope(group=(fresh := GroupFactory())):
        import_text(fresh, csv)
    for other in (moved, fresh):
        with scope(group=other):
            assert [details_of(each) for each in Play.objects.order_by("pk")] == expected
