"""Reads the Jellyfish .mat and .txt files that backgammon programs and servers export."""

from backgammon.readers.matchfiles.games import Game
from backgammon.readers.matchfiles.reader import Match, read

__all__ = ["Game", "Match", "read"]
