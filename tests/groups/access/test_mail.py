"""Password resets, against a stand-in mail server on loopback."""

import socket

import pytest

from tests.factories import UserFactory
from tests.helpers import client_for, mail_threads, text_of, wait_for_mail

pytestmark = pytest.mark.django_db


@pytest.fixture
def server(settings):
    """It takes connections, and says nothing until a test speaks for it."""
    with socket.create_server(("127.0.0.1", 0)) as listening:
        listening.settimeout(30)
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = listening.getsockname()
        settings.EMAIL_TIMEOUT, settings.SENDS_MAIL = 60, True
        yield listening


def reply_to(email):
    client = client_for(None)
    page = client.post("/accounts/password/reset/", {"email": email}, follow=True)
    return page.redirect_chain, page.status_code, text_of(page), sorted(client.cookies)


def test_the_reply_neither_waits_for_the_mail_server_nor_shows_its_refusal(server, caplog):
    assert reply_to(UserFactory().email) == reply_to("nobody@example.com")
    assert len(mail_threads()) == 1  # still waiting for a greeting
    with server.accept()[0] as connection:
        connection.sendall(b"554 No service here\r\n")
        wait_for_mail()
    assert "task=mail failed: SMTPConnectError(554" in caplog.text


def test_the_reply_is_the_same_when_the_mail_server_is_down(server, settings, caplog):
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        settings.EMAIL_PORT = not_listening.getsockname()[1]
        assert reply_to(UserFactory().email) == reply_to("nobody@example.com")
        wait_for_mail()
    assert "task=mail failed: ConnectionRefusedError" in caplog.text
