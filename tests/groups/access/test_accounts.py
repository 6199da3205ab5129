import datetime as dt
import re
from urllib.parse import urlsplit

import pytest
from django.contrib.sessions.models import Session
from django.core.management import CommandError
from django.utils import timezone

from groups.access.actors import OPERATOR, Actor
from groups.models import User
from groups.queries import current_players
from groups.schedule import run_jobs
from groups.services.renaming import edit_player
from tests.factories import PASSWORD, UserFactory
from tests.groups.nights.factories import play
from tests.helpers import board, client_for, command, text_of, wait_for_mail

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
    wait_for_mail()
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


def change_email(client, email, password=PASSWORD):
    return client.post("/accounts/email/", {"email": email, "password": password}, follow=True)


def test_a_new_address_replaces_the_old_at_once_with_no_mail(client, mailoutbox):
    client.post("/accounts/signup/", {"email": "ann@example.com", "password1": PASSWORD})
    assert "anne@example.com" in text_of(change_email(client, "Anne@Example.com"))
    assert (User.objects.get().email, mailoutbox) == ("anne@example.com", [])
    assert sign_in("anne@example.com", PASSWORD).status_code == 302
    assert sign_in("ann@example.com", PASSWORD).status_code == 200


def test_changing_an_address_needs_the_password_and_an_address_nobody_has():
    user, other = UserFactory(), UserFactory()
    client = client_for(user)
    assert "not your password" in text_of(change_email(client, "new@example.com", "wrong"))
    assert "Another account has" in text_of(change_email(client, other.email.upper()))
    assert User.objects.get(pk=user.pk).email == user.email


def delete_account(client, **form):
    return client.post("/account/delete/", {"password": PASSWORD, **form})


@pytest.mark.parametrize("anonymous", [True, False])
def test_an_account_is_deleted_and_its_results_stay(group, member, as_member, as_owner, anonymous):
    last_year = group.today() - dt.timedelta(400)
    play(group, "Mo Bo", date=last_year, by=Actor.of(member))
    edit_player(member.player, name="Maureen", is_retired=False, was_called="Mo", by=OPERATOR)
    assert "not your password" in text_of(delete_account(as_member, password="wrong"))
    delete_account(as_member, anonymous=anonymous)

    assert not User.objects.filter(pk=member.user_id).exists()
    assert [row["rating"] for row in board(group, "rating")] == (
        [984] if anonymous else [1016, 984]
    )
    assert (member.player in current_players()) != anonymous
    for url in (group.url("log"), group.url("season", last_year), group.url("download_group")):
        page = as_owner.get(url).text
        assert ("Former player" in page, bool(re.search(r"Maureen|\bMo\b", page))) == (
            anonymous,
            not anonymous,
        )


def test_an_only_owner_must_hand_over_or_close_the_group_first(group, as_owner, client):
    assert "only owner of The Club" in text_of(delete_account(as_owner))
    as_owner.post(group.url("close"))
    delete_account(as_owner)
    assert not User.objects.exists()
    link = urlsplit(command("owner_link", "club").strip()).path
    page = client.post(link, {"email": "heir@example.com", "password1": PASSWORD}, follow=True)
    assert "Reopen the group" in text_of(page)


@pytest.mark.parametrize(
    ("page", "field", "address", "message"),
    [
        ("login", "login", "bo@example.com", "do not match an account"),
        ("login", "login", "bo@example", "not a whole e-mail address"),
        ("signup", "email", "ann@example.com", "already has an account"),
        ("signup", "email", "bo@example", "not a whole e-mail address"),
        ("password/reset", "email", "bo@example", "not a whole e-mail address"),
    ],
)
def test_account_pages_spell_e_mail_one_way(client, settings, page, field, address, message):
    settings.SENDS_MAIL = True
    UserFactory(email="ann@example.com")
    data = {field: address, "password": PASSWORD, "password1": PASSWORD}
    words = text_of(client.post(f"/accounts/{page}/", data))
    assert message in words
    assert "email" not in words.lower()


def test_a_job_clears_sign_ins_once_they_have_expired(time_machine):
    client_for(UserFactory())
    time_machine.move_to(timezone.now() + dt.timedelta(days=89))
    recent = client_for(UserFactory())
    run_jobs(timezone.now())
    assert Session.objects.count() == 2
    run_jobs(timezone.now() + dt.timedelta(days=2))
    assert Session.objects.get().session_key == recent.session.session_key
