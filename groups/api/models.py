"""API tokens, and the receipts that make posts idempotent."""

from django.db import models
from django.utils import timezone

from groups.access.actors import Actor
from groups.models import Addressed, GroupRow, Membership, ResultSource, Role

TOKEN_NAME_LENGTH = 60
KEY_LENGTH = 200


class Token(Addressed):
    """Lets a program use one group. Revoking it deletes it: the change log keeps its name."""

    name = models.CharField(max_length=TOKEN_NAME_LENGTH)
    digest = models.CharField(max_length=64, unique=True)
    can_write = models.BooleanField()
    # Null for the operator's. A member who leaves, however they leave, takes their tokens along.
    maker = models.ForeignKey(Membership, models.CASCADE, null=True, related_name="+")
    # From the form that made it, so that a double tap makes one.
    form_token = models.CharField(max_length=40, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name

    @property
    def access(self) -> str:
        return "read-write" if self.can_write else "read-only"

    @property
    def actor(self) -> Actor:
        role = Role.ADMIN if self.can_write else Role.MEMBER
        if self.maker is None:
            return Actor(role, via=f"The operator's token “{self.name}”", source=ResultSource.API)
        via = f"the token “{self.name}”"
        return Actor(role, self.maker.user, self.maker.player, via=via, source=ResultSource.API)


class Receipt(GroupRow):
    """What a post with an Idempotency-Key did. It commits with the result."""

    key = models.CharField(max_length=KEY_LENGTH)
    # Of the address and the body.
    digest = models.CharField(max_length=64)
    # The ids of what was saved, from which an answer can be made.
    saved = models.JSONField()
    # Text, since PostgreSQL's JSON would put the keys in another order.
    answer = models.TextField(blank=True)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["group", "key"], name="one_receipt_a_key")]
        indexes = [
            models.Index(
                fields=["group", "at"], condition=models.Q(answer__gt=""), name="answered_receipts"
            )
        ]
