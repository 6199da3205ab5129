import logging
import socket

import pytest

from tests.dailies.factories import utc
from tests.groups.notices.helpers import Clock, phone_of
from tests.stand_ins import MailServer, WebService


@pytest.fixture(autouse=True)
def clock(time_machine):
    """Noon on a Monday in March, when London keeps UTC."""
    time_machine.move_to(utc("2026-03-02 12:00"), tick=False)
    return Clock(time_machine)


@pytest.fixture(autouse=True)
def _nothing_leaves_and_nothing_breaks(monkeypatch, caplog):
    """Background work logs its exceptions, so a test would not otherwise see them."""
    look_up = socket.getaddrinfo

    def only_loopback(host, *args, **kwargs):
        assert host == "127.0.0.1"
        return look_up(host, *args, **kwargs)

    monkeypatch.setattr(socket, "getaddrinfo", only_loopback)
    yield
    errors = [each for each in caplog.get_records("call") if each.levelno >= logging.ERROR]
    assert errors == []


@pytest.fixture
def service(settings):
    with WebService() as server:
        settings.NOTICE_HOSTS = [*settings.NOTICE_HOSTS, server.origin]
        yield server


@pytest.fixture
def mail_server(settings):
    with MailServer() as server:
        settings.SENDS_MAIL = True
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
        yield server


@pytest.fixture
def mo(member, service):
    return phone_of(member, service)


@pytest.fixture
def ada(admin, service):
    return phone_of(admin, service)
