"""Reads the texts that puzzles hand out for sharing. A new puzzle is an entry in `formats`."""

from dailies.shares.reader import Impossible, Reading, Share, read, unpublished
from dailies.shares.unrecognised import (
    OTHER_PUZZLES,
    Unread,
    could_hold_a_result,
    count_titles,
    unread,
)

__all__ = [
    "OTHER_PUZZLES",
    "Impossible",
    "Reading",
    "Share",
    "Unread",
    "could_hold_a_result",
    "count_titles",
    "read",
    "unpublished",
    "unread",
]
