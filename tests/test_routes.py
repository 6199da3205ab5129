"""Walks every route in tests/routes."""

import re
from itertools import product

import pytest
from django.apps import apps
from django.core.cache import cache
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.urls import URLResolver, get_resolver, resolve
from django_scopes import scope

from groups.access.actors import OPERATOR
from groups.activities import result_kinds
from groups.models import Flag, Group, Role
from groups.services.merges import PlayerMerging
from tests.factories import PlayerFactory
from tests.helpers import client_for
from tests.routes import Route, all_routes, grow_world, make_world, pages_of
from tests.routes.streams import OF_MODELS, topics_of

pytestmark = pytest.mark.django_db

# These bring their own access rules, and their own tests.
LIBRARIES = ("accounts/", "admin/", "api/v1/")


def route_names(patterns):
    for pattern in patterns:
        if not isinstance(pattern, URLResolver):
            yield pattern.name
        elif str(pattern.pattern) not in LIBRARIES:
            yield from route_names(pattern.url_patterns)


def status(client, method, url):
    cache.clear()
    with transaction.atomic():
        response = getattr(client, method)(url)
        transaction.set_rollback(True)
    if response.status_code == 302 and response.url.startswith("/accounts/login/"):
        return "sign in"
    return response.status_code if response.status_code in (403, 404, 405) else "allowed"


def test_every_route_has_an_entry():
    assert sorted(route_names(get_resolver().url_patterns)) == sorted(all_routes())


def expected(route, visitor, *, is_public):
    if isinstance(visitor, Role):
        return "allowed" if visitor >= (route.role or 0) else 403
    if is_public and route.role is None:
        return "allowed"
    return "sign in" if is_public and visitor == "anonymous" else 404


def test_every_model_with_a_stream_has_an_entry():
    assert {model for model in apps.get_models() if hasattr(model, "topic")} == {*OF_MODELS}


def test_every_route_and_stream_admits_only_those_it_should():
    world, other = make_world(), make_world()
    visitors = {role: client_for(member.user) for role, member in world.members.items()}
    visitors["anonymous"] = client_for(None)
    visitors["outsider"] = client_for(other.members[Role.OWNER].user)
    got, wanted = {}, {}

    def check(label, visitor, method, url, outcome):
        key = (name, label, str(visitor), method)
        got[key], wanted[key] = status(visitors[visitor], method, url), outcome

    for name, route in all_routes().items():
        if route.site_wide:
            continue
        url = world.group.url(name, *route.args(world))
        for is_public, who in ((True, ["anonymous", "outsider"]), (False, visitors)):
            Group.objects.filter(pk=world.group.pk).update(is_public=is_public)
            for visitor in who:
                outcome = expected(route, visitor, is_public=is_public)
                check(is_public, visitor, route.method, url, outcome)
                if outcome != "allowed" and route.role and route.method == "get":
                    check(is_public, visitor, "post", url, outcome)
        if route.owned:
            foreign = world.group.url(name, *route.args(other))
            check("another group's id", Role.OWNER, route.method, foreign, 404)

    for is_public in (True, False):
        Group.objects.filter(pk=world.group.pk).update(is_public=is_public)
        for (name, role), visitor in product(topics_of(world).items(), visitors):
            outcome = expected(Route(None), visitor, is_public=is_public)
            is_barred = role and outcome == "allowed" and not isinstance(visitor, Role)
            url = f"{world.group.url('stream')}?topic={name}"
            check(is_public, visitor, "get", url, 403 if is_barred else outcome)

    assert {key: value for key, value in got.items() if value != wanted[key]} == {}


def test_every_page_about_a_merged_player_leads_to_the_one_kept():
    world = make_world(is_public=True)
    with scope(group=world.group):
        kept = PlayerFactory(group=world.group)
        PlayerMerging().merge(world.player, kept, by=OPERATOR)
    old, new = world.player.public_id, kept.public_id
    urls = [u for n, u in pages_of(world).items() if old in u and all_routes()[n].role is None]

    led_to = {url: client_for(None).get(url).get("Location") for url in urls}

    assert led_to == {url: url.replace(old, new) for url in urls}
    assert len(urls) >= 10


def test_every_page_stands_while_its_results_are_gone_and_its_tables_are_not():
    """As between undoing an import and the recalculation that follows."""
    world = make_world()
    client, urls = client_for(world.members[Role.OWNER].user), pages_of(world).values()
    with scope(group=world.group):
        Flag.objects.all().delete()
        for model in result_kinds().values():
            model.objects.all().delete()

    statuses = {client.get(url).status_code for url in urls}

    assert max(statuses) == 404  # the results' own pages


def test_a_longer_history_adds_no_queries_to_any_page():
    world = make_world()
    client = client_for(world.members[Role.OWNER].user)

    def counts():
        found = {}
        for name, url in pages_of(world).items():
            cache.clear()
            with CaptureQueriesContext(connection) as queries:
                response = client.get(url, follow=True)
                response.getvalue()
            assert response.status_code < 300, name
            found[name] = len(queries)
        return found

    short = counts()
    grow_world(world)
    added = {name: n - short[name] for name, n in counts().items() if n > short[name]}
    assert added == {}


@pytest.mark.slow
@pytest.mark.parametrize("role", [None, *Role])
def test_no_page_offers_a_link_form_or_stream_that_its_reader_would_be_refused(world, role):
    client = client_for(world.members[role].user if role else None)
    offered, topics, opened = {}, set(), set()
    for name, url in pages_of(world).items():
        page = client.get(url)
        if page.status_code == 200:
            opened.add(url)
        if page.status_code == 200 and page["Content-Type"].startswith("text/html"):
            found = re.findall(r'(?:href|action|hx-get|hx-post)="(/g/[^"?#]*)', page.text)
            offered |= dict.fromkeys(found, name)
            topics |= {*" ".join(re.findall(r'data-topics="([^"]*)', page.text)).split()}

    def is_refused(url):
        route = all_routes()[resolve(url).url_name]
        return url not in opened and status(client, route.method, url) != "allowed"

    assert offered
    assert {url: name for url, name in offered.items() if is_refused(url)} == {}
    stream = world.group.url("stream")
    assert {status(client, "get", f"{stream}?topic={topic}") for topic in topics} == {"allowed"}
