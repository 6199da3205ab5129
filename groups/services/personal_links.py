"""Personal links, each of which signs one phone in as a member who has no password."""

import datetime as dt
from base64 import urlsafe_b64encode

from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac
from django_scopes import scopes_disabled

from groups import queries
from groups.access.actors import Actor
from groups.api.tokens import digest_of
from groups.errors import Conflict, Refused
from groups.models import Membership, PersonalLink, Player, Role, User
from groups.services import members, passwordless
from groups.writes.writing import Write, writing

# For this long, the browser that used a link may use it again: its answer may have been lost.
TIME_TO_RETRY = dt.timedelta(minutes=10)
_ASK = "Ask one of the group's admins for a new one."


def find(secret: str) -> PersonalLink | None:
    with scopes_disabled():
        links = PersonalLink.objects.select_related("group", "player")
        return links.filter(digest=digest_of(secret)).first()


def live_links(player: Player) -> QuerySet[PersonalLink]:
    """A link follows its member, so one made for another player may be this one's by a merge."""
    accounts = Membership.objects.filter(player=player).values("user")
    own = Q(user__in=accounts) | Q(user=None, player=player)
    return PersonalLink.objects.filter(own, ended_at=None)


def players_without_passwords() -> QuerySet[Player]:
    """Those who could have a link, each with when their present one was made and used."""
    own = Q(user=OuterRef("membership__user")) | Q(user=None, player=OuterRef("pk"))
    link = PersonalLink.objects.filter(own, ended_at=None)
    linked = Q(membership__user__email=None, membership__role=Role.MEMBER)
    return (
        queries.all_players()
        .filter(Q(membership=None, is_retired=False) | linked)
        .annotate(
            link_made_at=Subquery(link.values("made_at")[:1]),
            link_used_at=Subquery(link.values("used_at")[:1]),
        )
    )


def why_no_link(player: Player) -> str | None:
    if player.merged_into:
        return f"{player} has been merged into {player.current}."
    if membership := Membership.objects.filter(player=player).first():
        return _why_not_for(membership)
    return f"{player} has retired. Bring them back first." if player.is_retired else None


def _why_not_for(membership: Membership) -> str | None:
    """No admin may sign in to an account that has an address, a password or another group."""
    user = membership.user
    with scopes_disabled():
        has_other_groups = Membership.objects.filter(user=user).count() > 1
    if not user.is_passwordless or user.has_usable_password() or has_other_groups:
        return f"{membership} has an account of their own, and signs in with its password."
    if membership.role != Role.MEMBER:
        return f"{membership} runs this group, and a personal link is only ever for a member."
    return (
        None if user.is_active else f"The site's operator has switched {membership}'s account off."
    )


def make(player: Player, *, for_a_member: bool, form_token: str, by: Actor) -> str:
    """Returns the secret, which is stored nowhere. Any earlier link, or phone, stops working.

    The secret is worked out from the form's token, so a reload shows the same link again.
    """
    keyed = salted_hmac("personal link", f"{player.pk}:{form_token}", algorithm="sha256")
    secret = urlsafe_b64encode(keyed.digest()[:24]).decode()
    with writing(player.group, by) as write:
        write.own(player)
        if made := PersonalLink.objects.filter(digest=digest_of(secret)).first():
            if made.used_at or made.ended_at or made.has_lapsed:
                raise Conflict("The link that this form made has since been used, or has ended.")
            return secret
        if reason := why_no_link(player):
            raise Refused(reason)
        if not for_a_member and Membership.objects.filter(player=player).exists():
            raise Conflict(f"{player} has just signed in. A new link will sign that phone out.")
        PersonalLink.objects.create(
            group=write.group, digest=digest_of(secret), player=player, user=_cut_off(player)
        )
        write.log("link", "made", subject=player.public_id)
        return secret


def revoke(player: Player, *, by: Actor) -> None:
    """End the player's link, and sign out the phone that used it. A member stays a member."""
    with writing(player.group, by) as write:
        write.own(player)
        if live_links(player).exists():
            _cut_off(player)
            write.log("link", "revoked", subject=player.public_id)


def _cut_off(player: Player) -> User | None:
    """Returns the account that a new link would sign in, if the player is a member."""
    passwordless.mark_ended(live_links(player))
    membership = Membership.objects.filter(player=player).first()
    if membership is None or _why_not_for(membership):
        return None
    passwordless.sign_out(membership)
    return membership.user


def check(link: PersonalLink, browser: str) -> Player | None:
    """The player that the link would sign this browser in as. A member may have none."""
    if link.ended_at or link.group.closed_at:
        raise Refused(f"This link no longer works. {_ASK}")
    if link.used_at and not (
        browser
        and constant_time_compare(browser, link.used_by)
        and timezone.now() - link.used_at < TIME_TO_RETRY
    ):
        raise Refused(f"This link has been used, and works only once. {_ASK}")
    if link.has_lapsed:
        raise Refused(f"This link was not used within {link.LIFE.days} days. {_ASK}")
    if link.user_id:
        membership = Membership.objects.get(user=link.user_id)
        if _why_not_for(membership):
            raise Refused(f"This link no longer works. {_ASK}")
        return membership.player
    if why_no_link(link.player) or Membership.objects.filter(player=link.player).exists():
        raise Refused(f"This link's player has since been claimed, merged or retired. {_ASK}")
    return link.player


def use(link: PersonalLink, browser: str, *, account: User | None = None) -> Membership:
    """Use the link up. With an `account`, that becomes the member and none is left passwordless."""
    with writing(link.group, Actor(), role=None) as write:
        write.own(link)
        check(link, browser)
        user = link.user or User.objects.create_passwordless()
        if link.user is None:
            members.admit(write, user, link.player)
        membership = Membership.objects.get(user=user)
        if link.used_at is None:
            if link.user:
                Write(write.group, Actor.of(membership)).log("link", "used")
            link.user, link.used_at, link.used_by = user, timezone.now(), browser
            link.save()
        if account:
            passwordless.require_password(account, "join another group")
            passwordless.move_membership(membership, account)
        return membership
