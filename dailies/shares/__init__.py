"""Reads the texts that puzzles hand out for sharing. A new puzzle is an entry in `formats`."""

from dailies.shares.reader import Impossible, Reading, Share, read, unpublished

__all__ = ["Impossible", "Reading", "Share", "read", "unpublished"]
