"""Puts a group's home together from its activities' parts, and finds what waits in other groups."""

import datetime as dt
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from django.core.cache import cache
from django.utils import timezone
from django_scopes import scope

from groups import queries
from groups.access.actors import Actor
from groups.activities import Activity, activities_of
from groups.home_parts import Figure, HomePart, Item, News, Reader
from groups.models import Group, Membership, User
from groups.streams import waiting
from groups.ui.wording import counted

NEWS_SHOWN, NEWS_FOLDED = 5, 7
# For this long, a new rank, medal or record is shown ahead of a plain win.
STILL_NEWS = dt.timedelta(days=7)
# Every day, night and season ends on a quarter of an hour, in any time zone.
_QUARTER_HOUR = 15 * 60
# A request reads the database as it was when it began, so may miss a change made just before.
_SNAPSHOT_AGE = dt.timedelta(seconds=2)


@dataclass(frozen=True, eq=False)
class Story:
    activity: Activity
    news: News


class Home:
    """One reader's home in one group. Each part is read when it is first asked for."""

    def __init__(self, group: Group, actor: Actor) -> None:
        self.group, self.actor = group, actor
        self.reader = Reader(group, timezone.now(), actor.player, actor.is_member, actor.is_admin)
        self._parts = [(each, each.home(self.reader)) for each in activities_of(group)]

    @property
    def stamp(self) -> str:
        """While this stays the same, so do the news and the standings."""
        return _stamp(self.group, self.reader.now)

    @cached_property
    def waiting(self) -> list[Item]:
        """The most pressing first."""
        if not self.actor.is_member:
            return []
        items = [*(item for _, part in self._parts for item in part.waiting()), *self._flags()]
        return sorted(items, key=lambda item: item.due or dt.datetime.max.replace(tzinfo=dt.UTC))

    @property
    def notices(self) -> list[str]:
        return [name for _, part in self._parts for name in part.notices]

    @cached_property
    def also_on(self) -> list[Item]:
        return [item for _, part in self._parts for item in part.also_on()]

    @cached_property
    def feed(self) -> tuple[list[Story], list[Story]]:
        """The stories to show, and those to fold away. Each list has the newest first.

        A busy activity leaves room for the latest story of each of the others.
        """
        stories = [Story(each, news) for each, part in self._parts for news in part.news()]
        stories.sort(key=lambda story: (story.news.date, story.news.at), reverse=True)
        latest = {story.activity.key: story for story in reversed(stories)}.values()
        since = self.group.today() - STILL_NEWS
        notable = [story for story in stories if story.news.highlights and story.news.date > since]
        shown = list(dict.fromkeys([*reversed(latest), *notable, *stories]))[:NEWS_SHOWN]
        folded = [story for story in stories if story not in shown]
        return [story for story in stories if story in shown], folded[:NEWS_FOLDED]

    @cached_property
    def standings(self) -> list[tuple[Activity, HomePart, list[Figure]]]:
        return [(each, part, list(part.figures())) for each, part in self._parts]

    @cached_property
    def other_groups(self) -> list[Membership]:
        """The other open groups of a member."""
        mine = queries.memberships_of(self.actor.user) if self.actor.user else []
        return [each for each in mine if each.group != self.group and not each.group.closed_at]

    @cached_property
    def elsewhere(self) -> list[tuple[Group, list[Item]]]:
        """Each of the other groups in which something is waiting."""
        found = ((each.group, waiting_for(each)) for each in self.other_groups)
        return [(group, items) for group, items in found if items]

    @property
    def count(self) -> int:
        """Of what is waiting in all the reader's groups."""
        return len(self.waiting) + sum(len(items) for _, items in self.elsewhere)

    def _flags(self) -> Iterator[Item]:
        if self.actor.is_admin and (flags := queries.open_flags(self.group).count()):
            title = f"{counted(flags, 'flag')} to settle"
            yield Item("flag", title, "Somebody says a result is wrong", self.group.url("flags"))


def waiting_for(membership: Membership) -> list[Item]:
    """What waits in a group, asked from outside it."""
    group = membership.group
    if group.closed_at:
        return []
    with scope(group=group), timezone.override(group.zone):
        return Home(group, Actor.of(membership)).waiting


def count_waiting(user: User) -> int:
    """In all their groups. Every page asks, so each group's count is kept until it changes."""
    total = 0
    for membership in queries.memberships_of(user):
        group, now = membership.group, timezone.now()
        key = f"waiting:{membership.pk}:{_stamp(group, now)}"
        count, at = cache.get(key, (None, now))
        if count is None or waiting.has_changed(group, membership.player, since=at - _SNAPSHOT_AGE):
            count = len(waiting_for(membership))
            cache.set(key, (count, now), waiting.KEPT_SECONDS)
        total += count
    return total


def _stamp(group: Group, now: dt.datetime) -> str:
    return f"{group.revision}-{now.timestamp() // _QUARTER_HOUR:.0f}"
