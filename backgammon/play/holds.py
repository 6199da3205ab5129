"""Keeps a player from being deleted in the middle of a game."""

from collections.abc import Iterator

from backgammon.play import queries


def holds() -> Iterator[tuple[str, str]]:
    for contest in queries.unfinished():
        for player in filter(None, (contest.first, contest.second)):
            yield player.public_id, "is in an unfinished game of backgammon"
