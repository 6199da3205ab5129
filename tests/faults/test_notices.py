"""A notice on PostgreSQL and Redis, with docker-compose.yml's worker and beat."""

from contextlib import ExitStack

import pytest
from django.utils import timezone
from django_scopes import scope

from groups.access.actors import OPERATOR
from groups.notices.models import Notice, PushKeys
from groups.notices.sending import PAUSES
from groups.writes.results import delete_result
from tests.factories import GroupFactory, MembershipFactory
from tests.faults.compose import Compose
from tests.faults.watching import is_fresh
from tests.groups.nights.factories import play
from tests.groups.nights.planning.factories import plan
from tests.groups.notices.helpers import phone_of, take_mail
from tests.processes import using_database
from tests.servers import wait_until
from tests.stand_ins import MailServer, WebService


@pytest.mark.serves
def test_a_notice_through_a_mail_server_that_accepts_refuses_and_hangs(
    postgres, redis, tmp_path, settings, django_db_blocker
):
    with ExitStack() as stack:
        mail, push = stack.enter_context(MailServer()), stack.enter_context(WebService())
        stack.enter_context(django_db_blocker.unblock())
        url = postgres.create("notices")
        stack.enter_context(using_database(url))
        settings.SENDS_MAIL, settings.NOTICE_HOSTS = True, [push.origin]
        compose = Compose(tmp_path, postgres, redis)
        compose.dot_env = {
            "DATABASE_URL": url,
            "EMAIL_URL": f"smtp://127.0.0.1:{mail.port}",
            "TABLETOPPER_NOTICE_HOSTS": push.origin,
        }
        with compose.up("migrate") as migration:
            assert migration.wait() == 0
        keys = PushKeys.objects.get()
        stack.enter_context(compose.up("worker"))
        stack.enter_context(compose.up("beat"))
        group = GroupFactory(activities=["nights"])
        stack.enter_context(scope(group=group))
        member = MembershipFactory(group=group)
        take_mail(member)

        def announce(title):
            plan(group, title=title)
            hurry()

        announce("Accepted")
        wait_until(lambda: not Notice.objects.exists(), "the first mail")

        mail.reply = "451 Not now"
        announce("Refused at first")
        wait_until(Notice.objects.filter(tries=1).exists, "the refusal")
        mail.reply = "250 OK"
        hurry()
        wait_until(lambda: not Notice.objects.exists(), "the second try")

        mail.is_hanging, asked, phone = True, mail.asked, phone_of(member, push)
        announce("Held up")
        wait_until(lambda: mail.asked > asked, "the mail server to hang")
        delete_result(play(group), by=OPERATOR)
        wait_until(lambda: is_fresh(group), "a replay")
        wait_until(lambda: push.requests, "the push")
        assert push.requests[0].headers["Authorization"].endswith(f"k={keys.public}")
        assert (len(phone.titles()), len(mail.messages)) == (1, 2)
        mail.is_hanging = False
        wait_until(lambda: hurry() or not Notice.objects.exists(), "the last mail")

    titles = [each["Subject"].split(": ")[1].split(",")[0] for each in mail.messages]
    assert titles == ["Accepted", "Refused at first", "Held up"]


def hurry():
    """In place of waiting out a pause. A notice that a worker has claimed is due much later."""
    now = timezone.now()
    Notice.objects.filter(due_at__lte=now + PAUSES[0]).update(due_at=now)
