from groups.access.actors import OPERATOR
from groups.writes.results import delete_result
from tests.factories import UserFactory
from tests.groups.nights.factories import play
from tests.helpers import client_for, text_of


def test_the_admin_site_is_for_the_operator_alone(as_owner, client):
    assert as_owner.get("/admin/", follow=True).status_code == 403
    assert client.get("/admin/", follow=True).request["PATH_INFO"] == "/accounts/login/"


def test_the_operator_sees_accounts_groups_and_stuck_jobs_but_edits_no_results(group, member):
    delete_result(play(group), by=OPERATOR)
    operator = client_for(UserFactory(is_staff=True, is_superuser=True))
    assert member.user.email in text_of(operator.get("/admin/groups/user/"))
    assert "The Club" in text_of(operator.get("/admin/groups/group/"))
    assert "The Club nights" in text_of(operator.get("/admin/groups/progress/"))
    assert (
        operator.post(f"/admin/groups/group/{group.pk}/change/", {"name": "x"}).status_code == 403
    )
    assert operator.get("/admin/nights/play/").status_code == 404
