import datetime as dt
import re
import subprocess
import sys
import threading
from zoneinfo import ZoneInfo

import pytest
from django.db import connection, transaction
from django.utils import timezone

from config.environment import origins
from config.server.runner import Runner
from groups.access.actors import OPERATOR
from groups.models import Group, User
from groups.notices import lanes, sending
from groups.notices.carriers import posting
from groups.notices.models import Device, Notice, Preferences
from groups.notices.queueing import PAUSE
from groups.notices.quiet_hours import QuietHours
from groups.services import members
from groups.services.accounts import delete_account
from tests.dailies.factories import utc
from tests.groups.nights.planning.factories import plan
from tests.groups.notices.helpers import phone_of, prefer, take_mail
from tests.helpers import text_of
from tests.processes import ROOT, environment
from tests.servers import wait_until
from tests.stand_ins import WebService

SECOND = dt.timedelta(seconds=1)
CHOICES = {"ways": "push", "remind_at": "18:00", "time_zone": "Europe/London"}


@pytest.mark.parametrize(
    ("changes", "is_warned"),
    [
        ({}, False),
        ({"remind_at": "19:00"}, True),
        ({"remind_at": "19:00", "push": "puzzles"}, False),
    ],
)
def test_a_time_for_a_reminder_that_is_not_ticked_gets_a_warning(as_member, changes, is_warned):
    said = text_of(as_member.post("/notices/", CHOICES | changes, follow=True))
    assert "Your choices have been saved" in said
    assert ("The puzzle reminder is not ticked" in said) == is_warned


def test_kinds_that_none_of_your_groups_can_send_are_folded_away(group, member, as_member):
    fold = "For what your groups do not play"
    assert fold not in text_of(as_member.get("/notices/"))
    group.activities = ["dailies"]
    group.save(update_fields=["activities"])
    shown, folded = as_member.get("/notices/").text.split(fold)
    assert re.findall(r'name="push" value="([\w-]+)"', shown) == ["puzzles", "flag"]
    assert re.search(r'name="push" value="move"[^>]* checked', folded)

    member.delete()
    assert fold not in (page := text_of(as_member.get("/notices/")))
    assert "A challenge to you" in page


def test_a_change_that_is_rolled_back_queues_nothing(group, mo):
    with transaction.atomic():
        plan(group)
        assert Notice.objects.count() == 1
        transaction.set_rollback(True)
    assert not Notice.objects.exists()


def test_failures_are_tried_again_after_ever_longer_pauses_and_then_dropped(
    group, mo, service, clock
):
    service.status = 503
    plan(group)
    clock.send()
    for tries, pause in enumerate(sending.PAUSES, 1):
        clock.send(after=pause - 10 * SECOND)
        assert service.connections == tries
        clock.send(after=10 * SECOND)
    assert (service.connections, Notice.objects.count(), Device.objects.count()) == (6, 0, 1)


def test_a_service_that_asks_for_a_longer_pause_gets_it(group, mo, service, clock):
    service.status, service.headers = 429, {"Retry-After": "300"}
    plan(group)
    clock.send()
    assert Notice.objects.get().due_at == timezone.now() + 300 * SECOND


def test_a_service_that_hangs_is_given_up_on_until_later(group, mo, service, clock, monkeypatch):
    monkeypatch.setattr(posting, "TIMEOUT_SECONDS", 0.05)
    service.answering.clear()
    plan(group)
    clock.send()
    assert Notice.objects.get().tries == 1


@pytest.mark.parametrize(
    "meanwhile",
    [
        lambda member: members.remove(member, by=OPERATOR),
        lambda member: delete_account(member.user, anonymous=False),
        lambda member: User.objects.update(is_active=False),
        lambda member: Group.objects.update(closed_at=timezone.now()),
        lambda member: Group.objects.update(activities=["backgammon"]),
        lambda member: prefer(member, kinds={"push": {"planned": False}}),
        lambda member: Notice.objects.update(expires_at=timezone.now()),
    ],
)
def test_a_notice_is_dropped_if_its_reader_should_no_longer_get_it(
    group, member, mo, clock, meanwhile
):
    plan(group)
    assert Notice.objects.exists()
    meanwhile(member)
    clock.send()
    assert (mo.titles(), Notice.objects.count()) == ([], 0)


def join_the_senders():
    for thread in threading.enumerate():
        if thread.name == "notices":
            thread.join()


@pytest.mark.django_db(transaction=True)
def test_a_hanging_service_holds_up_neither_the_runner_nor_another_service(
    group, admin, mo, service, settings, time_machine
):
    with WebService() as other:
        settings.NOTICE_HOSTS = [service.origin, other.origin]
        ada = phone_of(admin, other)
        service.answering.clear()
        plan(group)
        time_machine.shift(PAUSE)
        Runner().take_turn()
        wait_until(lambda: service.requests and Notice.objects.count() == 1, "both services")
        assert len(ada.titles()) == 1
        assert Notice.objects.get().tries == 0  # it is still hanging
        service.answering.set()
        join_the_senders()
    assert (len(mo.titles()), Notice.objects.count()) == (1, 0)


