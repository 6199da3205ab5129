from typing import Any

from django.db import models
from django.utils import timezone

from groups.models import Addressed, GroupRow, Player, User
from groups.ui.wording import counted, listed

PLAYER, GAME = "player", "game"
FILE_NAME_LENGTH = 200


class Batch(Addressed):
    """One import, of one or more files."""

    # For each file: its name and kind, and how much it added, already had and skipped.
    files = models.JSONField(default=list)
    # The public ids of the results, players and games it added, by the label of their model.
    # Once it is undone, only those that had to stay because an archive or the log names them.
    made = models.JSONField(default=dict)
    # Once it is undone, the players and games that stayed because they were in use, likewise.
    still_used = models.JSONField(default=dict)
    # What it overwrote: see `FileImport.note_altered`. Once undone, what could not be put back.
    altered = models.JSONField(default=list)
    # The blanks that it filled in and the rows that it added for them, as each `Filler` notes them.
    filled = models.JSONField(default=dict)
    # The earlier choices of names that its own replaced: see `Alias.snapshot`.
    replaced_aliases = models.JSONField(default=list)
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    at = models.DateTimeField(default=timezone.now)
    undone_at = models.DateTimeField(null=True)

    class Meta(Addressed.Meta):
        verbose_name_plural = "batches"

    def __str__(self) -> str:
        names = [file["name"] for file in self.files]
        return listed(names if len(names) <= 3 else [*names[:2], f"{len(names) - 2} more files"])

    def get_absolute_url(self) -> str:
        return self.group.url("import_detail", self.public_id)

    @property
    def added(self) -> str:
        return summarise_added(self.files)

    @property
    def filled_in(self) -> str:
        return summarise_filled(self.files)


def summarise_added(files: list[dict[str, Any]]) -> str:
    """Such as "12 plays and 3 games". Empty if the files add no results."""
    return _summarise(files, "added")


def summarise_filled(files: list[dict[str, Any]]) -> str:
    """Likewise, the results already here whose details the files fill in."""
    return _summarise(files, "filled")


def _summarise(files: list[dict[str, Any]], count_name: str) -> str:
    totals: dict[str, int] = {}
    for file in files:
        totals[file["noun"]] = totals.get(file["noun"], 0) + file.get(count_name, 0)
    return listed(counted(count, noun) for noun, count in totals.items() if count)


class Source(GroupRow):
    """Where a result came from, so that importing again neither revives nor doubles it."""

    key = models.CharField(max_length=200)
    kind = models.CharField(max_length=30)
    result = models.CharField(max_length=12)
    batch = models.ForeignKey(Batch, models.CASCADE, related_name="sources")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["group", "key"], name="one_result_a_source")]


class Alias(GroupRow):
    """What a name in a file was last said to mean. With no player or game, a guest."""

    # Names the foreign key that is in use.
    kind = models.CharField(max_length=10)
    key = models.TextField()
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")
    game = models.ForeignKey("nights.Game", models.CASCADE, null=True, related_name="+")
    batch = models.ForeignKey(Batch, models.CASCADE, related_name="+")

    class Meta:
        verbose_name_plural = "aliases"
        constraints = [
            models.UniqueConstraint(fields=["group", "kind", "key"], name="one_alias_a_name")
        ]

    def snapshot(self) -> dict[str, str]:
        """The alias as JSON, with rows by public id. A guest has no target."""
        row = getattr(self, self.kind)
        target = row.public_id if row else ""
        return {"kind": self.kind, "key": self.key, "target": target, "batch": self.batch.public_id}


class ErasedName(GroupRow):
    """The digest of a name that was taken off a player: see `groups.imports.former_names`."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    digest = models.CharField(max_length=32)
    # When they stopped going by it.
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["group"])]


def named_model(kind: str) -> Any:
    """The Player or Game model. Only game nights may import Game by name."""
    return Alias._meta.get_field(kind).related_model


class Draft(Addressed):
    """An import that is not yet made. Its batch takes over its public id, and so its address."""

    exported = False

    class State(models.TextChoices):
        CHECKING = "checking"
        # A file has a fault or a question, or choices have changed since the preview.
        WAITING = "waiting"
        READY = "ready"
        IMPORTING = "importing"

    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    # Goes up with every change, so that neither a worker nor a form acts on an older draft.
    version = models.PositiveIntegerField(default=0)
    # Whoever changed it last. The work is done in their name.
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    token = models.CharField(max_length=40)
    # When the jobs step in: to start the work again or, if there is none, to delete the draft.
    due_at = models.DateTimeField(default=timezone.now, db_index=True)
    tries = models.PositiveSmallIntegerField(default=0)
    problem = models.TextField(blank=True)
    warnings = models.JSONField(default=list)
    at = models.DateTimeField(default=timezone.now)

    def get_absolute_url(self) -> str:
        return self.group.url("import_detail", self.public_id)

    @property
    def topic(self) -> str:
        """What its progress page listens for."""
        return f"import.{self.public_id}"

    @property
    def is_busy(self) -> bool:
        return self.state in (self.State.CHECKING, self.State.IMPORTING)


class Upload(Addressed):
    """A file in a draft, with what the last check made of it."""

    exported = False

    draft = models.ForeignKey(Draft, models.CASCADE, related_name="uploads")
    name = models.CharField(max_length=FILE_NAME_LENGTH)
    size = models.PositiveIntegerField()
    is_packed = models.BooleanField()
    # The fields of `Options` that have been given.
    answers = models.JSONField(default=dict)
    report = models.JSONField(null=True)
    problem = models.TextField(blank=True)
    # The option that would settle the problem, if one would.
    asking = models.CharField(max_length=20, blank=True)
    columns = models.JSONField(default=list)


class Content(GroupRow):
    """An upload's bytes, kept apart so that pages and checks need not load or rewrite them."""

    exported = False

    upload = models.OneToOneField(Upload, models.CASCADE, related_name="content")
    data = models.BinaryField()


class Name(Addressed):
    """A player or game that a draft's new results name."""

    exported = False

    draft = models.ForeignKey(Draft, models.CASCADE, related_name="names")
    kind = models.CharField(max_length=10)
    name = models.TextField()
    results = models.PositiveIntegerField()
    position = models.PositiveIntegerField()
    # Whom it finds here by itself, if anybody.
    found = models.TextField(blank=True)
    suggestions = models.JSONField(default=list)
    # Its own name, another, or none for a guest.
    goes_by = models.TextField(blank=True)
    # The public id behind `goes_by`, in case of a rename before the import is made.
    target = models.CharField(max_length=12, blank=True)
    is_chosen = models.BooleanField(default=False)
    # True if it goes by another name because its player or game has been renamed.
    is_former = models.BooleanField(default=False)

    @property
    def is_kept(self) -> bool:
        return self.goes_by == self.name
