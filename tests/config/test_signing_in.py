import datetime as dt

import pytest

from groups.models import Group

HTMX = {"HX-Request": "true"}


def test_somebody_who_keeps_visiting_stays_signed_in(time_machine, group, as_member):
    time_machine.move_to(dt.datetime.now(dt.UTC))
    for days, status in ((80, 200), (80, 200), (80, 200), (91, 404)):
        time_machine.shift(dt.timedelta(days))
        assert as_member.get(group.url("home")).status_code == status


def test_a_sign_in_is_renewed_once_a_day(time_machine, group, as_member):
    time_machine.move_to(dt.datetime.now(dt.UTC).replace(hour=12))
    visits = [as_member.get(group.url("home")) for _ in range(2)]
    assert ["sessionid" in visit.cookies for visit in visits] == [True, False]


@pytest.mark.parametrize("is_public", [True, False])
def test_htmx_is_told_of_a_sign_out_and_not_sent_to_the_sign_in_page(group, client, is_public):
    Group.objects.update(is_public=is_public)
    for url in (group.url("record_play"), "/g/no-such-group/record/"):
        assert client.post(url, headers=HTMX).status_code == 401
