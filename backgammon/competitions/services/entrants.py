"""Entering a competition, leaving it, and withdrawing."""

from collections.abc import Sequence

from django.utils import timezone

from backgammon.competitions import queries
from backgammon.competitions.models import MOST_ENTRANTS, Competition, Entrant
from backgammon.competitions.services.common import changing, log, settle
from backgammon.inputs import names_the_computer
from groups.access.actors import Actor
from groups.errors import Confirmed, Refused
from groups.models import Player, Role
from groups.ui.wording import counted
from groups.writes.players import PlayerFinder
from groups.writes.writing import Write


def enter(competition: Competition, names: Sequence[str], *, by: Actor) -> None:
    """An admin's entries. After the draw, only an unfinished round robin takes any."""
    with changing(competition, by) as write:
        if competition.drawn_at and competition.is_knockout:
            raise Refused("A knockout takes no entrants after its draw.")
        _check_unfinished(competition)
        _enter(write, competition, names)


def sign_up(competition: Competition, *, by: Actor) -> None:
    with changing(competition, by, Role.MEMBER) as write:
        if by.player is None:
            raise Refused("Claim your player first.")
        if competition.drawn_at and not queries.entries_of(competition, by.player):
            raise Refused(f"{competition} has started, so sign-up is closed.")
        _enter(write, competition, [by.player.name])


def take_out(
    competition: Competition, player: Player, *, by: Actor, confirmed: Confirmed = True
) -> None:
    """Before the draw they are removed. After it they withdraw, and their results stand."""
    with changing(competition, by, Role.MEMBER) as write:
        write.own(player)
        if player != by.player:
            by.require(Role.ADMIN)
        entries = [e for e in queries.entries_of(competition, player) if not e.withdrew_at]
        if not entries:
            return  # a second tap
        rows = Entrant.objects.filter(pk__in=[each.pk for each in entries])
        own = queries.fixtures(competition).filter(queries.involving(player))
        never_began = all(each.joined_at for each in entries) and not own.exclude(match="").exists()
        if not competition.drawn_at or never_began:
            rows.delete()
            log(write, competition, "removed", players=[player.public_id])
            settle(write)
            return
        _check_unfinished(competition)
        left = own.filter(winner=None).count()
        if not left:
            raise Refused(f"{player} has nothing left to play in {competition}.")
        rows.update(withdrew_on=write.group.today(), withdrew_at=timezone.now())
        log(write, competition, "withdrew", players=[player.public_id])
        warning = (
            f"{player} will withdraw from {competition}, and concede "
            f"{counted(left, 'fixture')}. Results so far will stand."
        )
        settle(write, confirmed=confirmed, also=[warning])


def reinstate(
    competition: Competition, player: Player, *, by: Actor, confirmed: Confirmed = True
) -> None:
    """Undo a withdrawal, as if it had never been."""
    with changing(competition, by) as write:
        write.own(player)
        if gone := [
            each.pk for each in queries.entries_of(competition, player) if each.withdrew_at
        ]:
            Entrant.objects.filter(pk__in=gone).update(withdrew_on=None, withdrew_at=None)
            log(write, competition, "reinstated", players=[player.public_id])
            settle(write, confirmed=confirmed)


def add_entrants(write: Write, competition: Competition, names: Sequence[str]) -> list[Player]:
    """Add those who are not yet entered, in order. A new name adds a player."""
    check_room(competition, len(names))
    finder, players = PlayerFinder(write), list[Player]()
    finder.tell_apart(names)
    for name in names:
        if names_the_computer(name):
            raise Refused("A competition is between people.", field="players")
        player = finder.get_or_add(name, field="players")
        if player in players:
            raise Refused(f"{player} is listed twice.", field="players")
        players.append(player)
    entered = queries.entrants(competition)
    known = {each.player.current for each in entered}
    new = [player for player in players if player not in known]
    check_room(competition, len(entered) + len(new))
    today, now = (write.group.today(), timezone.now()) if competition.drawn_at else (None, None)
    Entrant.objects.bulk_create(
        Entrant(
            group=write.group,
            competition=competition,
            player=player,
            seed=seed,
            joined_on=today,
            joined_at=now,
        )
        for seed, player in enumerate(new, entered[-1].seed + 1 if entered else 1)
    )
    return new


def check_room(competition: Competition, size: int, *, field: str = "players") -> None:
    if size > (most := MOST_ENTRANTS[competition.format]):
        kind = competition.get_format_display().lower()
        raise Refused(f"A {kind} takes up to {most} entrants.", field=field)


def _enter(write: Write, competition: Competition, names: Sequence[str]) -> None:
    if new := add_entrants(write, competition, names):
        log(write, competition, "entered", players=[player.public_id for player in new])
        if competition.drawn_at:
            settle(write)


def _check_unfinished(competition: Competition) -> None:
    if queries.is_finished(competition):
        raise Refused(f"{competition} is over.")
