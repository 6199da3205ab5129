import re
from urllib.parse import urlsplit

import pytest
from django.core.management import CommandError

from groups.models import User
from tests.factories import PASSWORD, UserFactory
from tests.helpers import client_for, command, text_of

pytestmark = pytest.mark.django_db


def sign_in(email, password):
    client = client_for(None)
    return client.post("/accounts/login/", {"login": email, "password": password})


def choose_password(client, link):
    form = client.get(urlsplit(link).path).url
    client.post(form, {"password1": "a new horse", "password2": "a new horse"})


def test_signing_up_needs_no_mail(client, mailoutbox):
    response = client.post("/accounts/signup/", {"email": "Ann@Example.com", "password1": PASSWORD})
    assert "You are in no group yet" in text_of(client.get(response.url))
    assert mailoutbox == []
    assert sign_in("ann@example.com", PASSWORD).status_code == 302


def test_guessing_passwords_is_rate_limited():
    user = UserFactory()
    for _ in range(5):
        sign_in(user.email, "wrong")
    assert "Too many failed login attempts" in text_of(sign_in(user.email, PASSWORD))


def test_a_password_is_reset_by_mail(client, mailoutbox):
    user = UserFactory()
    client.post("/accounts/password/reset/", {"email": user.email})
    choose_password(client, re.search(r"http://\S+/key/\S+", mailoutbox[0].body)[0])
    assert sign_in(user.email, "a new horse").status_code == 302


def test_with_no_mail_server_the_operator_makes_a_link_that_works_once(client):
    user = UserFactory()
    assert "sends no e-mail" in text_of(client.get("/accounts/password/reset/"))
    link = command("reset_password", user.email.upper()).strip()
    choose_password(client, link)
    assert User.objects.get().check_password("a new horse")
    assert "invalid" in text_of(client_for(None).get(urlsplit(link).path))
    with pytest.raises(CommandError, match="No account has the address"):
        command("reset_password", "nobody@example.com")
