"""The h-index: the most games that have each been played at least that many times."""

from collections.abc import Iterable


def h_index(play_counts: Iterable[int]) -> int:
    """From the number of plays of each game."""
    ranked = enumerate(sorted(play_counts, reverse=True), start=1)
    return sum(count >= position for position, count in ranked)


def plays_to_next(play_counts: Iterable[int]) -> int:
    """The fewest further plays that would raise it by one, counting games not yet played."""
    counts = sorted(play_counts, reverse=True)
    target = h_index(counts) + 1
    return target * target - sum(min(count, target) for count in counts[:target])
