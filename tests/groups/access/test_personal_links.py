import datetime as dt
import logging
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.urls import reverse
from django.utils import timezone
from django_scopes import scope

from config.logs import DiscreetFormatter
from groups.access.actors import OPERATOR, Actor
from groups.errors import Refused
from groups.models import Change, Membership, PersonalLink, Role, User
from groups.nights.planning.models import Feed
from groups.services import members, personal_links
from groups.services.deleting import delete_named
from groups.services.groups import set_closed, start_group
from groups.services.merges import PlayerMerging
from groups.services.renaming import edit_player
from tests.factories import PASSWORD, GroupFactory, MembershipFactory, PlayerFactory, UserFactory
from tests.groups.access.browsers import Browser
from tests.groups.services.test_group_export import exported
from tests.helpers import client_for, text_of
from tests.routes.getting_in import link_for

NEW = {"email": "gran@example.com", "password": "a long enough one"}


@pytest.fixture
def gran(group):
    return PlayerFactory(group=group, name="Gran")


@pytest.fixture
def ada(admin):
    return Browser(admin.user)


@pytest.fixture
def link(ada, gran):
    return made_by(ada, gran)


@pytest.fixture
def phone(link):
    browser = Browser()
    browser.submit(link)
    return browser


def page_of(player):
    return player.group.url("personal_link", player.public_id)


def link_on(page):
    found = re.search(r"/hello/[\w-]+/", page.text)
    return found and found[0]


def made_by(admin, player):
    return link_on(admin.submit(page_of(player)))


def revoke(admin, player):
    admin.submit(page_of(player), player.group.url("revoke_personal_link", player.public_id))


def test_confirming_signs_one_phone_in_as_a_member(settings, group, gran, link):
    settings.SIGN_UP = "invitation"
    preview, phone, second = Browser(), Browser(), Browser()
    assert preview.head(link).status_code == preview.get(link).status_code == 200
    form = second.hidden_fields(link)

    assert "You are signed in as Gran" in text_of(phone.submit(link))

    assert Membership.objects.get(user=phone.user, role=Role.MEMBER).player == gran
    assert "has been used" in text_of(second.post(link, form))
    assert preview.user is second.user is None
    assert phone.get(link).url == group.url("home")


def test_a_phone_that_missed_the_answer_can_try_again_for_a_while(link, time_machine):
    phone = Browser()
    form = phone.hidden_fields(link)
    retry, too_late = phone.twin(), phone.twin()
    phone.post(link, form)

    assert phone.post(link, form).status_code == retry.post(link, form).status_code == 302
    assert retry.user == phone.user
    time_machine.move_to(timezone.now() + personal_links.TIME_TO_RETRY)
    assert too_late.post(link, form).status_code == 410


@pytest.mark.django_db(transaction=True)
def test_of_two_phones_at_once_one_gets_in():
    group = GroupFactory()
    link = reverse("use_personal_link", args=[link_for(PlayerFactory(group=group))])
    phones = [(phone, phone.hidden_fields(link)) for phone in (Browser(), Browser())]

    def confirm(phone, form):
        try:
            phone.post(link, form)
            return phone.user is not None
        finally:
            connection.close()

    with ThreadPoolExecutor() as pool:
        assert sorted(pool.map(confirm, *zip(*phones, strict=True))) == [False, True]
    with scope(group=group):
        assert User.objects.count() == Membership.objects.count() == 1


def test_another_site_cannot_confirm_it(link):
    assert Browser().post(link).status_code == 403
    assert PersonalLink.objects.get().used_at is None


def test_the_secret_is_kept_nowhere(group, gran, ada, link):
    page, secret = Browser().get(link), link.split("/")[2]
    assert (page["Referrer-Policy"], "no-store" in page["Cache-Control"]) == ("strict-origin", True)
    log = ada.get(group.url("log"))
    assert "made a personal link for Gran" in text_of(log)
    record = logging.makeLogRecord({"msg": f"Internal Server Error: {link}"})
    places = [log.text, ada.get(page_of(gran)).text, DiscreetFormatter().format(record)]
    places += map(str, [PersonalLink.objects.values().get(), exported(group)])
    assert not any(secret in place for place in places)
    assert PersonalLink.objects.get().digest not in str(exported(group))


