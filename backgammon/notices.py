"""Tells the group's chat of games and finished matches between people."""

from backgammon.competitions import queries, wording
from backgammon.models import Game, Match
from groups.home_parts import named
from groups.models import Change
from groups.notices.kinds import CHAT, Kind, Message, Occasion, is_recent
from groups.ui.wording import isolated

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
    body = _what_it_decided(result) if isinstance(result, Match) else ""
    return Message(f"Backgammon: {result.summary()}.", body, result.get_absolute_url())


def _what_it_decided(match: Match) -> str:
    """The fixture that it fills, and the competition's winner if it was the last."""
    fixture = queries.filled_by([match]).get(match.public_id)
    if fixture is None:
        return ""
    lines = [wording.occasion_of(fixture)]
    winners = queries.winners(fixture.competition)
    counted = Match.objects.filter(
        public_id__in=queries.fixtures(fixture.competition).values("match")
    )
    if winners and counted.latest("date", "order") == match:
        lines.append(f"{named(winners)} won {isolated(fixture.competition)}.")
    return "\n".join(lines)


RESULT = Kind("backgammon", "Backgammon results", _word, CHAT, logged=_logged)
