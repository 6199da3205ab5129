"""Queues notices, inside the transaction that causes them. Nothing here calls a service."""

import datetime as dt
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Q, QuerySet
from django.utils import timezone

from groups.access.actors import Actor
from groups.models import Group, Membership, User
from groups.notices import hosts
from groups.notices.kinds import Kind
from groups.notices.models import Chat, Device, Notice, Preferences, Way

# Time for an open page to fetch the news, and so show that its reader needs no notice.
PAUSE = dt.timedelta(seconds=4)
# Every member but those whose players have retired.
EVERYBODY = ~Q(player__is_retired=True)


@dataclass(frozen=True)
class Destination:
    way: Way
    lane: str
    user: User | None = None
    device: Device | None = None

    @classmethod
    def of_device(cls, device: Device) -> "Destination":
        return cls(Way.PUSH, hosts.push_service(device.endpoint) or "", device.user, device)

    @classmethod
    def of_chat(cls, chat: Chat) -> "Destination":
        return cls(Way.CHAT, chat.service)


def tell(
    group: Group,
    kind: Kind,
    subject: str,
    who: Q,
    *,
    until: dt.datetime,
    by: Actor,
    detail: str = "",
) -> None:
    """Tell the members that `who` picks, and the chat if it takes this kind, but never `by`."""
    others = who & ~Q(user=by.user) if by.user else who
    queue(group, kind, subject, destinations(kind, others), until=until, detail=detail)


def reachable() -> QuerySet[Membership]:
    """The memberships of accounts that have turned notices on."""
    has_device = Q(user__in=Device.objects.values("user"))
    return Membership.objects.filter(has_device | Q(user__notice_preferences__wants_mail=True))


def destinations(kind: Kind, who: Q) -> list[Destination]:
    found = []
    members = reachable().filter(who).select_related("user__notice_preferences")
    users = [member.user for member in members]
    devices = defaultdict(list)
    for device in Device.objects.filter(user__in=users):
        devices[device.user_id].append(device)
    for user in users:
        preferences = Preferences.of(user)
        if kind.is_wanted(preferences, Way.PUSH):
            for device in devices[user.pk]:
                device.user = user
                found.append(Destination.of_device(device))
        if preferences.takes_mail and kind.is_wanted(preferences, Way.MAIL):
            found.append(Destination(Way.MAIL, Way.MAIL, user))
    if Way.CHAT in kind.ways:
        chats = Chat.objects.filter(has_ended=False)
        found += [Destination.of_chat(chat) for chat in chats if kind.key not in chat.muted]
    return found


def queue(
    group: Group,
    kind: Kind,
    subject: str,
    to: Sequence[Destination],
    *,
    until: dt.datetime,
    detail: str = "",
    pause: dt.timedelta = PAUSE,
    news_at: dt.datetime | None = None,
) -> None:
    """It replaces whatever those destinations were still to be told of the same subject."""
    if group.is_trial:  # anybody can have one, so it must not be a way to send mail
        to = [each for each in to if each.way != Way.MAIL]
    if not to:
        return
    now, places = timezone.now(), {(each.way, each.user and each.user.pk) for each in to}
    waiting = Notice.objects.filter(subject=subject).values_list("pk", "way", "user")
    replaced = [pk for pk, way, user in waiting if (way, user) in places]
    Notice.objects.filter(pk__in=replaced).delete()
    Notice.objects.bulk_create(
        Notice(
            group=group,
            kind=kind.key,
            subject=subject,
            detail=detail,
            news_at=news_at or now,
            due_at=now + pause,
            expires_at=until,
            **vars(each),
        )
        for each in to
    )
