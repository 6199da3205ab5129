import datetime as dt
import json

import pytest
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode
from py_vapid import Vapid

from groups.models import Group, User
from groups.notices import hosts
from groups.notices.models import Device, Notice
from groups.notices.services.devices import MOST_DEVICES
from tests.factories import PASSWORD, MembershipFactory
from tests.groups.nights.planning.factories import plan
from tests.groups.notices.helpers import phone_of
from tests.helpers import client_for, text_of
from tests.stand_ins import Phone, WebService

PLANNED = "Planned: Game night, Monday 9 March at 19:30"


def test_a_push_is_encrypted_for_the_phone_and_signed_with_the_key_that_its_page_gave(
    group, mo, service, clock
):
    night = plan(group, place="The back room")
    assert service.connections == 0
    clock.send()

    headers = service.requests[0].headers
    token, key = (part[2:] for part in headers["Authorization"].split()[1].split(","))
    claims = json.loads(urlsafe_base64_decode(token.split(".")[1]))
    assert Vapid.verify(headers["Authorization"])
    assert f'data-key="{key}"' in mo.client.get("/notices/").text
    assert (claims["aud"], headers["Content-Encoding"]) == (service.origin, "aes128gcm")
    assert 0 < int(headers["TTL"]) <= 2 * 24 * 3600
    [shown] = mo.take()
    assert (shown["title"], shown["body"]) == (PLANNED, "The back room\nThe Club")
    assert shown["path"] == night.get_absolute_url()
    assert not Notice.objects.exists()


def test_a_notice_with_nothing_to_add_names_only_its_group(group, mo, clock):
    plan(group)
    clock.send()
    assert [each["body"] for each in mo.take()] == ["The Club"]


def test_the_longest_notice_fits_what_a_service_takes(group, mo, service, clock):
    Group.objects.update(name="🎲" * 80)
    plan(group, title="🎲" * 80, place="🎲" * 200, note="🎲" * 1000)
    clock.send()
    assert len(service.requests[0].body) <= 4096


@pytest.mark.parametrize("status", [404, 410])
def test_a_subscription_that_has_ended_is_forgotten(group, mo, service, clock, status):
    service.status = status
    plan(group)
    plan(group, time=dt.time(11))
    clock.send()
    assert (service.connections, Device.objects.count(), Notice.objects.count()) == (1, 0, 0)


def test_a_key_that_is_not_on_the_curve_ends_the_subscription(group, mo, service, clock):
    Device.objects.update(p256dh=urlsafe_base64_encode(b"\x04" + bytes(64)))
    plan(group)
    clock.send()
    assert (service.connections, Device.objects.count()) == (0, 0)


def test_a_redirect_is_not_followed_even_to_an_allowed_host(group, mo, service, clock):
    service.status, service.headers = 307, {"Location": f"{service.origin}/elsewhere"}
    plan(group)
    clock.send()
    assert (service.connections, Notice.objects.count()) == (1, 0)


def test_a_host_that_is_not_listed_is_refused_and_never_called(group, as_member, service, clock):
    with WebService() as other:
        response = as_member.post("/notices/push/on/", Phone(other).subscription, follow=True)
        plan(group)
        clock.send()
    assert "a push service that the site does not send to" in text_of(response)
    assert (other.connections, Device.objects.count()) == (0, 0)


def test_a_host_that_the_operator_takes_off_the_list_is_called_no_more(
    group, mo, service, clock, settings
):
    plan(group)
    settings.NOTICE_HOSTS = []
    clock.send()
    assert (service.connections, Device.objects.count()) == (0, 0)


@pytest.mark.parametrize(
    ("address", "is_allowed"),
    [
        ("https://fcm.googleapis.com/fcm/send/a:b-c", True),
        ("https://updates.push.services.mozilla.com/wpush/v2/abc", True),
        ("https://web.push.apple.com/abc", True),
        ("https://wns2-ln2p.notify.windows.com/w/?token=a%2b", True),
        ("http://fcm.googleapis.com/a", False),
        ("https://fcm.googleapis.com:8443/a", False),
        ("https://fcm.googleapis.com.example.invalid/a", False),
        ("https://fcm.googleapis.com@example.invalid/a", False),
        ("https://example.invalid\\.push.apple.com/a", False),
        ("https://example.invalid#.push.apple.com/a", False),
        ("https://example.invalid/.push.apple.com", False),
        ("https://notpush.apple.com/a", False),
        ("https://fcm.googleapis.com/a\r\nHost: example.invalid", False),
        ("https://fcm.googleapis.com/a\n", False),
        ("", False),
    ],
)
def test_which_addresses_are_push_services(address, is_allowed):
    assert bool(hosts.push_service(address)) == is_allowed


