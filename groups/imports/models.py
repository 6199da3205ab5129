from django.db import models
from django.utils import timezone

from groups.models import Addressed, GroupRow, User


class Batch(Addressed):
    """One import, of one or more files."""

    files = models.JSONField(default=list)
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    at = models.DateTimeField(default=timezone.now)

    class Meta(Addressed.Meta):
        verbose_name_plural = "batches"


class Source(GroupRow):
    """Where a result came from, so that importing again neither revives nor doubles it."""

    key = models.CharField(max_length=200)
    kind = models.CharField(max_length=30)
    result = models.CharField(max_length=12)
    batch = models.ForeignKey(Batch, models.CASCADE, related_name="sources")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["group", "key"], name="one_result_a_source")]
