"""Tells whoever flagged a result that it has been settled."""

import datetime as dt

from django.db.models import Q
from django.utils import timezone

from groups.models import Flag
from groups.notices.kinds import Kind, Message, Occasion
from groups.notices.queueing import tell
from groups.queries import results_by_id
from groups.writes.writing import Write

NEWS_FOR = dt.timedelta(days=3)


def tell_of_settling(write: Write, flag: Flag) -> None:
    if flag.user_id:
        until, who = timezone.now() + NEWS_FOR, Q(user=flag.user_id)
        tell(write.group, FLAG_SETTLED, flag.public_id, who, until=until, by=write.by)


def _word(occasion: Occasion) -> Message | None:
    flag = Flag.objects.filter(public_id=occasion.subject).first()
    result = flag and results_by_id([flag.kind], [flag.subject]).get(flag.subject)
    if not (flag and result):
        return None
    # Deleting the result is one way to settle a flag, so that is still news.
    state = " (now deleted)" if result.deleted_at else ""
    body = f"{result.summary()}{state}."
    if flag.answer:
        body += f"\nThe answer: {flag.answer}"
    return Message("Your flag has been settled", body, result.get_absolute_url())


FLAG_SETTLED = Kind("flag", "A flag of yours is settled", _word)