@pytest.mark.parametrize("field", ["endpoint", "p256dh", "auth"])
@pytest.mark.parametrize("value", ["", "x" * 3000])
def test_a_subscription_that_cannot_be_read(as_member, service, field, value):
    sent = Phone(service).subscription | {field: value}
    assert "could not be read" in text_of(as_member.post("/notices/push/on/", sent, follow=True))
    assert not Device.objects.exists()


def test_signing_out_stops_that_phone_alone_even_for_what_was_waiting(
    group, member, mo, service, clock
):
    tablet = phone_of(member, service)
    plan(group)
    mo.client.post("/accounts/logout/")
    clock.send()
    assert (mo.titles(), tablet.titles()) == ([], [PLANNED])
    assert Device.objects.count() == 1


def test_whoever_turns_a_shared_phone_on_next_gets_only_their_own(group, admin, mo, clock):
    plan(group)
    client_for(admin.user).post("/notices/push/on/", mo.subscription)
    clock.send()
    assert mo.titles() == []
    assert Device.objects.get().user == admin.user


def test_a_new_password_keeps_this_phone_and_stops_the_others(group, member, mo, service, clock):
    lost = phone_of(member, service)
    new = "a much longer horse"
    change = {"oldpassword": PASSWORD, "password1": new, "password2": new}
    assert mo.client.post("/accounts/password/change/", change).status_code == 302
    plan(group)
    clock.send()
    assert (mo.titles(), lost.titles()) == ([PLANNED], [])


def test_an_account_with_no_address_gets_pushes_and_keeps_them_when_it_adds_one(
    group, service, clock
):
    gran = phone_of(
        MembershipFactory(group=group, user=User.objects.create_passwordless()), service
    )
    plan(group)
    clock.send()
    gran.client.post("/account/password/", {"email": "gran@example.com", "password": PASSWORD})
    assert User.objects.get().email == "gran@example.com"
    plan(group)
    clock.send()
    assert gran.titles() == [PLANNED, PLANNED]


def test_turning_off_here_or_elsewhere(group, member, mo, service, clock):
    tablet = phone_of(member, service)
    assert "on for 1 other device" in text_of(mo.client.get("/notices/"))
    mo.client.post("/notices/push/off/", {"elsewhere": ""})
    plan(group)
    clock.send()
    assert (mo.titles(), tablet.titles()) == ([PLANNED], [])
    mo.client.post("/notices/push/off/")
    assert not Device.objects.exists()


def test_subscribing_again_replaces_and_an_account_keeps_only_its_newest_devices(
    member, mo, service, settings
):
    settings.RATE_LIMITS = {**settings.RATE_LIMITS, "notices": 99}
    mo.client.post("/notices/push/on/", Phone(service).subscription)
    assert Device.objects.count() == 1
    newest = {phone_of(member, service).subscription["endpoint"] for _ in range(MOST_DEVICES)}
    assert set(Device.objects.values_list("endpoint", flat=True)) == newest


def test_a_test_goes_to_this_phone_alone_whatever_the_hour(member, mo, service, clock):
    tablet = phone_of(member, service)
    times = {"quiet_from": "00:00", "quiet_until": "23:00", "remind_at": "23:30"}
    mo.client.post("/notices/", {"ways": "push", "time_zone": "UTC", **times})
    mo.client.post("/notices/push/test/", follow=True)
    clock.send()
    assert (mo.titles(), tablet.titles()) == (["A test"], [])


@pytest.mark.parametrize(
    "path", ["", "push/on/", "push/off/", "push/test/", "mail/on/", "mail/off/"]
)
def test_an_account_s_pages_need_a_sign_in(client, path):
    assert client.post(f"/notices/{path}").url.startswith("/accounts/login/")


def test_notices_are_offered_until_they_are_on(group, as_member, mo):
    assert "Be told when" in text_of(as_member.get(group.url("plans")))
    assert "Be told when" not in text_of(mo.client.get(group.url("plans")))
