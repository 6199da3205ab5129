"""Finds who sent each result in a block of text copied from a chat."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from enum import StrEnum

from dailies import shares
from dailies.readers import copied_chats
from dailies.readers.whatsapp import copied_messages
from groups.imports.matching import MatchedPlayerFinder, Matcher
from groups.imports.models import PLAYER
from groups.models import Player
from groups.names import name_key
from groups.queries import all_players
from groups.ui.wording import counted, day
from groups.writes.writing import Write

# The sender of whatever comes above a block's first time stamp.
UNNAMED = ""


class Stranger(StrEnum):
    """What can be done with a sender who is none of the players."""

    ADD = "add"
    LEAVE_OUT = "leave-out"


def readings(text: str) -> dict[str | None, shares.Reading]:
    """What each sender posted, for those who posted results. The key is None if it is no chat."""
    found: defaultdict[str | None, list[shares.Reading]] = defaultdict(list)
    for sender, message in _messages(text):
        reading = shares.read(message)
        if reading.shares or reading.impossible:
            found[sender].append(reading)
    return {sender: _together(each) for sender, each in found.items()}


def unread(text: str) -> list[str]:
    """Why each thing that looks like a result was not read as one."""
    reasons = (
        signed(sender, each.reason)
        for sender, message in _messages(text)
        for each in shares.unread(message)
    )
    return list(dict.fromkeys(reasons))


def signed(sender: str | None, reason: str) -> str:
    return f"{sender}: {reason}" if sender else reason


def clashes(player: Player, sent: Sequence[shares.Share]) -> list[str]:
    """Warns of different results for one puzzle and day, which are unlikely to be one person's."""
    counts = Counter((share.puzzle.name, share.date) for share in sent if not share.archive)
    return [
        f"This holds {counted(count, 'different result')} for {puzzle} on {day(date)}. "
        f"Going ahead saves each as {player}'s, and only the first can count. "
        "If one is somebody else's, take it out, or start its line with their name and a colon."
        for (puzzle, date), count in counts.items()
        if count > 1
    ]


def known_players(write: Write, names: Collection[str]) -> dict[str, Player]:
    """Those who go by these names, used to, or have been matched to them in an import."""
    if not names:
        return {}
    matcher = Matcher({})
    finder = MatchedPlayerFinder(write, matcher)
    return {
        name: player
        for name in names
        if name != UNNAMED and (player := finder.get(matcher.goes_by(PLAYER, name) or name))
    }


def _messages(text: str) -> Sequence[tuple[str | None, str]]:
    copied = (
        copied_messages(text)
        or copied_chats.under_headings(text)
        or copied_chats.after_names(text, _player_names)
    )
    return [(each.sender, each.text) for each in copied] if copied else [(None, text)]


def _player_names(words: Collection[str]) -> set[str]:
    """Those of these words that are a player's name."""
    players = all_players().filter(name_key__in=[name_key(word) for word in words])
    keys = set(players.values_list("name_key", flat=True))
    return {word for word in words if name_key(word) in keys}


def _together(some: list[shares.Reading]) -> shares.Reading:
    return shares.Reading(
        tuple(dict.fromkeys(share for reading in some for share in reading.shares)),
        tuple(dict.fromkeys(fault for reading in some for fault in reading.impossible)),
    )
