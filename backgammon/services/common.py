"""What recording a game and recording a match share."""

import datetime as dt
from collections.abc import Collection

from backgammon.models import Game, Match
from groups.errors import Refused
from groups.models import Player
from groups.writes import results
from groups.writes.writing import Write


def check_date(write: Write, date: dt.date) -> None:
    results.check_date(date, latest=write.group.today())


def check_different(one: Player | None, other: Player | None) -> None:
    """Two names can be one player, after a merge."""
    if one == other:
        raise Refused(f"“{one}” cannot play against themselves.", field="opponent")


def check_took_part(write: Write, players: Collection[Player | None]) -> None:
    if write.by.is_admin:
        return
    if write.by.player is None:
        raise Refused("Claim your player first. Members record only their own results.")
    if write.by.player not in players:
        raise Refused("You can record only your own results. An admin can record anybody's.")


def same_result(twin: Game | Match) -> str:
    return (
        f"Somebody else has already recorded this: {twin.summary()}. "
        f"Go ahead only if yours is another {twin.noun}."
    )
