"""Decides what becomes of one notice: sent, put off, tried again or dropped."""

import datetime as dt
import logging

from django.db.models import Q, QuerySet
from django.utils import timezone

from groups.models import Membership
from groups.notices import catalogue, looking, sign_ins
from groups.notices.carriers import chat as to_chat
from groups.notices.carriers import mail, push
from groups.notices.carriers.failures import Ended, Failed, Rejected
from groups.notices.kinds import Kind, Message, Occasion
from groups.notices.models import Chat, Device, Notice, Preferences, Way

logger = logging.getLogger(__name__)

# After each failure in turn. One more failure drops it.
PAUSES = [dt.timedelta(seconds=seconds) for seconds in (30, 120, 600, 1800, 7200)]
ASK_AGAIN = dt.timedelta(seconds=5)


class _NotYet(Exception):
    def __init__(self, due_at: dt.datetime) -> None:
        self.due_at = due_at


def attend_to(notice: Notice, now: dt.datetime) -> None:
    """For a notice that has been claimed, in its group's scope and in no transaction."""
    kind = catalogue.kinds(notice.group).get(notice.kind)
    try:
        if kind and now < notice.expires_at and not notice.group.closed_at:
            (_tell_chat if notice.way == Way.CHAT else _tell_person)(notice, kind, now)
    except _NotYet as wait:
        _row(notice).update(due_at=wait.due_at)
    except Failed as failure:
        _after_failure(notice, failure)
    else:
        _row(notice).delete()


def _tell_person(notice: Notice, kind: Kind, now: dt.datetime) -> None:
    members = Membership.objects.select_related("user__notice_preferences", "player")
    member = members.filter(user=notice.user_id, user__is_active=True).first()
    if member is None:
        return
    preferences = Preferences.of(member.user)
    if not kind.is_wanted(preferences, notice.way):
        return
    occasion = Occasion(
        notice.group, notice.subject, notice.detail, member.user, member.player, now
    )
    if (message := kind.word(occasion)) is None or _has_seen(member, notice, message):
        return
    if message.present_at:  # they are either about to report again, or have gone
        raise _NotYet(now + ASK_AGAIN)
    if kind.label and (quiet := preferences.quiet_hours.around(now)):
        raise _NotYet(quiet[1])
    if notice.way == Way.PUSH:
        _push(notice, message)
    elif preferences.takes_mail:
        mail.send(notice, preferences, message)


def _has_seen(member: Membership, notice: Notice, message: Message) -> bool:
    if message.present_at and message.present_at > notice.news_at:
        return True
    return looking.has_looked(member.user, [message.path, *message.also_on], notice.news_at)


def _push(notice: Notice, message: Message) -> None:
    own = Device.objects.filter(Q(pk=notice.device_id), user=notice.user_id)
    if (device := own.select_related("user").first()) is None:
        return
    if not sign_ins.is_signed_in(device):
        own.filter(session_key=device.session_key).delete()
        return
    try:
        push.send(notice, device, message)
    except Ended:
        own.delete()


def _tell_chat(notice: Notice, kind: Kind, now: dt.datetime) -> None:
    chat, is_test = Chat.objects.first(), kind is catalogue.TEST
    if chat is None or kind.key in chat.muted or (chat.has_ended and not is_test):
        return
    message = kind.word(Occasion(notice.group, notice.subject, notice.detail, None, None, now))
    if message is None:
        return
    row = Chat.objects.filter(pk=chat.pk)
    try:
        to_chat.send(chat, message)
    except Failed as failure:
        row.update(problem=str(failure), has_ended=isinstance(failure, Ended), tried_at=now)
        raise
    row.update(problem="", has_ended=False, tried_at=now)


def _after_failure(notice: Notice, failure: Failed) -> None:
    is_last = notice.tries >= len(PAUSES) or notice.kind == catalogue.TEST.key
    if is_last or isinstance(failure, Rejected):
        outcome = "dropped"
        _row(notice).delete()
    else:
        outcome, pause = "put off", max(PAUSES[notice.tries], failure.pause)
        _row(notice).update(due_at=timezone.now() + pause, tries=notice.tries + 1)
    logger.warning("group=%s task=notice %s %s: %s", notice.group.slug, notice, outcome, failure)


def _row(notice: Notice) -> QuerySet[Notice]:
    """It may have been replaced meanwhile, and then there is none."""
    return Notice.objects.filter(pk=notice.pk)
