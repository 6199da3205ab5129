"""Making, finding and revoking API tokens."""

import hashlib
import secrets

from django.db.models import Q, QuerySet
from django_scopes import scopes_disabled

from groups.access.actors import Actor
from groups.api.models import TOKEN_NAME_LENGTH, Token
from groups.errors import Conflict, Refused
from groups.models import Group, Membership, Role
from groups.names import clean_name
from groups.writes.writing import Write, writing

# Lets a secret scanner, or a person, tell what has been left lying about.
PREFIX = "tt_"


def digest_of(text: str) -> str:
    """A fast hash is enough for a secret of 256 random bits, which no dictionary holds."""
    return hashlib.sha256(text.encode()).hexdigest()


def live_tokens() -> QuerySet[Token]:
    by_an_admin = Q(maker__role__gte=Role.ADMIN, maker__user__is_active=True)
    tokens = Token.objects.filter(Q(maker=None) | by_an_admin)
    return tokens.select_related("maker__user", "maker__player")


def find_token(secret: str) -> Token | None:
    with scopes_disabled():
        return live_tokens().filter(digest=digest_of(secret)).first()


def make_token(group: Group, name: str, *, can_write: bool, by: Actor, form_token: str = "") -> str:
    """Returns the secret, which is stored nowhere."""
    with writing(group, by) as write:
        if form_token and (made := Token.objects.filter(form_token=form_token).first()):
            raise Conflict(
                f"This form has already made “{made}”, which cannot be shown again. "
                "If you did not copy it, revoke it and make another."
            )
        maker = Membership.objects.filter(user=by.user, role__gte=Role.ADMIN).first()
        if by.user and maker is None:
            raise Refused("You are no longer one of the group's admins.")
        secret = PREFIX + secrets.token_urlsafe(32)
        token = Token.objects.create(
            group=group,
            name=clean_name(name, limit=TOKEN_NAME_LENGTH),
            digest=digest_of(secret),
            can_write=can_write,
            maker=maker,
            form_token=form_token,
        )
        _log(write, token, "made")
        return secret


def revoke_token(token: Token, *, by: Actor) -> None:
    with writing(token.group, by) as write:
        if Token.objects.filter(pk=token.pk).delete()[0]:
            _log(write, token, "revoked")


def _log(write: Write, token: Token, verb: str) -> None:
    write.log("token", verb, after={"name": token.name, "access": token.access})