@pytest.mark.django_db(transaction=True)
def test_workers_side_by_side_send_each_notice_once(group, mo, service, time_machine):
    nights = [plan(group).get_absolute_url() for _ in range(12)]
    time_machine.shift(PAUSE)

    def work():
        lanes.clear_lane(service.origin)
        connection.close()

    for _ in range(4):
        threading.Thread(target=work, name="notices").start()
    join_the_senders()
    assert sorted(each["path"] for each in mo.take()) == sorted(nights)


def test_a_notice_whose_sender_died_is_sent_by_another(group, mo, clock, monkeypatch):
    plan(group)
    with monkeypatch.context() as patch:
        patch.setattr(lanes, "attend_to", lambda *args: None)
        clock.send()
    clock.send()
    assert mo.titles() == []
    clock.send(after=lanes.CLAIMED_FOR)
    assert len(mo.titles()) == 1


def test_quiet_hours_hold_a_notice_by_its_reader_s_own_clock(group, mo, ada, clock):
    night = {"quiet_from": "22:00", "quiet_until": "08:00", "time_zone": "Australia/Sydney"}
    mo.client.post("/notices/", {**CHOICES, "push": "planned", **night})
    plan(group)  # at 23:00 there
    clock.send()
    assert (len(mo.titles()), len(ada.titles())) == (0, 1)
    clock.reach(utc("2026-03-02 20:59"))
    assert mo.titles() == []
    clock.reach(utc("2026-03-02 21:00"))
    assert len(mo.titles()) == 1


@pytest.mark.parametrize(
    ("hours", "moment", "ends"),
    [
        ("22:00 08:00", "2026-03-02 21:59", None),
        ("22:00 08:00", "2026-03-02 22:00", "2026-03-03 08:00"),
        ("22:00 08:00", "2026-03-03 07:59", "2026-03-03 08:00"),
        ("22:00 08:00", "2026-03-03 08:00", None),
        ("09:00 17:00", "2026-03-02 12:00", "2026-03-02 17:00"),
        ("22:00 08:00", "2026-03-28 23:00", "2026-03-29 07:00"),  # the clocks go forward
        ("22:00 01:30", "2026-10-25 01:10", "2026-10-25 01:30"),  # in the hour that repeats
    ],
)
def test_when_quiet_hours_end(hours, moment, ends):
    quiet = QuietHours(*map(dt.time.fromisoformat, hours.split()), ZoneInfo("Europe/London"))
    found = quiet.around(utc(moment))
    assert (found and found[1]) == (ends and utc(ends))


def test_each_way_has_its_own_ticks_and_one_not_shown_keeps_them(
    group, member, mo, mail_server, clock
):
    mo.client.post("/notices/", {**CHOICES, "push": "move"})
    take_mail(member)
    plan(group)
    clock.send()
    assert (mo.titles(), len(mail_server.messages)) == ([], 1)
    mo.client.post("/notices/", {**CHOICES, "ways": ["push", "mail"], "push": "planned"})
    plan(group)
    clock.send()
    assert (len(mo.titles()), len(mail_server.messages)) == (1, 1)


@pytest.mark.parametrize(
    ("sent", "message"),
    [
        ({"quiet_from": "22:00"}, "Give both times"),
        ({"quiet_from": "22:00", "quiet_until": "22:00"}, "two different times"),
        ({"quiet_from": "17:00", "quiet_until": "19:00", "push": "puzzles"}, "in your quiet hours"),
        ({"time_zone": "Mars"}, "Mars is not one"),
        ({"push": "gossip"}, "gossip is not one"),
        ({"ways": ""}, "Part of this form is missing"),
    ],
)
def test_choices_that_make_no_sense_are_explained(as_member, sent, message):
    assert message in text_of(as_member.post("/notices/", CHOICES | sent))
    assert not Preferences.objects.exists()


def test_a_person_starts_on_their_group_s_clock(member, service):
    Group.objects.update(time_zone="Asia/Tokyo")
    phone_of(member, service)
    assert Preferences.objects.get().time_zone == "Asia/Tokyo"


def test_the_operator_lists_hosts_and_not_paths():
    listed = [" Chat.example.org/", "http://127.0.0.1:8065", ""]
    assert origins("HOSTS", listed) == ["https://chat.example.org", "http://127.0.0.1:8065"]
    with pytest.raises(Exception, match="HOSTS must list hosts"):
        origins("HOSTS", ["https://chat.example.org/hooks"])


def test_only_sending_a_push_loads_its_libraries():
    code = (
        "import sys, config.asgi, config.urls, config.server.runner;"
        "print({'cryptography', 'http_ece', 'py_vapid'} & sys.modules.keys())"
    )
    options = {"cwd": ROOT, "env": environment(), "text": True}
    assert subprocess.check_output([sys.executable, "-c", code], **options) == "set()\n"
