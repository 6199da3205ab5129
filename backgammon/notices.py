"""Tells the group's chat of games and finished matches between people."""

from backgammon.models import Game, Match
from groups.models import Change
from groups.notices.kinds import CHAT, Kind, Message, Occasion, is_recent

_NEW = ("recorded", "resumed", "played", "continued")


def _logged(entry: Change) -> str | None:
    if entry.kind not in (Game.kind, Match.kind) or entry.verb not in _NEW or not entry.after:
        return None
    facts = entry.after
    is_news = max(facts["score"]) >= facts["length"] if "score" in facts else not facts["level"]
    return entry.subject if is_news else None


def _word(occasion: Occasion) -> Message | None:
    found = {"public_id": occasion.subject, "deleted_at": None}
    result = Game.objects.filter(**found).first() or Match.objects.filter(**found).first()
    if result is None or not is_recent(occasion.group, result.date):
        return None
    return Message(f"Backgammon: {result.summary()}.", "", result.get_absolute_url())


RESULT = Kind("backgammon", "Backgammon results", _word, CHAT, logged=_logged)
