"""Tells the group's chat of a play."""

from groups.models import Change
from groups.nights.models import Play
from groups.notices.kinds import CHAT, Kind, Message, Occasion, is_recent


def _logged(entry: Change) -> str | None:
    return entry.subject if (entry.kind, entry.verb) == (Play.kind, "recorded") else None


def _word(occasion: Occasion) -> Message | None:
    play = Play.objects.filter(public_id=occasion.subject, deleted_at=None).first()
    if play is None or not is_recent(occasion.group, play.date):
        return None
    seats = sorted(play.seat_list(), key=lambda seat: (seat.place or 0, seat.side))
    body = ", ".join(seat.in_words(placed=not play.is_co_op) for seat in seats)
    return Message(f"{play.summary()}.", body, play.get_absolute_url())


RESULT = Kind("play", "Game-night results", _word, CHAT, logged=_logged)
