"""Players, memberships, invites and personal links."""

import datetime as dt
import secrets

from django.db import models
from django.urls import reverse
from django.utils import timezone

from groups.models.accounts import User
from groups.models.tenant import Addressed, GroupRow, Named
from groups.names import PLAYER_NAME_LENGTH
from groups.pieces import Colour, Piece


class Role(models.IntegerChoices):
    """Each role may do whatever a lower one may."""

    MEMBER = 1
    ADMIN = 2
    OWNER = 3


class Player(Named):
    name = models.CharField(max_length=PLAYER_NAME_LENGTH)
    is_retired = models.BooleanField(default=False)
    # A new player is dealt these: see `groups.pieces.Box`.
    colour = models.PositiveSmallIntegerField(choices=Colour, default=Colour.RED)
    piece = models.CharField(max_length=10, choices=Piece, default=Piece.MEEPLE)

    class Meta(Addressed.Meta):
        constraints = [
            *Addressed.Meta.constraints,
            models.UniqueConstraint(fields=["group", "name_key"], name="one_player_a_name"),
        ]

    @property
    def look(self) -> tuple[int, str]:
        return self.colour, self.piece

    @property
    def piece_classes(self) -> str:
        """The CSS classes that draw their piece in their colour."""
        return f"colour-{self.colour} piece-{self.piece}"

    @property
    def piece_name(self) -> str:
        return f"{self.get_colour_display().lower()} {self.piece}"


class Membership(Addressed):
    """Joins an account to a group, with a role and perhaps a player."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    role = models.PositiveSmallIntegerField(choices=Role, default=Role.MEMBER)
    player = models.OneToOneField(Player, models.SET_NULL, null=True, related_name="membership")
    joined_at = models.DateTimeField(default=timezone.now)

    class Meta(Addressed.Meta):
        constraints = [
            *Addressed.Meta.constraints,
            models.UniqueConstraint(fields=["group", "user"], name="one_membership_a_group"),
        ]

    def __str__(self) -> str:
        return self.player.name if self.player else self.user.handle


class FormerMember(Addressed):
    """Keeps a player for somebody who has gone, so that nobody else can claim them.

    It takes over the membership's public id, by which a merge remembers whose claim it moved.
    """

    # Null once the account is deleted.
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    player = models.OneToOneField(Player, models.CASCADE, related_name="former_member")
    left_at = models.DateTimeField(default=timezone.now)


def new_secret() -> str:
    return secrets.token_urlsafe(16)


class Invite(GroupRow):
    """A secret link for joining a group."""

    secret = models.CharField(max_length=32, unique=True, default=new_secret)
    # Only the operator's commands make such a link, and it works once.
    makes_owner = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)
    revoked_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [models.Index(fields=["group"])]

    def get_absolute_url(self) -> str:
        return reverse("join", args=[self.secret])


class PersonalLink(GroupRow):
    """Signs one phone in as a member. Ended ones are kept, so that none can be made twice."""

    LIFE = dt.timedelta(days=14)

    exported = False

    digest = models.CharField(max_length=64, unique=True)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    # The account that it signs in. A player's first link has none until it is used.
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    made_at = models.DateTimeField(default=timezone.now)
    used_at = models.DateTimeField(null=True)
    # Which browser used it, so that a second tap, or a retry with no signal, still gets in.
    used_by = models.CharField(max_length=64, blank=True)
    ended_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [models.Index(fields=["group"])]

    @property
    def lapses_at(self) -> dt.datetime:
        return self.made_at + self.LIFE

    @property
    def has_lapsed(self) -> bool:
        return self.used_at is None and timezone.now() >= self.lapses_at


class Removal(GroupRow):
    """Remembers who was removed, so that invites made before then do not let them back."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    at = models.DateTimeField(default=timezone.now)
