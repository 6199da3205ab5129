"""Plays as players write them: "bar/22 13/8*"."""

from collections import Counter
from collections.abc import Iterator

from backgammon.engine.plays import Move, Moves
from backgammon.engine.position import BAR, OFF, Position


def with_hits(position: Position, moves: Moves) -> Iterator[tuple[Move, bool]]:
    """Each move, and whether it hits a blot."""
    for move in moves:
        yield move, bool(position.opposing(move.end))
        position = position.moved(move.start, move.end)


def written(position: Position, moves: Moves) -> str:
    """One checker's moves are joined, and equal ones counted: "24/13", "8/5(2) 6/3*(2)"."""
    paths: list[list[int]] = []
    hit = set()
    for move, hits in with_hits(position, moves):
        if hits:
            hit.add(move.end)
        if path := next((each for each in paths if each[-1] == move.start), None):
            path[-1:] = [move.start, move.end] if move.start in hit else [move.end]
        else:
            paths.append([move.start, move.end])
    words = []
    for (start, *stops), times in sorted(Counter(map(tuple, paths)).items(), reverse=True):
        places = [_place(start), *(_place(stop) + "*" * (stop in hit) for stop in stops)]
        words.append("/".join(places) + (f"({times})" if times > 1 else ""))
        hit -= {*stops}
    return " ".join(words) or "no move"


def _place(point: int) -> str:
    return {BAR: "bar", OFF: "off"}.get(point, str(point))
