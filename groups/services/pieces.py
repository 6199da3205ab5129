"""Choosing a player's colour and piece."""

from groups import queries
from groups.access.actors import Actor
from groups.errors import Refused
from groups.models import Player, Role
from groups.pieces import PAIRS
from groups.writes.writing import writing


def choose_piece(player: Player, *, colour: int, piece: str, by: Actor) -> None:
    """Two players may share a colour or a piece, but not both while there is a pair to spare."""
    by.require_may_choose_piece(player)
    with writing(player.group, by, Role.MEMBER) as write:
        write.own(player)
        if (colour, piece) == player.look:
            return
        holders = {each.look: each for each in queries.current_players()}
        if (holder := holders.get((colour, piece))) and len(holders) < PAIRS:
            raise Refused(
                f"{holder} has the {holder.piece_name}. Pick another colour or another piece."
            )
        player.colour, player.piece = colour, piece
        player.save(update_fields=["colour", "piece"])
        write.log(
            "player", "given a piece", subject=player.public_id, after={"piece": player.piece_name}
        )
