"""New medals, for a group's home."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from badges import queries
from groups.home_parts import Highlight, named
from groups.models import Player
from groups.nights.models import Play


def medals_earned(plays: Sequence[Play]) -> Iterator[tuple[int, Highlight]]:
    """Each medal, with its play and everybody who earned it there."""
    earners: defaultdict[tuple[int, str], list[Player]] = defaultdict(list)
    for award in queries.earned_in(plays):
        if award.play_id:
            earners[award.play_id, award.badge.name].append(award.player)
    for (play_id, name), players in earners.items():
        yield play_id, Highlight("medal", f"{named(players)} earned {name}")
