"""Invites, memberships and roles."""

from django.core.exceptions import PermissionDenied
from django.utils import timezone

from groups.actors import OPERATOR, Actor
from groups.api.models import Token
from groups.errors import Refused
from groups.models import Group, Invite, Membership, Player, Removal, Role, User
from groups.services.players import Roster
from groups.writing import Write, writing


def make_invite(group: Group, *, by: Actor) -> Invite:
    """The group's invite link, made if there is none."""
    with writing(group, by) as write:
        invite, made = Invite.objects.get_or_create(group=group, makes_owner=False, revoked_at=None)
        if made:
            write.log("invite", "made")
        return invite


def make_owner_link(group: Group) -> Invite:
    with writing(group, OPERATOR):
        return Invite.objects.create(group=group, makes_owner=True)


def revoke_invite(group: Group, *, by: Actor) -> None:
    with writing(group, by) as write:
        live = Invite.objects.filter(makes_owner=False, revoked_at=None)
        if live.update(revoked_at=timezone.now()):
            write.log("invite", "revoked")


def check_invite(invite: Invite, user: User | None) -> None:
    if invite.revoked_at or (invite.group.closed_at and not invite.makes_owner):
        raise Refused("This link no longer works. Ask one of the group's admins for a new one.")
    if user and Removal.objects.filter(user=user, at__gte=invite.created_at).exists():
        raise Refused("You were removed from this group, so you need a newer link to come back.")


def join(invite: Invite, user: User, *, player: Player | None, new_name: str = "") -> Membership:
    with writing(invite.group, Actor(user=user), role=None) as write:
        write.own(invite)
        check_invite(invite, user)
        membership, is_new = Membership.objects.get_or_create(group=write.group, user=user)
        if invite.makes_owner:
            membership.role = Role.OWNER
            invite.revoked_at = timezone.now()
            invite.save()
        if membership.player is None:
            membership.player = _claimable(write, player, new_name)
        membership.save()
        if is_new:
            _log(Write(write.group, Actor.of(membership)), membership, "joined")
        return membership


def claim(membership: Membership, *, player: Player | None, new_name: str = "") -> None:
    """A member who joined without a player says which they are."""
    with writing(membership.group, Actor.of(membership), Role.MEMBER) as write:
        write.own(membership)
        if membership.player is not None:
            raise Refused(f"You are already {membership.player}. An admin can undo that.")
        membership.player = _claimable(write, player, new_name)
        if membership.player is not None:
            membership.save()
            _log(write, membership, "claimed")


def undo_claim(membership: Membership, *, by: Actor) -> None:
    with writing(membership.group, by) as write:
        write.own(membership)
        _require_standing(by, membership)
        if membership.player is not None:
            _log(write, membership, "unclaimed")
            membership.player = None
            membership.save()


def change_role(membership: Membership, role: Role, *, by: Actor) -> None:
    with writing(membership.group, by) as write:
        write.own(membership)
        _require_standing(by, membership)
        by.require(role)
        if role != membership.role:
            _keep_an_owner(membership)
            membership.role = role
            membership.save()
            _log(write, membership, "given a role")
            if role < Role.ADMIN:
                # For good, so that a later promotion does not revive them.
                Token.objects.filter(maker=membership).delete()


def remove(membership: Membership, *, by: Actor) -> None:
    """Remove a member, or let one leave. Their player and results stay."""
    leaving = by.user == membership.user
    with writing(membership.group, by, Role.MEMBER if leaving else Role.ADMIN) as write:
        write.own(membership)
        _require_standing(by, membership)
        _keep_an_owner(membership)
        if not leaving:
            Removal.objects.create(group=write.group, user=membership.user)
        _log(write, membership, "left" if leaving else "removed")
        membership.delete()


def _claimable(write: Write, player: Player | None, new_name: str) -> Player | None:
    if new_name:
        player = Roster(write).get_or_add(new_name, field="new_name")
    if player is not None:
        write.own(player)
        if player.merged_into_id or Membership.objects.filter(player=player).exists():
            raise Refused(
                f"Somebody has already claimed {player}.",
                field="new_name" if new_name else "player",
            )
    return player


def _require_standing(by: Actor, membership: Membership) -> None:
    if membership.role == Role.OWNER and not by.is_owner:
        raise PermissionDenied("Only an owner can change another owner's membership.")


def _keep_an_owner(membership: Membership) -> None:
    others = Membership.objects.filter(role=Role.OWNER).exclude(pk=membership.pk)
    if membership.role == Role.OWNER and not others.exists():
        raise Refused("A group must have an owner. Make somebody else an owner first.")


def _log(write: Write, membership: Membership, verb: str) -> None:
    subject = membership.player.public_id if membership.player else ""
    write.log("member", verb, subject=subject, after={"role": Role(membership.role).label.lower()})
