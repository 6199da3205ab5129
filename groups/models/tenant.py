"""The group, and the abstract bases of the rows that belong to one."""

import datetime as dt
import secrets
from functools import lru_cache
from typing import Any, ClassVar, Self, cast
from zoneinfo import ZoneInfo

from django.db import models
from django.urls import get_script_prefix, reverse
from django.utils import timezone
from django_scopes import ScopedManager

from groups import names

_ALPHABET = "0123456789bcdfghjkmnpqrstvwxyz"


def new_public_id() -> str:
    """Twelve characters with no vowels, so that an address never spells a word."""
    number = secrets.randbits(96)
    return "".join(_ALPHABET[number // 30**digit % 30] for digit in range(12))


@lru_cache(maxsize=4096)
def _address(script_prefix: str, route: str, *args: str) -> str:
    """Remembered, since a page has a hundred links and most are the same as the last page's."""
    return reverse(route, args=args)


class Group(models.Model):
    """The tenant: a club or a family, with its own players, results and settings."""

    slug = models.SlugField(max_length=50, unique=True)
    name = models.CharField(max_length=80)
    time_zone = models.CharField(max_length=64, default="Europe/London")
    activities = models.JSONField(default=list)
    is_public = models.BooleanField(default=False)
    # Incrementing this is the group's write lock: see groups.writes.writing.
    revision = models.PositiveBigIntegerField(default=0)
    token = models.CharField(max_length=64, blank=True, db_index=True)
    created_at = models.DateTimeField(default=timezone.now)
    closed_at = models.DateTimeField(null=True, blank=True)
    # When a trial is to be deleted. Null for any other group, and once it is kept.
    trial_ends_at = models.DateTimeField(null=True, blank=True, db_index=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return self.url("home")

    def url(self, route: str, *args: object) -> str:
        return _address(get_script_prefix(), route, self.slug, *map(str, args))

    @property
    def is_trial(self) -> bool:
        return self.trial_ends_at is not None

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    def today(self) -> dt.date:
        return timezone.localdate(timezone=self.zone)


class GroupRow(models.Model):
    """A row that belongs to one group, and cannot be read outside that group's scope.

    Every query therefore filters on `group`, so start each index with it.
    """

    group = models.ForeignKey(Group, models.CASCADE, related_name="+", db_index=False)

    objects: ClassVar[models.Manager[Self]] = ScopedManager(group="group")

    class Meta:
        abstract = True


class Addressed(GroupRow):
    """A row that addresses and logs refer to, by an id that survives a move between sites."""

    public_id = models.CharField(max_length=12, default=new_public_id, editable=False)

    class Meta:
        abstract = True
        constraints: ClassVar[list[models.BaseConstraint]] = [
            models.UniqueConstraint(
                fields=["group", "public_id"], name="%(app_label)s_%(class)s_public_id"
            )
        ]


class Named(Addressed):
    """A player or a game: known by a name that is unique in its group, whatever the case."""

    name: "models.CharField[str, str]"
    name_key = models.TextField(editable=False)
    # A merged one stays, so that the old name and address lead to the new.
    merged_into = models.ForeignKey("self", models.CASCADE, null=True, related_name="+")

    class Meta(Addressed.Meta):
        abstract = True

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return self.group.url(str(self._meta.model_name), self.public_id)

    @property
    def sort_key(self) -> str:
        """For sorting in memory. The database's is `Alphabetical`."""
        return names.sort_key(self.name_key)

    @property
    def current(self) -> Self:
        """Itself, or whatever it was merged into."""
        return cast(Self, self.merged_into).current if self.merged_into else self


def derived_from(model: type[models.Model], *, null: bool = False) -> Any:
    """A foreign key for a derived table, which is rewritten in bulk.

    It has no index or constraint of its own, since checking those would double the time taken.
    """
    return models.ForeignKey(
        model, models.CASCADE, related_name="+", null=null, db_index=False, db_constraint=False
    )
