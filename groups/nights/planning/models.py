"""Planned nights, their repeats and date polls. None of this is a result."""

import datetime as dt
from typing import Any

from django.db import models
from django.urls import reverse
from django.utils import timezone

from groups.access.actors import Actor
from groups.models import Addressed, GroupRow, Membership, Player, User
from groups.models.people import new_secret
from groups.nights.planning import schedule
from groups.ui.wording import day
from scoring.seasons import evening_of

TITLE_LENGTH = 80
PLACE_LENGTH = 200
NOTE_LENGTH = 1000
MAX_GUESTS = 9
# How long a night is taken to last when nobody has said.
USUAL_MINUTES = 4 * 60
EVENING = dt.time(17)
# What a repeat or a poll hands on to the nights that it makes.
DETAILS = ("title", "place", "host", "limit", "minutes", "note")


class Details(Addressed):
    """What a night, a repeat and a poll all say. The public sees only the title and the length."""

    title = models.CharField(max_length=TITLE_LENGTH, blank=True)
    place = models.CharField(max_length=PLACE_LENGTH, blank=True)
    host = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+", db_index=False)
    # People, guests and the host included.
    limit = models.PositiveSmallIntegerField(null=True)
    minutes = models.PositiveSmallIntegerField(null=True)
    note = models.TextField(blank=True)
    made_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    token = models.CharField(max_length=40, blank=True, default="")
    # Goes up with every edit, but not with answers. Calendars know it as SEQUENCE.
    version = models.PositiveIntegerField(default=0)

    class Meta(Addressed.Meta):
        abstract = True

    @property
    def name(self) -> str:
        return self.title or "Game night"

    @property
    def hosted_by(self) -> Player | None:
        """The host, after any merge."""
        return self.host.current if self.host else None

    def details(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in DETAILS}

    def snapshot(self) -> dict[str, Any]:
        return {**self.details(), "host": self.host.public_id if self.host else None}

    def is_organised_by(self, actor: Actor) -> bool:
        """Whether they may change it: an admin, whoever made it, or its host."""
        made_it = actor.user is not None and actor.user.pk == self.made_by_id
        hosts_it = actor.player is not None and actor.player == self.hosted_by
        return actor.is_admin or (actor.is_member and (made_it or hosts_it))


class Repeat(Details):
    """A regular night. Each of its dates is made into a `Plan` some weeks ahead."""

    every = models.CharField(max_length=10, choices=schedule.Every)
    # The first date, which gives the weekday and the week of the month.
    date = models.DateField()
    time = models.TimeField()
    until = models.DateField(null=True)
    # When the job should next make a night. Null once there are no more to make.
    due_at = models.DateTimeField(null=True, default=None, db_index=True)

    def __str__(self) -> str:
        return f"{self.name}, {self.pattern}"

    @property
    def rule(self) -> schedule.Rule:
        return schedule.Rule(schedule.Every(self.every), self.date, self.until)

    @property
    def pattern(self) -> str:
        """Such as "every Thursday at 19:30"."""
        until = f", until {day(self.until)}" if self.until else ""
        return f"{self.rule} at {self.time:%H:%M}{until}"

    def snapshot(self) -> dict[str, Any]:
        return {**super().snapshot(), "when": [f"From {day(self.date)}, {self.pattern}"]}


class Plan(Details):
    """One planned night."""

    # On the group's clocks.
    date = models.DateField()
    time = models.TimeField()
    # The same, as a moment. It is worked out again if the group's time zone changes.
    starts_at = models.DateTimeField()
    repeat = models.ForeignKey(Repeat, models.SET_NULL, null=True, related_name="plans")
    # Which of the repeat's dates this is, wherever it has been moved to.
    slot = models.DateField(null=True)
    is_cancelled = models.BooleanField(default=False)
    # Cancelled by its repeat ending, and kept so that calendars hear and no answer is lost.
    is_dropped = models.BooleanField(default=False)
    changed_at = models.DateTimeField(default=timezone.now)

    class Meta(Details.Meta):
        indexes = [models.Index(fields=["group", "starts_at"])]

    def __str__(self) -> str:
        return f"{self.name} on {day(self.date)}"

    def get_absolute_url(self) -> str:
        return self.group.url("plan", self.public_id)

    @property
    def topic(self) -> str:
        """What its open pages listen for."""
        return f"plan.{self.public_id}"

    @property
    def ends_at(self) -> dt.datetime:
        length = dt.timedelta(minutes=self.minutes or USUAL_MINUTES)
        return self.starts_at.astimezone(dt.UTC) + length

    @property
    def night(self) -> dt.date:
        """The date that its plays carry, which is the day before if it starts after midnight."""
        return evening_of(dt.datetime.combine(self.date, self.time))

    @property
    def is_by_day(self) -> bool:
        """Whether on its date it is "today", and not "tonight"."""
        return self.date == self.night and self.time < EVENING

    @property
    def when(self) -> str:
        return schedule.in_words(self.date, self.time)

    def snapshot(self) -> dict[str, Any]:
        return {**super().snapshot(), "when": [self.when]}


class Reply(models.TextChoices):
    YES = "yes"
    MAYBE = "maybe"
    NO = "no"


class Answer(GroupRow):
    """A player's answer. Who has a place is worked out from the turns: see `attendance`."""

    plan = models.ForeignKey(Plan, models.CASCADE, related_name="answers", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    reply = models.CharField(max_length=5, choices=Reply)
    # Counts up within the plan, across answers and guests.
    turn = models.PositiveIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["group", "plan", "player"], name="one_answer_a_player")
        ]


class Guest(GroupRow):
    """Somebody a player brings. With a turn of their own, a late guest takes nobody's place."""

    answer = models.ForeignKey(Answer, models.CASCADE, related_name="guests")
    turn = models.PositiveIntegerField()


class Poll(Details):
    """Several dates on offer for one night."""

    # The night it became, once a date is fixed.
    plan = models.ForeignKey(Plan, models.SET_NULL, null=True, related_name="+", db_index=False)
    is_closed = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return self.group.url("poll", self.public_id)

    def snapshot(self) -> dict[str, Any]:
        options = Option.objects.filter(poll=self).order_by("date", "time")
        return {**super().snapshot(), "when": [str(option) for option in options]}


class Option(Addressed):
    """One date in a poll, on the group's clocks."""

    poll = models.ForeignKey(Poll, models.CASCADE, related_name="options")
    date = models.DateField()
    time = models.TimeField()

    def __str__(self) -> str:
        return schedule.in_words(self.date, self.time)

    @property
    def night(self) -> dt.date:
        return evening_of(dt.datetime.combine(self.date, self.time))


class Tick(GroupRow):
    """A player can make this date."""

    option = models.ForeignKey(Option, models.CASCADE, related_name="ticks", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["group", "option", "player"], name="one_tick_a_player")
        ]


class Apology(GroupRow):
    """A player can make none of a poll's dates."""

    poll = models.ForeignKey(Poll, models.CASCADE, related_name="+", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)

    class Meta:
        verbose_name_plural = "apologies"
        constraints = [
            models.UniqueConstraint(fields=["group", "poll", "player"], name="one_apology_a_player")
        ]


class Feed(GroupRow):
    """A member's own calendar, at a secret address. It goes when the membership does."""

    membership = models.OneToOneField(Membership, models.CASCADE, related_name="+")
    secret = models.CharField(max_length=32, unique=True, default=new_secret)

    def get_absolute_url(self) -> str:
        return reverse("member_calendar", args=[self.secret])
