"""Why somebody cannot play, or a challenge cannot be accepted. Each is None if they can."""

import datetime as dt

from backgammon.models import BACKGAMMON
from backgammon.play.models import Answer, Challenge
from groups.models import Player
from groups.ui.wording import isolated


def why_not_start(player: Player | None) -> str | None:
    """For the member who is asking."""
    if player is None:
        return "Claim your player first, so that your games have somebody to count for."
    if player.is_retired:
        return "Your player has retired. An admin can bring them back."
    return None


def why_not_challenge(player: Player) -> str | None:
    if player.is_retired:
        return f"{isolated(player)} has retired, so cannot be challenged."
    if not _has_account(player):
        return f"{isolated(player)} has no account in this group, so cannot be challenged."
    return None


def why_closed(challenge: Challenge, now: dt.datetime) -> str | None:
    sender, recipient = challenge.sender, challenge.recipient
    if challenge.contest:
        return f"{isolated(challenge.contest.names[0])} accepted it."
    if challenge.answer:
        return {
            Answer.DECLINED: f"{isolated(recipient)} declined it.",
            Answer.WITHDRAWN: f"{isolated(sender)} withdrew it.",
            Answer.BUSY: f"It was withdrawn when {isolated(sender)} began another live game.",
        }[Answer(challenge.answer)]
    if BACKGAMMON not in challenge.group.activities:
        return "Backgammon has been switched off in this group."
    if sender == recipient:
        return "Its two players were merged into one."
    for player in filter(None, (sender, recipient)):
        if not _has_account(player):
            return f"{isolated(player)} no longer has an account in this group."
        if player.is_retired:
            return f"{isolated(player)} has retired."
    return "It lapsed, since nobody accepted it in time." if now >= challenge.lapses_at else None


def _has_account(player: Player) -> bool:
    return hasattr(player, "membership")
