"""What an activity supplies for a group's home page."""

import datetime as dt
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from django.contrib.humanize.templatetags.humanize import ordinal

from groups.models import Group, Player
from groups.ui.wording import counted, isolated, listed

# How many of its latest results an activity looks through for news.
NEWS_WINDOW = 6
# A line about more players than this counts the rest.
MOST_NAMED = 3


@dataclass(frozen=True)
class Reader:
    """Whoever is looking at a group's home."""

    group: Group
    now: dt.datetime
    player: Player | None = None
    is_member: bool = False
    is_admin: bool = False

    @property
    def active_player(self) -> Player | None:
        """Nothing is asked of a player who has retired."""
        return self.player if self.player and not self.player.is_retired else None


@dataclass(frozen=True)
class Item:
    """Something that waits for the reader, or is going on."""

    # A symbol in `groups/ui/icons.html`.
    icon: str
    title: str
    detail: str
    url: str
    tag: str = ""
    # When it will be too late. The soonest comes first, and those with none last.
    due: dt.datetime | None = None
    # A template of one-tap answers, and what it is about, which it gets as `item.subject`.
    buttons: str = ""
    subject: object = None


class Highlight(NamedTuple):
    """What else came of a result."""

    # "rank", "medal" or "record", each of which has an icon.
    kind: str
    text: str


@dataclass(frozen=True)
class News:
    """Something that happened. Visitors to a public group read it too."""

    date: dt.date
    # Orders the news of one date.
    at: dt.datetime
    # Whose piece stands beside it.
    player: Player | None
    title: str
    detail: str
    url: str
    highlights: Sequence[Highlight] = ()


class Figure(NamedTuple):
    """A headline number or name, which leads to the table that it is from."""

    label: str
    value: str
    note: str
    url: str
    is_name: bool = False


class HomePart(Protocol):
    """One activity's part of one reader's home. Its queries must not grow with the history."""

    @property
    def notices(self) -> Sequence[str]:
        """Templates for the top of the page. They are never redrawn, so may bring scripts."""

    def waiting(self) -> Iterable[Item]:
        """What is for a member to do. Each counts as one on the bar."""

    def also_on(self) -> Iterable[Item]:
        """What is coming up or under way, and asks nothing of the reader."""

    def news(self) -> Iterable[News]:
        """Worked out from the results, so that it follows corrections."""

    def figures(self) -> Iterable[Figure]:
        """The reader's standing or, where they have none, who leads."""


def named(people: Iterable[object]) -> str:
    """Ann, Bo and Cy, or Ann, Bo and 4 others."""
    names = [isolated(each) for each in people]
    if len(names) > MOST_NAMED:
        names[MOST_NAMED - 1 :] = [counted(len(names) - MOST_NAMED + 1, "other")]
    return listed(names)


def placed(position: int | None) -> str:
    return str(ordinal(position)) if position else "–"


def leaders(label: str, players: Sequence[Player], note: str, url: str) -> Figure:
    """Whoever is top of a table, alone or jointly."""
    value = listed(map(isolated, players)) if len(players) < MOST_NAMED else "Shared"
    return Figure(label, value, note, url, is_name=True)


def end_of(date: dt.date, group: Group) -> dt.datetime:
    return dt.datetime.combine(date, dt.time.max, group.zone)
