"""Sends every field of every form, and of the API, values that have stalled or broken servers."""

import json
import re
import unicodedata
from html.parser import HTMLParser

import pytest
from django.core.cache import cache
from django.db import transaction

from groups.access.actors import OPERATOR
from groups.models import Role
from groups.nights.models import Seat
from groups.services.members import make_invite
from tests.groups.api.calling import PLAY, POSTS, writer
from tests.helpers import client_for, text_of
from tests.routes import make_world, pages_of

MARKS = "a" + "\u0301\u0316" * 600
ZEROS = ["0e-999999", "0e999999", "1." + "0" * 20_000]
HOSTILE = [MARKS, "[" * 20_000, "0e-999999"]


@pytest.fixture(autouse=True)
def _no_long_text_is_normalised(monkeypatch):
    """Sorting a run of combining marks takes quadratic time."""
    normalize = unicodedata.normalize

    def checked(form, text):
        assert text.isascii() or len(text) < 1000
        return normalize(form, text)

    monkeypatch.setattr(unicodedata, "normalize", checked)


class Forms(HTMLParser):
    """A page's forms: each one's method, address, and what it would send with little typed."""

    def __init__(self, page):
        super().__init__()
        self.found = []
        self.feed(page)

    def handle_starttag(self, tag, attrs):
        given = dict(attrs)
        if tag == "form":
            self.found.append((given.get("method", "get"), given.get("action"), {}))
        elif tag in ("input", "textarea", "select") and "name" in given and self.found:
            is_unticked = given.get("type") in ("radio", "checkbox") and "checked" not in given
            if not is_unticked and given["name"] != "csrfmiddlewaretoken":
                least = "1" if "required" in given else ""
                self.found[-1][2][given["name"]] = given.get("value") or least
                self.last = given["name"]
        elif tag == "option" and "selected" in given and self.found:
            self.found[-1][2][self.last] = given.get("value", "")


def fields_on(client, urls):
    """Each form with one of its fields. A field that is repeated in rows is given once."""
    seen = set()
    for url in urls:
        page = client.get(url)
        if page.status_code == 200 and page["Content-Type"].startswith("text/html"):
            for method, action, values in Forms(page.text).found:
                for name in values:
                    if (key := (action or url, re.sub(r"\d+", "", name))) not in seen:
                        seen.add(key)
                        yield method, action or url, values, name


def outcome(send, *args):
    cache.clear()
    with transaction.atomic():
        status = send(*args).status_code
        transaction.set_rollback(True)
    return status


@pytest.mark.slow
def test_no_form_is_broken_by_any_field(db):
    world = make_world()
    outside = ["/accounts/login/", "/accounts/signup/", world.invite.get_absolute_url()]
    visits = {
        client_for(None): outside,
        client_for(world.members[Role.OWNER].user): ["/start/", *pages_of(world).values()],
    }
    tried, broken = set(), []
    for client, urls in visits.items():
        for method, url, values, name in list(fields_on(client, urls)):
            tried.add(name)
            client.raise_request_exception = False
            for value in HOSTILE:
                if outcome(getattr(client, method), url, {**values, name: value}) >= 500:
                    broken.append((url, name, value[:10]))
    assert broken == []
    assert tried >= {"new_name", "started_from", "seats-0-score", "complexity", "q"}


def with_each_value_replaced(body):
    """The JSON with each of its texts and numbers, in turn, given as @."""
    text = json.dumps(body)
    for found in re.finditer(r'"[^"]*"(?=[,}\]])|\b\d+(?=[,}\]])', text):
        yield f"{text[: found.start()]}@{text[found.end() :]}"


@pytest.mark.parametrize("path", POSTS)
def test_no_call_of_the_api_is_broken_by_any_value(group, path):
    api = writer(group)
    for body in with_each_value_replaced(POSTS[path]):
        for value in [*HOSTILE, *map(json.dumps, HOSTILE), "9" * 5000, "NaN"]:
            sent = body.replace("@", value).encode()
            assert outcome(api.send, "POST", path, sent) < 500, (body, value[:10])


@pytest.mark.parametrize(("written", "score"), [*zip(ZEROS, [0, 0, 1], strict=True)], ids=range(3))
def test_a_score_with_endless_zeros_is_saved_as_its_value(group, written, score):
    writer(group).post("plays", json.dumps(PLAY).replace("71", written).encode())
    assert Seat.objects.get(player__name="Ann").score == score


def test_a_stranger_with_an_endless_name_is_told_its_limit(group, client):
    link = make_invite(group, by=OPERATOR).get_absolute_url()
    page = client.post(link, {"new_name": "a" + "\u0301\u0316" * 200_000})
    assert "at most 60 characters" in text_of(page)
