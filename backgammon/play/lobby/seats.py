"""Whether a player has room for another game, asked under a lock so that the answer holds."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from backgammon.play import queries
from backgammon.play.lobby.obstacles import why_not_start
from groups.access.actors import Actor
from groups.errors import Refused
from groups.models import Player, Role
from groups.ui.wording import isolated

MOST_AGAINST_THE_COMPUTER = 5
MOST_AGAINST_PEOPLE = 20


def player_of(by: Actor) -> Player:
    """The player for whom a member starts games."""
    by.require(Role.MEMBER)
    reason = why_not_start(by.player)
    if reason or not by.player:
        raise Refused(str(reason))
    return by.player


@contextmanager
def holding(*players: Player | None) -> Iterator[None]:
    """A transaction in which nobody else starts a game or a challenge with these players.

    It leaves the group's lock alone. On SQLite, any transaction already excludes all others.
    """
    with transaction.atomic():
        rows = Player.objects.filter(pk__in=[each.pk for each in players if each])
        list(rows.order_by("pk").select_for_update(no_key=True))
        yield


def check_room(player: Player, *, is_asking: bool, against_computer: bool = False) -> None:
    most = MOST_AGAINST_THE_COMPUTER if against_computer else MOST_AGAINST_PEOPLE
    games = [each for each in queries.unfinished_of(player) if bool(each.level) == against_computer]
    if len(games) >= most:
        who = "You have" if is_asking else f"{isolated(player)} has"
        kind = "the computer" if against_computer else "people"
        raise Refused(
            f"{who} {len(games)} unfinished games against {kind}. "
            "One must end before another can start."
        )
