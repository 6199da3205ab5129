"""Invites, memberships and roles."""

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.utils import timezone

from groups import queries
from groups.access.actors import OPERATOR, Actor
from groups.api.models import Token
from groups.errors import Refused
from groups.models import (
    FormerMember,
    Group,
    Invite,
    Membership,
    PersonalLink,
    Player,
    Removal,
    Role,
    User,
)
from groups.services.passwordless import delete_if_stranded, end_links, mark_ended, require_password
from groups.writes.players import PlayerFinder, recall, withdraw
from groups.writes.writing import Write, writing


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
        _revoke(write, Invite.objects.filter(makes_owner=False))


def _revoke(write: Write, invites: QuerySet[Invite]) -> None:
    if invites.filter(revoked_at=None).update(revoked_at=timezone.now()):
        write.log("invite", "revoked")


def check_invite(invite: Invite, user: User | None) -> None:
    if user and Removal.objects.filter(user=user, at__gte=invite.created_at).exists():
        raise Refused("You were removed from this group, so you need a newer link to come back.")
    if invite.revoked_at or (invite.group.closed_at and not invite.makes_owner):
        raise Refused("This link no longer works. Ask one of the group's admins for a new one.")


def join(invite: Invite, user: User, *, player: Player | None, new_name: str = "") -> Membership:
    """Join by an invite. A returning member who chooses no other player gets their old one."""
    require_password(user, "use an invite link")
    with writing(invite.group, Actor(user=user), role=None) as write:
        write.own(invite)
        check_invite(invite, user)
        membership, is_new = Membership.objects.get_or_create(group=write.group, user=user)
        if invite.makes_owner:
            membership.role = Role.OWNER
            invite.revoked_at = timezone.now()
            invite.save()
        if membership.player is None:
            chosen = _claimable(write, user, player, new_name)
            if not chosen and (former := queries.former_members().filter(user=user).first()):
                chosen, membership.public_id = former.player, former.public_id
            membership.player = chosen
        membership.save()
        signed = Write(write.group, Actor.of(membership))
        if is_new:
            _log(signed, membership, "joined")
        if membership.player:
            _mark_claimed(signed, membership.player)
        return membership


def admit(write: Write, user: User, player: Player) -> None:
    """Make a member of the player that an admin chose for them."""
    membership = Membership.objects.create(group=write.group, user=user, player=player)
    signed = Write(write.group, Actor.of(membership))
    _log(signed, membership, "joined by a link")
    _mark_claimed(signed, player)


def claim(membership: Membership, *, player: Player | None, new_name: str = "") -> None:
    """A member who joined without a player says which they are."""
    with writing(membership.group, Actor.of(membership), Role.MEMBER) as write:
        write.own(membership)
        if membership.player is not None:
            raise Refused(f"You are already {membership.player}. An admin can undo that.")
        membership.player = _claimable(write, membership.user, player, new_name)
        if membership.player is not None:
            membership.save()
            _log(write, membership, "claimed")
            _mark_claimed(write, membership.player)


def assign(membership: Membership, player: Player, *, by: Actor) -> None:
    """An admin says which player a member is, even one kept for somebody who has gone."""
    with writing(membership.group, by) as write:
        write.own(membership, player)
        _require_may_manage(by, membership)
        if membership.player == player:
            return
        if membership.player is not None:
            raise Refused(f"They are already {membership.player}. Undo that claim first.")
        _require_unclaimed(player, field="player")
        membership.player = player
        membership.save()
        _log(write, membership, "given a player")
        _mark_claimed(write, player)


def release(group: Group, player: Player, *, by: Actor) -> None:
    """Stop keeping a player for a former member, so that anybody can claim them."""
    with writing(group, by) as write:
        write.own(player)
        if FormerMember.objects.filter(player=player).delete()[0]:
            write.log("player", "released", subject=player.public_id)


def undo_claim(membership: Membership, *, by: Actor) -> None:
    with writing(membership.group, by) as write:
        write.own(membership)
        _require_may_manage(by, membership)
        if membership.player is not None:
            _log(write, membership, "unclaimed")
            membership.player = None
            membership.save()


def change_role(membership: Membership, role: Role, *, by: Actor) -> None:
    with writing(membership.group, by) as write:
        write.own(membership)
        _require_may_manage(by, membership)
        by.require(role)
        if role != membership.role:
            _keep_an_owner(membership)
            if role > membership.role and membership.user.is_passwordless:
                raise Refused(
                    f"{membership} must first add an e-mail address and a password, under Account.",
                    field="role",
                )
            membership.role = role
            membership.save()
            _log(write, membership, "given a role")
            if role < Role.ADMIN:
                # For good, so that a later promotion does not revive them.
                Token.objects.filter(maker=membership).delete()


def remove(membership: Membership, *, by: Actor) -> None:
    """Remove a member, or let one leave. Their results stay, and their player is kept for them."""
    leaving = by.user == membership.user
    with writing(membership.group, by, Role.MEMBER if leaving else Role.ADMIN) as write:
        write.own(membership)
        _require_may_manage(by, membership)
        _keep_an_owner(membership)
        if leaving:
            end_membership(write, membership, "left")
        else:
            Removal.objects.create(group=write.group, user=membership.user)
            end_membership(write, membership, "removed")
            # A link knows nobody, so nothing less would keep them out under a new account.
            _revoke(write, Invite.objects.all())
            mark_ended(PersonalLink.objects.filter(used_at=None))
        delete_if_stranded(membership.user)


def end_membership(write: Write, membership: Membership, verb: str) -> None:
    _log(write, membership, verb)
    end_links(membership.user)
    if membership.player:
        withdraw(write, membership.player)
        FormerMember.objects.update_or_create(
            group=write.group,
            player=membership.player,
            defaults={"user": membership.user, "public_id": membership.public_id},
        )
    membership.delete()


def _claimable(write: Write, user: User, player: Player | None, new_name: str) -> Player | None:
    field = "new_name" if new_name else "player"
    if new_name:
        player = PlayerFinder(write).get_or_add(new_name, field=field)
    if player is not None:
        write.own(player)
        _require_unclaimed(player, field=field)
        if FormerMember.objects.filter(player=player).exclude(user=user).exists():
            raise Refused(
                f"{player} is kept for somebody who has left the group. If that is you, use the "
                "account you had then, or ask an admin for the player. If not, add an initial.",
                field=field,
            )
    return player


def _require_unclaimed(player: Player, *, field: str) -> None:
    if player.merged_into_id or Membership.objects.filter(player=player).exists():
        advice = " If you are somebody else, add an initial." if field == "new_name" else ""
        raise Refused(f"Somebody has already claimed {player}.{advice}", field=field)


def _mark_claimed(write: Write, player: Player) -> None:
    """A player who has just been claimed is neither a former member's nor retired."""
    FormerMember.objects.filter(player=player).delete()
    mark_ended(PersonalLink.objects.filter(player=player, user=None))
    recall(write, player)


def _require_may_manage(by: Actor, membership: Membership) -> None:
    if membership.role == Role.OWNER and not by.is_owner:
        raise PermissionDenied("Only an owner can change another owner's membership.")


def _keep_an_owner(membership: Membership) -> None:
    if queries.is_only_owner(membership):
        raise Refused("A group must have an owner. Make somebody else an owner first.")


def _log(write: Write, membership: Membership, verb: str) -> None:
    subject = membership.player.public_id if membership.player else ""
    after = {"role": Role(membership.role).label.lower()}
    write.log("member", verb, subject=subject, about=membership.user, after=after)