def test_reloading_shows_the_same_link_and_never_revives_or_replaces_one(ada, gran):
    form, other_tab = ada.hidden_fields(page_of(gran)), ada.hidden_fields(page_of(gran))
    link = link_on(ada.post(page_of(gran), form))
    assert link_on(ada.post(page_of(gran), form)) == link
    phone = Browser()
    phone.submit(link)

    assert [ada.post(page_of(gran), each).status_code for each in (form, other_tab)] == [409, 409]
    assert phone.user
    revoke(ada, gran)
    assert link_on(ada.post(page_of(gran), form)) is None


def test_revoking_signs_the_phone_out_and_ends_its_calendar(group, ada, gran, phone):
    Feed.objects.create(group=group, membership=Membership.objects.get(player=gran))
    revoke(ada, gran)
    assert phone.user is None
    assert not Feed.objects.exists()
    assert Membership.objects.filter(player=gran).exists()


def test_a_new_link_moves_the_member_to_a_new_phone(ada, gran, link, phone):
    was = Membership.objects.get(player=gran)
    new_phone = Browser()
    new_phone.submit(made_by(ada, gran))

    now = Membership.objects.get(player=gran)
    assert (phone.user, new_phone.user, now.public_id) == (None, now.user, was.public_id)
    assert Change.objects.get(verb="joined by a link").user == now.user
    assert User.objects.filter(email=None).count() == 1
    assert phone.get(link).status_code == 410


