import re

import pytest

from groups.access.actors import Actor
from groups.models import Flag
from groups.services.flags import raise_flag
from tests.backgammon.factories import game, match
from tests.dailies.factories import solve
from tests.groups.nights.factories import form_data, play
from tests.helpers import text_of


def ticked(page):
    return re.findall(r'name="settles" value="(\w+)" checked', page.text)


def answers():
    return dict(Flag.objects.exclude(settled_at=None).values_list("note", "answer"))


def correct(client, saved, order, **fields):
    seats = [{"name": name, "place": place} for place, name in enumerate(order.split(), 1)]
    data = form_data(*seats, scoring="places", date=saved.date, version=saved.version, **fields)
    return client.post(saved.group.url("correct_play", saved.public_id), data)


def test_a_member_flags_a_play_and_an_admin_settles_it(group, as_member, as_admin):
    saved = play(group)
    url = group.url("flag_result", "play", saved.public_id)
    assert url in as_member.get(saved.get_absolute_url()).text
    assert "required" in text_of(as_member.post(url, {"note": " "}))
    for _ in range(2):
        page = as_member.post(url, {"note": "Bo won {that}"}, follow=True)
    assert "Mo says this is wrong: Bo won {that}" in text_of(page)
    assert "1 flag to settle" in text_of(as_admin.get(group.url("home")))
    assert f"Bo won {{that}} {saved} Flagged by Mo" in text_of(as_admin.get(group.url("flags")))
    correcting = as_admin.get(group.url("correct_play", saved.public_id))
    assert "Mo says this is wrong: Bo won {that}" in text_of(correcting)

    settle = group.url("settle_flag", Flag.objects.get().public_id)
    page = as_admin.post(settle, {"answer": "He did not."}, follow=True)
    assert "Nothing is in dispute" in text_of(page)
    history = text_of(as_member.get(saved.get_absolute_url()))
    assert "Ada settled the flag “Bo won {that}”. He did not." in history
    assert "says this is wrong" not in history


def test_a_correction_settles_the_flags_that_are_left_ticked(group, member, as_admin):
    saved, by = play(group), Actor.of(member)
    won, date = (raise_flag(saved, note, by=by).public_id for note in ("Bo won", "Wrong day"))
    assert ticked(as_admin.get(group.url("correct_play", saved.public_id))) == [won, date]

    raise_flag(saved, "Raised while the form was open", by=by)
    assert ticked(correct(as_admin, saved, "Bo Bo", settles=won)) == [won]
    assert answers() == {}

    elsewhere = raise_flag(play(group), "Another play", by=by).public_id
    assert correct(as_admin, saved, "Bo Ann", settles=[won, elsewhere]).status_code == 302
    assert answers() == {"Bo won": "It has been corrected."}


def test_a_correction_that_changes_nothing_does_not_claim_to(group, member, as_admin):
    saved = play(group)
    flag = raise_flag(saved, "Bo won", by=Actor.of(member))
    correct(as_admin, saved, "Ann Bo", settles=flag.public_id)
    assert answers() == {"Bo won": "It stands."}


def test_whoever_recorded_a_play_settles_nothing_by_fixing_it(group, member, admin, as_member):
    saved = play(group, by=Actor.of(member))
    flag = raise_flag(saved, "Bo won", by=Actor.of(admin))
    form = as_member.get(group.url("correct_play", saved.public_id))
    assert "Ada says this is wrong" in text_of(form)
    assert "settles" not in form.text
    assert correct(as_member, saved, "Bo Ann", settles=flag.public_id).status_code == 302
    assert answers() == {}


@pytest.mark.parametrize(
    ("make", "route"),
    [
        (game, "correct_backgammon_game"),
        (lambda group: match(group, 5, score=(5, 2)), "correct_backgammon_match"),
        (lambda group: solve(group, "Ann", 3), "correct_daily"),
    ],
)
def test_every_kind_has_the_tick_and_deleting_settles(group, member, as_admin, make, route):
    saved = make(group)
    flag = raise_flag(saved, "It never happened", by=Actor.of(member))
    delete = group.url("delete_result", saved.kind, saved.public_id)
    for url in (group.url(route, saved.public_id), delete):
        assert ticked(as_admin.get(url)) == [flag.public_id]
    as_admin.post(delete, {"version": saved.version, "settles": flag.public_id})
    assert answers() == {"It never happened": "It has been deleted."}
