"""Finds who sent each result in a block of text copied from a chat."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from enum import StrEnum

from dailies import shares
from dailies.readers.whatsapp import copied_messages
from groups.imports.matching import MatchedPlayerFinder, Matcher
from groups.imports.models import PLAYER
from groups.models import Player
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
    copied = copied_messages(text)
    return [(each.sender, each.text) for each in copied] if copied else [(None, text)]


def _together(some: list[shares.Reading]) -> shares.Reading:
    return shares.Reading(
        tuple(dict.fromkeys(share for reading in some for share in reading.shares)),
        tuple(dict.fromkeys(fault for reading in some for fault in reading.impossible)),
    )
