from groups.models import Flag
from tests.groups.nights.factories import play
from tests.helpers import text_of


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
