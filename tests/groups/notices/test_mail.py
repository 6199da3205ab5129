import datetime as dt
import re

import pytest
from django.test import Client

from groups.access.actors import OPERATOR
from groups.models import Group, User
from groups.notices.models import Notice
from groups.services.accounts import change_email
from tests.groups.nights.planning.factories import plan
from tests.groups.notices.helpers import take_mail
from tests.helpers import text_of, wait_for_mail


def ask(client, mail_server):
    """The link that confirms the address."""
    client.post("/notices/mail/on/")
    wait_for_mail()
    return re.search(r"/notices/confirm/\S+", mail_server.messages.pop().get_content())[0]


def test_nothing_is_sent_until_the_address_has_answered_its_link(
    group, member, as_member, client, mail_server, clock
):
    link = ask(as_member, mail_server)
    assert "Yes, send me notices" in text_of(client.get(link))  # as a scanner would
    plan(group)
    clock.send()
    assert mail_server.messages == []

    assert "E-mails are on" in text_of(client.post(link, follow=True))
    night = plan(group, title="Tom & <Jo>")
    clock.send()
    [mail] = mail_server.messages
    assert mail["To"] == member.user.email
    assert mail["Subject"] == "[The Club] Planned: Tom & <Jo>, Monday 9 March at 19:30"
    assert "Tom & <Jo>" in mail.get_content()
    assert f"http://127.0.0.1:8000{night.get_absolute_url()}" in mail.get_content()


def test_a_link_confirms_only_the_address_that_it_went_to(
    group, member, as_member, client, mail_server, clock
):
    own = ask(as_member, mail_server)
    change_email(member.user, "stranger@example.com")
    assert client.post(own).status_code == 404
    ask(as_member, mail_server)
    assert client.post(own).status_code == 404
    plan(group)
    clock.send()
    assert mail_server.messages == []


def test_a_new_address_gets_nothing_not_even_what_was_waiting(group, member, mail_server, clock):
    take_mail(member)
    plan(group)
    change_email(member.user, "stranger@example.com")
    clock.send()
    assert mail_server.asked == 0


def test_an_address_gets_three_links_a_day(as_member, mail_server):
    pages = [text_of(as_member.post("/notices/mail/on/", follow=True)) for _ in range(4)]
    wait_for_mail()
    assert len(mail_server.messages) == 3
    assert "three links today" in pages[-1]


def test_an_account_with_no_address_or_a_site_with_no_mail(member, as_member, settings):
    assert "By e-mail" not in text_of(as_member.get("/notices/"))
    assert "does not send" in text_of(as_member.post("/notices/mail/on/", follow=True))
    settings.SENDS_MAIL = True
    User.objects.update(email=None)
    page = text_of(as_member.post("/notices/mail/on/", follow=True))
    assert "Add an e-mail address to your account first" in page


def test_one_post_stops_the_mail_and_a_scanner_s_get_does_not(
    group, member, as_member, mail_server, clock, settings
):
    settings.SITE_URL = "http://a-site-with-a-name-too-long-for-one-line-of-a-header.example.com"
    take_mail(member)
    plan(group)
    clock.send()
    mail, program = mail_server.messages.pop(), Client(enforce_csrf_checks=True)
    link = re.fullmatch(r"\s*<(\S+)>", dict(mail.raw_items())["List-Unsubscribe"])[1]
    assert mail["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    assert link in mail.get_content()
    path = link.removeprefix(settings.SITE_URL)

    assert "Stop the e-mails?" in text_of(program.get(path))
    plan(group)
    clock.send()
    assert len(mail_server.messages) == 1

    plan(group)
    assert program.post(path, {"List-Unsubscribe": "One-Click"}).status_code == 200
    clock.send()
    assert len(mail_server.messages) == 1
    assert program.post("/notices/stop/wrong/").status_code == 404
    assert "E-mails are on" in text_of(as_member.post("/notices/mail/on/", follow=True))


def test_a_name_cannot_add_a_header(group, member, mail_server, clock):
    Group.objects.update(name="Club\nBcc: x@example.com")
    take_mail(member)
    plan(group, by=OPERATOR)
    clock.send()
    assert (mail_server.asked, mail_server.messages[0]["Bcc"]) == (1, None)


@pytest.mark.parametrize(("reply", "sent_later"), [("451 Not now", 1), ("550 Nobody here", 0)])
def test_a_passing_refusal_is_tried_again_and_a_final_one_is_not(
    group, member, mail_server, clock, caplog, reply, sent_later
):
    take_mail(member)
    mail_server.reply = reply
    plan(group)
    clock.send()
    mail_server.reply = "250 OK"
    clock.send(after=dt.timedelta(minutes=1))
    assert (len(mail_server.messages), Notice.objects.count()) == (sent_later, 0)
    assert reply[:3] in caplog.text
    assert member.user.email not in caplog.text


def test_a_server_that_hangs_is_given_up_on_until_later(
    group, member, mail_server, clock, settings
):
    settings.EMAIL_TIMEOUT, mail_server.is_hanging = 0.05, True
    take_mail(member)
    plan(group)
    clock.send()
    assert Notice.objects.get().tries == 1
