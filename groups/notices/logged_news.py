"""Queues a chat's results and winners from the change log.

An entry commits with its result, so none is missed, and saving a result costs nothing more. An
import logs no entry for each result, and so announces none.
"""

import datetime as dt

from django.db import transaction
from django.db.models import Exists, OuterRef
from django_scopes import scopes_disabled

from groups.background.jobs import working_in
from groups.models import Change
from groups.notices import catalogue
from groups.notices.models import Chat
from groups.notices.queueing import Destination, queue

NEWS_FOR = dt.timedelta(hours=12)
ENTRIES_AT_ONCE = 500


def queue_logged_news() -> None:
    with scopes_disabled():
        unread = Change.objects.filter(group=OuterRef("group"), pk__gt=OuterRef("read_to"))
        behind = list(Chat.objects.filter(Exists(unread)).select_related("group"))
    for chat in behind:
        with working_in(chat.group, "chat"):
            _catch_up(chat)


def _catch_up(chat: Chat) -> None:
    # A group's entries are written under its lock, so their ids come in the order they commit.
    entries = list(Change.objects.filter(pk__gt=chat.read_to).order_by("pk")[:ENTRIES_AT_ONCE])
    wanted = [kind for kind in catalogue.kinds(chat.group).values() if kind.key not in chat.muted]
    with transaction.atomic():
        # The update is a claim: of two workers that read the same entries, one queues them.
        unmoved = Chat.objects.filter(pk=chat.pk, read_to=chat.read_to)
        if not unmoved.update(read_to=entries[-1].pk) or chat.has_ended:
            return
        for entry in entries:
            for kind in wanted:
                if kind.logged and (subject := kind.logged(entry)):
                    to = [Destination.of_chat(chat)]
                    queue(chat.group, kind, subject, to, until=entry.at + NEWS_FOR)
