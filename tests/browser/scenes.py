"""States of the product to look at. Each gives a reader, and one address for each kind of page."""

import html
import re
from collections import deque
from itertools import cycle, islice
from urllib.parse import urljoin, urlsplit

from django.urls import resolve, reverse
from django_scopes import scope

from backgammon.competitions.models import Competition
from groups.api.models import Token
from groups.models import Group, Player, Role
from groups.names import name_key
from groups.nights.models import Game, Seat
from groups.services.demo import add_demo
from seasons.models import Revision, SeasonName
from tests.factories import GroupFactory, MembershipFactory
from tests.helpers import client_for
from tests.routes import grow_world, make_world, pages_of

OUTSIDE = ["front", "account_login", "account_signup", "account_reset_password", "start_trial"]
SIGNED_IN = ["front", "start", "account", "change_email", "delete_account", "account_logout"]
SIGNED_IN += ["notices"]
WORDS = "Maximiliana Wolfeschlegelsteinhausen von Übermorgen und Żółć "


def _is_a_page(response):
    return response.getvalue().lstrip().startswith(b"<!doctype")


def _every_route(world):
    owner = world.members[Role.OWNER].user
    client = client_for(owner)
    pages = {name: reverse(name) for name in SIGNED_IN} | pages_of(world)
    return owner, {name: url for name, url in pages.items() if _is_a_page(client.get(url))}


def by_following_links(group, user):
    client, home = client_for(user), group.url("home")
    pages, seen, waiting = {}, set(), deque([home])
    while waiting:
        url = waiting.popleft()
        name = resolve(urlsplit(url).path).url_name
        if name in seen or url in seen:
            continue
        seen.add(url)
        response = client.get(url)
        assert response.status_code < 400, f"A link leads to {url}, a {response.status_code}"
        if response.status_code == 200:
            seen.add(name)
        if _is_a_page(response):
            pages[name] = url
            links = re.findall(r'<a [^>]*href="([^"#]+)', response.text)
            onward = (urljoin(url, html.unescape(link)) for link in links)
            waiting.extend(link for link in onward if link.startswith(home))
    return user, pages


def _longest(model, field, number):
    """In turn, a name of long words and one with nowhere to break."""
    limit = model._meta.get_field(field).max_length
    letters = "".join(islice(cycle("W" if number % 2 else WORDS), limit - 2))
    return f"{letters}{number:02}"


def every_route():
    return _every_route(make_world())


def longest_names():
    world = make_world()
    grow_world(world)
    group = world.group
    with scope(group=group):
        for model in (Player, Game):
            for number, row in enumerate(model.objects.order_by("pk")):
                row.name = _longest(model, "name", number)
                row.name_key = name_key(row.name)
                row.save()
        Seat.objects.exclude(team="").update(team=_longest(Seat, "team", 0))
        Seat.objects.filter(player=None).update(guest_name=_longest(Seat, "guest_name", 1))
        Competition.objects.update(name=_longest(Competition, "name", 1))
        Token.objects.update(name=_longest(Token, "name", 1))
        SeasonName.objects.bulk_create(
            SeasonName(group=group, start=start, name=_longest(SeasonName, "name", number))
            for number, start in enumerate(set(Revision.objects.values_list("start", flat=True)))
        )
    Group.objects.filter(pk=group.pk).update(name=_longest(Group, "name", 0))
    return _every_route(world)


def demo():
    group = add_demo()
    with scope(group=group):
        member = MembershipFactory(group=group, player=Player.objects.get(name="Priya"))
    return by_following_links(group, member.user)


def empty():
    group = GroupFactory(name="The Thursday Club")
    owner = MembershipFactory(group=group, role=Role.OWNER, player__name="Olive")
    return by_following_links(group, owner.user)


def signed_out():
    world = make_world(is_public=True)
    pages = {name: reverse(name) for name in OUTSIDE}
    pages |= {"missing": "/none/", "join": world.invite.get_absolute_url()}
    pages["personal_link"] = reverse("use_personal_link", args=[world.personal_link])
    return None, pages | {"home": world.group.url("home")}