ENDINGS = {
    "revoked": lambda p: personal_links.revoke(p, by=OPERATOR),
    "replaced": link_for,
    "claimed": lambda p: members.claim(MembershipFactory(group=p.group, player=None), player=p),
    "merged": lambda p: PlayerMerging().merge(p, PlayerFactory(group=p.group), by=OPERATOR),
    "retired": lambda p: edit_player(
        p, name="Gran", is_retired=True, was_called="Gran", by=OPERATOR
    ),
    "deleted": lambda p: delete_named(p, PlayerMerging(), by=OPERATOR),
    "closed": lambda p: set_closed(p.group, closed=True, by=OPERATOR),
    "a removal": lambda p: members.remove(MembershipFactory(group=p.group), by=OPERATOR),
    "lapsed": lambda p: PersonalLink.objects.update(made_at=timezone.now() - dt.timedelta(14)),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_what_ends_an_unused_link(gran, link, ending):
    phone = Browser()
    form = phone.hidden_fields(link)
    ENDINGS[ending](gran)
    assert "This link does not work" in text_of(phone.post(link, form))
    assert phone.user is None


def test_a_link_that_has_ended_keeps_its_date_when_a_later_one_ends(ada, gran, link, member):
    made_by(ada, gran)
    ended = PersonalLink.objects.order_by("pk").values_list("ended_at", flat=True)
    first, second = ended.all()
    assert second is None
    members.remove(member, by=OPERATOR)
    assert ended[0] == first < ended[1]


def test_the_link_follows_its_member_through_a_merge(group, ada, gran, phone):
    granny = PlayerFactory(group=group, name="Granny")
    PlayerMerging().merge(gran, granny, by=OPERATOR)
    assert "Granny Signed in on" in text_of(ada.get(group.url("personal_links")))
    revoke(ada, granny)
    assert phone.user is None


@pytest.mark.parametrize("is_leaving", [True, False])
def test_a_member_who_goes_loses_the_account_and_can_be_sent_a_new_link(
    ada, gran, phone, is_leaving
):
    own = Membership.objects.get(player=gran)
    members.remove(own, by=Actor.of(own) if is_leaving else OPERATOR)
    assert phone.user is None
    assert not User.objects.filter(email=None).exists()
    assert "signed in as Gran" in text_of(phone.submit(made_by(ada, gran)))


def test_adding_a_password_puts_the_account_out_of_the_admins_reach(ada, gran, link, phone):
    form = ada.hidden_fields(page_of(gran))
    phone.submit("/account/password/", **NEW)

    assert link_on(ada.post(page_of(gran), form)) is None
    personal_links.revoke(gran, by=OPERATOR)
    assert "has an account of their own" in text_of(ada.get(page_of(gran)))
    laptop = Browser()
    laptop.submit("/accounts/login/", login=NEW["email"], password=NEW["password"])
    assert phone.user == laptop.user == Membership.objects.get(player=gran).user


@pytest.mark.parametrize("reach", ["a password", "another group", "a role", "switched off"])
def test_no_link_signs_in_an_account_that_is_more_than_a_member_here(
    group, ada, gran, phone, reach
):
    link, own = made_by(ada, gran), Membership.objects.get(player=gran)
    match reach:
        case "a password":
            own.user.set_password(PASSWORD)
        case "another group":
            MembershipFactory(group=GroupFactory(), user=own.user)
        case "a role":
            own.role = Role.ADMIN
        case "switched off":
            own.user.is_active = False
    own.user.save()
    own.save()
    assert Browser().get(link).status_code == 410
    with pytest.raises(Refused):
        personal_links.make(gran, for_a_member=True, form_token="again", by=OPERATOR)


def test_a_role_or_another_group_must_wait_for_a_password(group, gran, phone):
    own, other = Membership.objects.get(player=gran), GroupFactory()
    invites = [members.make_invite(other, by=OPERATOR), members.make_owner_link(group)]
    for url in ["/start/", "/try/", *(invite.get_absolute_url() for invite in invites)]:
        assert phone.get(url).url == f"/account/password/?next={url}"
    for attempt in (
        lambda: members.change_role(own, Role.ADMIN, by=OPERATOR),
        lambda: members.join(invites[1], own.user, player=None),
        lambda: start_group(own.user, "x", activities=[], own_name="", players=[], form_token=""),
    ):
        with pytest.raises(Refused, match="e-mail address and a password"):
            attempt()

    page = phone.submit("/account/password/?next=/start/", **NEW)
    assert page.request["PATH_INFO"] == "/start/"
    members.change_role(own, Role.ADMIN, by=OPERATOR)


def test_adding_a_password_leads_to_no_other_site(phone):
    page = phone.submit("/account/password/?next=//example.com/", **NEW)
    assert page.redirect_chain == [("/account/", 302)]


def test_the_membership_moves_to_an_account_of_theirs_unless_that_is_a_member(gran, member, phone):
    page = phone.submit("/account/password/", email=member.user.email, password=PASSWORD)
    assert "already a member" in text_of(page)
    user = UserFactory()
    phone.submit("/account/password/", email=user.email, password=PASSWORD)
    assert phone.user == Membership.objects.get(player=gran).user == user


def test_a_removed_account_cannot_come_back_through_an_older_link(member, phone):
    members.remove(member, by=OPERATOR)
    page = phone.submit("/account/password/", email=member.user.email, password=PASSWORD)
    assert "was removed from this group" in text_of(page)


def test_somebody_who_is_signed_in_must_choose(admin, ada, gran, link):
    assert "already signed in to this group as Ada" in text_of(ada.submit(link))
    assert "already a member" in text_of(ada.submit(link, join=""))
    assert (ada.user, PersonalLink.objects.get().used_at) == (admin.user, None)
    ada.submit(link, switch="")
    assert ada.user == Membership.objects.get(player=gran).user != admin.user


def test_somebody_with_an_account_can_join_with_it(gran, link):
    user = UserFactory()
    Browser(user).submit(link, join="")
    assert Membership.objects.get(player=gran).user == user
    assert not User.objects.filter(email=None).exists()
    assert Browser().get(link).status_code == 410


def test_every_account_page_stands_for_one_with_no_password(group, ada, gran, phone):
    own = Membership.objects.get(player=gran)
    for url in ("email/", "password/change/", "password/set/"):
        assert (
            phone.get(f"/accounts/{url}", follow=True).request["PATH_INFO"] == "/account/password/"
        )
    for url in ("login/", "signup/", "reauthenticate/", "confirm-email/", "password/reset/"):
        assert phone.get(f"/accounts/{url}").status_code < 500
    members.undo_claim(own, by=OPERATOR)
    operator = client_for(User.objects.create_superuser("op@example.com"))
    pages = [phone.get(url) for url in ("/account/", "/account/delete/", group.url("leave"))]
    pages += [ada.get(group.url(*to)) for to in (["members"], ["member", own.public_id], ["log"])]
    pages += [operator.get(f"/admin/groups/user/{url}") for url in ("", f"{own.user_id}/change/")]
    assert [(page.status_code, "None" in text_of(page)) for page in pages] == [(200, False)] * 8

    operator.post(f"/admin/groups/user/{own.user_id}/change/", {"is_active": "on"})
    assert "has been deleted" in text_of(phone.submit("/account/delete/"))
    assert not User.objects.filter(email=None).exists()
