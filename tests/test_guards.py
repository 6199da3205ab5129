"""Guards that must hold on every page, so they walk tests/routes."""

import csv
import io

import pytest
from django.apps import apps
from django.core.cache import cache
from django.db import models
from django.template.loader import render_to_string
from django.test import Client
from django_scopes import scope

from groups.models import Group, GroupRow, Role
from tests.factories import UserFactory
from tests.helpers import client_for, text_of
from tests.routes import all_routes, pages_of

pytestmark = pytest.mark.django_db

MARKUP = '=1+1"><b id=x>Tom</b>\nBcc: x'
TYPED_BY_PEOPLE = ("name", "guest_name", "team", "note", "answer")


def give_everything_an_awkward_name(group):
    Group.objects.filter(pk=group.pk).update(name=MARKUP)
    with scope(group=group):
        for model in apps.get_models():
            for field in model._meta.concrete_fields if issubclass(model, GroupRow) else ():
                if field.name in TYPED_BY_PEOPLE and isinstance(
                    field, models.CharField | models.TextField
                ):
                    for pk in model.objects.exclude(**{field.name: ""}).values_list(
                        "pk", flat=True
                    ):
                        model.objects.filter(pk=pk).update(**{field.name: f"{MARKUP}{pk}"})


def test_text_stays_text_in_every_page_card_header_and_download(world):
    give_everything_an_awkward_name(world.group)
    client, seen = client_for(world.members[Role.OWNER].user), set()
    for name, url in {**pages_of(world), "front": "/"}.items():
        response = client.get(url, follow=True)
        kind = response["Content-Type"].split(";")[0]
        assert response.status_code < 300, name
        assert not any("Bcc" in value for value in response.headers.values()), name
        if kind == "text/html":
            assert "<b id=x>" not in response.text, name
        if kind == "text/csv":
            cells = [cell for row in csv.reader(io.StringIO(response.text)) for cell in row]
            assert not any(cell.startswith("=") for cell in cells), name
        if b"Tom" in response.getvalue() or kind == "image/png":
            seen.add(kind)
    assert seen >= {"text/html", "text/csv", "image/png", "application/json"}


def test_the_public_sees_no_notes_or_addresses(world):
    client, routes = client_for(UserFactory()), all_routes()
    for name, url in pages_of(world).items():
        if routes[name].role is None:
            body = client.get(url, follow=True).getvalue()
            assert b"secret" not in body, name
            assert b"@example.com" not in body, name


def test_every_post_needs_the_csrf_token(world):
    client = Client(enforce_csrf_checks=True)
    client.force_login(world.members[Role.OWNER].user)
    urls = ["/start/", "/account/delete/", "/accounts/logout/", world.invite.get_absolute_url()]
    for name, route in all_routes().items():
        if not route.site_wide:
            urls.append(world.group.url(name, *route.args(world)))
    assert [url for url in urls if "gone stale" not in text_of(client.post(url))] == []


def test_every_page_has_the_strict_policy_and_stays_out_of_shared_caches(world):
    Group.objects.update(is_public=False)
    client = client_for(world.members[Role.OWNER].user)
    for name, url in pages_of(world).items():
        response = client.get(url)
        assert "default-src 'self'" in response["Content-Security-Policy"], name
        assert "unsafe" not in response["Content-Security-Policy"], name
        assert name == "medal" or "private" in response["Cache-Control"], name


def test_an_odd_query_string_breaks_no_page(world):
    client = client_for(world.members[Role.OWNER].user)
    names = ["page", "q", "a", "b", "into", "again", "activity", "date", "complexity", "by", "tier"]
    query = {**dict.fromkeys(names, "'\"%_\\"), "page": "9" * 30}
    for name, url in pages_of(world).items():
        cache.clear()
        assert client.get(url, query).status_code < 500, name
    assert client.get(world.group.url("players"), {"q": "\0"}).status_code == 400


@pytest.mark.parametrize(
    ("action", "method", "address"),
    [
        ("card", "get", lambda world: world.group.url("group_card")),
        ("import", "post", lambda world: world.group.url("import")),
        ("join", "post", lambda world: world.invite.get_absolute_url()),
    ],
)
def test_rate_limits(time_machine, settings, world, action, method, address):
    time_machine.move_to(world.group.created_at, tick=False)
    settings.RATE_LIMITS = {**settings.RATE_LIMITS, action: 2}
    send = getattr(client_for(world.members[Role.OWNER].user), method)
    *allowed, refused = (send(address(world)) for _ in range(3))
    assert all(response.status_code < 400 for response in allowed)
    assert (refused.status_code, refused["Retry-After"]) == (429, "60")
    assert "Wait a few minutes" in text_of(refused)


def test_signing_up_is_rate_limited(client):
    assert 429 in {client.post("/accounts/signup/").status_code for _ in range(21)}


def test_error_pages_help(group, client, as_member):
    assert "If you are a member, sign in" in text_of(client.get(group.url("home")))
    assert "Only the group's admins can do that" in text_of(as_member.get(group.url("settings")))
    assert "safe to go back" in render_to_string("500.html")
