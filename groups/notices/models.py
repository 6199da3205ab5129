"""Where notices go, who wants which, and those that are waiting to be sent."""

import datetime as dt
from typing import Any
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from groups.models import GroupRow, User
from groups.models.people import new_secret
from groups.notices.quiet_hours import QuietHours

ADDRESS_LENGTH = 2000


class Way(models.TextChoices):
    PUSH = "push"
    MAIL = "mail"
    CHAT = "chat"


class PushKeys(models.Model):
    """The one row with the site's VAPID keys. Every subscription is tied to the public one."""

    private = models.CharField(max_length=100)
    public = models.CharField(max_length=100)

    class Meta:
        verbose_name_plural = "push keys"

    def __str__(self) -> str:
        return self.public


class Device(models.Model):
    """A browser's push subscription. It lasts as long as the sign-in that made it."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    session_key = models.CharField(max_length=40, db_index=True)
    endpoint = models.CharField(max_length=ADDRESS_LENGTH, unique=True)
    # What a message is encrypted for, as the browser gives them.
    p256dh = models.CharField(max_length=100)
    auth = models.CharField(max_length=30)

    def __str__(self) -> str:
        return f"Device {self.pk}"


class Preferences(models.Model):
    """One account's choices, for all its groups."""

    user = models.OneToOneField(User, models.CASCADE, related_name="notice_preferences")
    # For each way, the kinds that are on or off. A kind that is not listed is as it usually is.
    kinds = models.JSONField(default=dict)
    time_zone = models.CharField(max_length=64, default="Europe/London")
    quiet_from = models.TimeField(null=True)
    quiet_until = models.TimeField(null=True)
    remind_at = models.TimeField(default=dt.time(18))

    wants_mail = models.BooleanField(default=False)
    # Signing up proves no address, so mail goes only to one that has answered a link.
    confirmed_address = models.EmailField(blank=True)
    asked_address = models.EmailField(blank=True)
    confirming_secret = models.CharField(max_length=32, unique=True, default=new_secret)
    stopping_secret = models.CharField(max_length=32, unique=True, default=new_secret)

    class Meta:
        verbose_name_plural = "preferences"

    def __str__(self) -> str:
        return f"Preferences of account {self.user_id}"

    @classmethod
    def of(cls, user: User) -> "Preferences":
        """The usual ones, unsaved, for an account that has chosen nothing."""
        return getattr(user, "notice_preferences", None) or cls(user=user)

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def quiet_hours(self) -> QuietHours:
        return QuietHours(self.quiet_from, self.quiet_until, self.zone)

    @property
    def is_confirmed(self) -> bool:
        return bool(self.confirmed_address) and self.confirmed_address == self.user.email

    @property
    def is_awaiting_confirmation(self) -> bool:
        return bool(self.asked_address) and self.asked_address == self.user.email

    @property
    def takes_mail(self) -> bool:
        return bool(settings.SENDS_MAIL) and self.wants_mail and self.is_confirmed

    @property
    def stopping_link(self) -> str:
        return f"{settings.SITE_URL}{reverse('stop_mail', args=[self.stopping_secret])}"


class Service(models.TextChoices):
    DISCORD = "discord"
    SLACK = "slack"
    TELEGRAM = "telegram"


class Chat(GroupRow):
    """The group's connection to its chat."""

    exported = False

    service = models.CharField(max_length=10, choices=Service)
    # A secret: whoever has it can write in the chat.
    address = models.CharField(max_length=ADDRESS_LENGTH)
    # Which chat a Telegram bot is to write in.
    room = models.CharField(max_length=40, blank=True)
    # The kinds that it is not told of.
    muted = models.JSONField(default=list)
    # The id of the last entry in the change log that it has been through.
    read_to = models.BigIntegerField()
    tried_at = models.DateTimeField(null=True)
    # Why the last try failed, if it did.
    problem = models.CharField(max_length=200, blank=True)
    # The service says that the address has ended. Only tests are sent, until one gets through.
    has_ended = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["group"], name="one_chat_a_group")]

    def __str__(self) -> str:
        return self.get_service_display()


def _loosely(model: type[models.Model]) -> Any:
    """With no constraint, so that a move never fails because a subscription has just ended."""
    return models.ForeignKey(
        model, models.CASCADE, null=True, related_name="+", db_constraint=False
    )


class Notice(GroupRow):
    """Something to tell one device, mailbox or chat. It is put into words only as it is sent."""

    exported = False

    kind = models.CharField(max_length=30)
    # What it is about, such as a public id. A newer notice of the same subject replaces it.
    subject = models.CharField(max_length=40)
    detail = models.CharField(max_length=40, blank=True)
    way = models.CharField(max_length=4, choices=Way)
    user = _loosely(User)
    device = _loosely(Device)
    # Those that go through one service take turns, and wait for no other's.
    lane = models.CharField(max_length=300)
    # Somebody who has looked at its page since then knows already.
    news_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(db_index=True)
    expires_at = models.DateTimeField()
    tries = models.PositiveSmallIntegerField(default=0)

    class Meta:
        indexes = [models.Index(fields=["group", "subject"])]

    def __str__(self) -> str:
        return f"{self.kind} by {self.way}"


class Reminded(GroupRow):
    """Marks a reminder as queued for one reader, so that the next minute's job leaves it."""

    exported = False

    key = models.CharField(max_length=150)
    expires_at = models.DateTimeField(db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["group", "key"], name="one_reminder_a_key")]

    def __str__(self) -> str:
        return self.key
