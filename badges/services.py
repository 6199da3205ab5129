"""Granting and removing the Patron medal. Every other badge is derived from the plays."""

from django.core.exceptions import PermissionDenied

from badges.models import Patron
from groups.access.actors import OPERATOR, Actor
from groups.errors import Refused
from groups.models import Group, Player
from groups.nights.models import NIGHTS
from groups.writes.players import PlayerFinder
from groups.writes.writing import Write, writing


def grant_patron(group: Group, name: str, *, by: Actor) -> Patron:
    """Give a player the medal. Granting it again changes nothing."""
    with writing(group, by) as write:
        player, held = _find(write, name)
        if held:
            return held[0]
        write.log("patron", "granted", activity=NIGHTS, subject=player.public_id)
        return Patron.objects.create(group=group, player=player, date=group.today())


def remove_patron(group: Group, name: str, *, by: Actor) -> None:
    with writing(group, by) as write:
        player, held = _find(write, name)
        if not held:
            raise Refused(f"{player} does not hold the Patron medal.")
        Patron.objects.filter(pk__in=[patron.pk for patron in held]).delete()
        write.log("patron", "removed", activity=NIGHTS, subject=player.public_id)


def _find(write: Write, name: str) -> tuple[Player, list[Patron]]:
    if write.by != OPERATOR:
        raise PermissionDenied("Only the site's operator gives or takes the Patron medal.")
    player = PlayerFinder(write).get(name)
    if player is None:
        raise Refused(f"{write.group} has no player called “{name}”.", field="name")
    patrons = Patron.objects.select_related("player").order_by("date")
    return player, [patron for patron in patrons if patron.player.current == player]
