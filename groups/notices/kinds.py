"""What an activity supplies to have its people told of something."""

import datetime as dt
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol, runtime_checkable

from groups.models import Change, Group, Player, User
from groups.notices.models import Preferences, Way

PEOPLE = (Way.PUSH, Way.MAIL)
CHAT = (Way.CHAT,)
EVERYWHERE = (*PEOPLE, *CHAT)


@dataclass(frozen=True)
class Occasion:
    """A notice that is about to be sent, and its reader. A chat has no user or player."""

    group: Group
    subject: str
    detail: str
    user: User | None
    player: Player | None
    now: dt.datetime


@dataclass(frozen=True)
class Message:
    """Plain text, which each way of sending escapes for itself."""

    title: str
    body: str
    path: str
    # Other pages that show the same news: see `looking`.
    also_on: Sequence[str] = ()
    # If the reader seems to be at a page that reports their presence, when it last did.
    present_at: dt.datetime | None = None


@dataclass(frozen=True)
class Kind:
    key: str
    # Beside its tick box. With none it cannot be turned off, and waits for no quiet hours.
    label: str
    # Called in the group's scope as a notice is sent. None means that it is out of date.
    word: Callable[[Occasion], Message | None]
    ways: Sequence[Way] = PEOPLE
    # Whether people get it without asking.
    is_usual: bool = True
    # For news that a chat takes from the change log: the subject, if an entry is such news.
    logged: Callable[[Change], str | None] | None = None

    def is_wanted(self, preferences: Preferences, way: str) -> bool:
        return bool(preferences.kinds.get(way, {}).get(self.key, self.is_usual))


@runtime_checkable
class Notifier(Protocol):
    """An activity that has kinds of notice."""

    @property
    def notices(self) -> Sequence[Kind]: ...


def is_recent(group: Group, date: dt.date) -> bool:
    """Whether a result of this date is news, and not history being filled in."""
    return date >= group.today() - dt.timedelta(days=1)
