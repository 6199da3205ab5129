"""What `groups` needs from an activity, so that it can serve all of them and import none."""

import datetime as dt
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, runtime_checkable

from django.conf import settings
from django.db import models
from django.utils.module_loading import import_string

from groups.models import Change, Group, Named, Result

if TYPE_CHECKING:
    from groups.changes import Description
    from groups.derived import Rewrite
    from groups.imports.importing import Importer
    from groups.imports.undoing import Undo
    from groups.recalculation import Run
    from groups.writing import Write

Row = dict[str, Any]
RowValues = Iterator[tuple[Any, ...]]


class Page(NamedTuple):
    label: str
    route: str


@dataclass(frozen=True)
class Board:
    """A table as commands, downloads and the API give it."""

    columns: tuple[str, ...]
    # Takes the date asked about, and gives each row's values in the order of the columns.
    values: Callable[[Group, dt.date], RowValues]
    # For people, where the name that commands and addresses use would not do.
    title: str = ""

    def rows(self, group: Group, date: dt.date) -> list[Row]:
        return [dict(zip(self.columns, row, strict=True)) for row in self.values(group, date)]


@dataclass(frozen=True)
class Export:
    name: str
    columns: tuple[str, ...]
    rows: Callable[[], Iterable[Sequence[Any]]]


@dataclass(frozen=True)
class Reference:
    """A column through which results name a player or a game, for merging."""

    model: type[models.Model]
    field: str
    # The foreign key from `model` to the result, unless `model` is the result.
    result: str = ""

    @property
    def label(self) -> str:
        return f"{self.model._meta.label_lower}.{self.field}"

    @property
    def result_model(self) -> Any:
        return self.model._meta.get_field(self.result).related_model if self.result else self.model

    def path(self, lookup: str) -> str:
        """A lookup on the result, as seen from `model`."""
        return f"{self.result}__{lookup}" if self.result else lookup

    def naming(self, row: Named) -> models.QuerySet[Any]:
        return self.model._default_manager.filter(**{self.field: row})


@dataclass(frozen=True)
class SetUp:
    """A question, answered by ticks, for a group that first switches an activity on."""

    name: str
    label: str
    help_text: str
    choices: Sequence[tuple[str, str]]
    initial: Sequence[str]
    # Gives the group the rules that were ticked, ahead of `Activity.switch_on`'s defaults.
    apply: Callable[["Write", Sequence[str]], None]
    # Whether the group in scope has its rules already.
    is_done: Callable[[], bool]


class Activity(Protocol):
    """Everything here is called inside the group's scope.

    An activity also has the templates `KEY/home.html` and `KEY/player.html`: its part of the
    group's home and of a player's page.
    """

    key: str
    name: str
    tab: str
    blurb: str
    pages: Sequence[Page]
    results: Sequence[type[Result]]
    player_references: Sequence[Reference]
    boards: Mapping[str, Board]
    export: Export

    @property
    def set_up(self) -> SetUp | None: ...

    def importer(self) -> "Importer[Any]":
        """Loaded on demand, since the file readers would slow every command's start."""

    def switch_on(self, write: "Write") -> None:
        """Give the group this activity's default rules, unless it has some."""

    def recalculate(self, run: "Run") -> list["Rewrite"]:
        """Work out what the derived tables should hold. Writes nothing."""

    def consequences(self, group: Group, dates: Sequence[dt.date] | None) -> list[str]:
        """Warnings about a change, made but not yet committed, to these dates or to any."""

    def time_zone_warnings(self, before: Group, after: Group) -> list[str]:
        """Warnings about results that the group's new time zone would stop from counting."""

    def describe(self, group: Group, entries: Sequence[Change]) -> list["Description"]:
        """Put this activity's entries in the change log into words."""

    def add_demo(self, group: Group) -> None:
        """Give the demo group a lifelike history that ends today."""


@runtime_checkable
class RecordKeeper(Protocol):
    """An activity that keeps records, such as archives, which no recalculation takes back."""

    def undoing(self, write: "Write", undo: "Undo") -> AbstractContextManager[None]:
        """An import's results are removed inside it. It then drops the records that they caused."""


@runtime_checkable
class Holder(Protocol):
    """An activity in which more than results can name a player or a game."""

    def holds(self) -> Iterable[tuple[str, str]]:
        """The public id of each that must not be deleted, and why: "is on an open score sheet"."""

    def release(self, row: Named) -> None:
        """Delete whatever else names one that is about to be deleted."""


@cache
def every_activity() -> dict[str, Activity]:
    activities = [import_string(path)() for path in settings.ACTIVITIES]
    return {activity.key: activity for activity in activities}


def activities_of(group: Group) -> list[Activity]:
    return [activity for key, activity in every_activity().items() if key in group.activities]


def boards_of(group: Group) -> dict[str, Board]:
    return {name: board for a in activities_of(group) for name, board in a.boards.items()}


def result_kinds() -> dict[str, type[Result]]:
    return {model.kind: model for a in every_activity().values() for model in a.results}


def holds() -> dict[str, list[str]]:
    """Every `Holder`'s reasons, by public id."""
    reasons = defaultdict(list)
    for activity in every_activity().values():
        if isinstance(activity, Holder):
            for public_id, reason in activity.holds():
                reasons[public_id].append(reason)
    return dict(reasons)
