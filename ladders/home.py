"""New ranks and ratings, for a group's home."""

from collections.abc import Iterator, Sequence

from groups.home_parts import Figure, Highlight, Reader, leaders, placed
from groups.nights.models import Play
from groups.standings.rankings import Ranking
from groups.ui.wording import isolated
from ladders.models import Outcome, Standing
from scoring.ranks import rank_of


def promotions(plays: Sequence[Play]) -> Iterator[tuple[int, Highlight]]:
    """Each rise to a higher rank, with its play. The plays must come with their seats."""
    players = {seat.player_id: seat.player for play in plays for seat in play.seat_list()}
    gains = Outcome.objects.filter(play__in=plays, change__gt=0).order_by("-change", "player")
    for gain in gains:
        rank = rank_of(gain.rating)
        # Until a correction has been worked through, an outcome may be of somebody taken out.
        if rank != rank_of(gain.rating_before) and (player := players.get(gain.player_id)):
            yield gain.play_id, Highlight("rank", f"{isolated(player)} rose to {rank.name}")


def figures(reader: Reader, ratings: Ranking[Standing]) -> Iterator[Figure]:
    if reader.player and (own := ratings.row_of(reader.player)):
        position, standing = own
        url = reader.group.url("player", reader.player.public_id)
        yield Figure("Rating", str(standing.rating), standing.rank.name, url)
        url = reader.group.url("ratings")
        yield Figure("By rating", placed(position), f"of {len(ratings):,}", url)
    elif top := [standing for position, standing in ratings if position == 1]:
        note = f"{top[0].rating}, {top[0].rank.name}"
        yield leaders("Top rating", [s.player for s in top], note, reader.group.url("ratings"))
