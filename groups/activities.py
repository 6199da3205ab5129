"""The `Activity` protocol, through which `groups` serves every activity and imports none."""

import datetime as dt
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple, Protocol, runtime_checkable

from django.conf import settings
from django.db import models
from django.utils.module_loading import import_string

from groups.background.jobs import Job
from groups.home_parts import HomePart, Reader
from groups.models import Change, Group, GroupRow, Named, Player, Result
from groups.standings.boards import Board


class Page(NamedTuple):
    """A link in an activity's navigation."""

    label: str
    route: str


@dataclass(frozen=True)
class Export:
    """An activity's results as CSV."""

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
        """The rows that refer to this player or game."""
        return self.model._default_manager.filter(**{self.field: row})


@dataclass(frozen=True)
class SetUpQuestion:
    """A question, answered by ticks, for a group that first switches an activity on."""

    name: str
    label: str
    help_text: str
    choices: Sequence[tuple[str, str]]
    initial: Sequence[str]
    # Gives the group the rules that were ticked, ahead of `Activity.switch_on`'s defaults.
    apply: Callable[[Group, Sequence[str]], None]
    # Whether the group in scope has its rules already.
    is_done: Callable[[], bool]


# The last column of a download of results. Importing passes over it.
SOURCE_COLUMN = "result_source"
# What every result, and every player or game, exports.
RESULT_FIELDS = ("public_id", "date", "version", "source", "recorded_at", "deleted_at")
NAMED_FIELDS = ("public_id", "name_key", "merged_into", "name")


class ExportedTable:
    """A table in a group's export. A column that is not listed stays on this site."""

    def __init__(
        self,
        model: type[GroupRow],
        *fields: str,
        only: Callable[[Group], models.QuerySet[Any]] | None = None,
        if_missing: Mapping[str, Callable[[], Any]] | None = None,
    ) -> None:
        """`only` picks the rows that may leave, where some hold secrets.

        `if_missing` works out a column that an older file lacks, once all its tables are loaded.
        """
        self.model, self.fields, self._only = model, fields, only
        self.if_missing = if_missing or {}

    def rows(self, group: Group) -> models.QuerySet[Any]:
        return self._only(group) if self._only else self.model.objects.all()


@dataclass(frozen=True)
class Description:
    """An entry in the change log, in words."""

    # Follows the name of whoever did it: "corrected Azul on 3 May 2026".
    text: str
    url: str = ""
    before: Sequence[str] = ()
    after: Sequence[str] = ()
    # The result that it concerns, if the text does not say. `url` leads there.
    about: str = ""


@dataclass(frozen=True)
class RecalculationRun:
    """What an activity is asked to recalculate. Replaying more than this is always correct."""

    group: Group
    now: dt.datetime
    # In the short case, the only result the tables have not caught up with.
    result: Result | None = None
    # Takes the percentage done, for the "Recalculating" notice.
    report: Callable[[int], object] = lambda percent: None


@dataclass(frozen=True)
class PlayerFigure:
    """The one number that sums a player up in an activity, and a word on it."""

    value: str
    words: str


class TableChanges(Protocol):
    """What a recalculation found to change in one table: a `groups.replay.derived.Rewrite`."""

    def __bool__(self) -> bool: ...

    def apply(self) -> None: ...


class Activity(Protocol):
    """Everything here is called inside the group's scope.

    An activity also has the templates `KEY/home.html` and `KEY/player.html`, for its card on the
    group's home and its part of a player's page, and an icon in `groups/ui/icons.html`.
    """

    key: str
    name: str
    tab: str
    blurb: str
    # Its one row of tabs. The bar leads to the first.
    pages: Sequence[Page]
    help_route: str
    results: Sequence[type[Result]]
    player_references: Sequence[Reference]
    boards: Mapping[str, Board]
    export: Export
    # The dotted path of its `Importer`. File readers would slow every command's start.
    importer: str
    # Called every minute, in no group's scope.
    jobs: Sequence[Job]
    # Its results, rules and archives, each after the tables it points at.
    exported_tables: Sequence[ExportedTable]

    @property
    def set_up(self) -> SetUpQuestion | None: ...

    def home(self, reader: Reader) -> HomePart:
        """Its part of the group's home. Making one reads nothing."""

    def switch_on(self, group: Group) -> None:
        """Give the group this activity's default rules, unless it has some. Holds the lock."""

    def recalculate(self, run: RecalculationRun) -> Sequence[TableChanges]:
        """Work out what the derived tables should hold. Writes nothing."""

    def consequences(self, group: Group, dates: Sequence[dt.date] | None) -> list[str]:
        """Warnings about a change, made but not yet committed, to these dates or to any."""

    def time_zone_warnings(self, before: Group, after: Group) -> list[str]:
        """Warnings about results that the group's new time zone would stop from counting."""

    def describe(self, group: Group, entries: Sequence[Change]) -> list[Description]:
        """Put this activity's entries in the change log into words."""

    def player_figures(self, group: Group, players: Sequence[Player]) -> Mapping[int, PlayerFigure]:
        """For the list of players, by primary key. Somebody who has not played has none."""

    def add_demo(self, group: Group) -> None:
        """Give the demo group a lifelike history that ends today."""

    def add_trial(self, group: Group, players: Sequence[Player]) -> None:
        """Give a trial a short history, quickly. The first player is the visitor.

        It may run in a private copy, and so must use no tables but the group's own.
        """


@runtime_checkable
class Holder(Protocol):
    """An activity whose archives or live sheets can stop a player or a game being deleted."""

    def holds(self) -> Iterable[tuple[str, str]]:
        """The public id of each that must not be deleted, and why: "is on an open score sheet"."""

    def release(self, row: Named) -> None:
        """Delete the activity's other references to a player or game that is being deleted."""


@runtime_checkable
class Planner(Protocol):
    """An activity with plans for the future, which must follow the group. Holds the lock."""

    def keep_local_times(self, group: Group) -> None:
        """The group's time zone has changed."""

    def withdraw(self, group: Group, player: Player) -> None:
        """The player has retired or left, and so will not be coming."""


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


def planners() -> list[Planner]:
    return [activity for activity in every_activity().values() if isinstance(activity, Planner)]


def holds() -> dict[str, list[str]]:
    """Why players and games cannot be deleted, by public id, from every `Holder`."""
    reasons = defaultdict(list)
    for activity in every_activity().values():
        if isinstance(activity, Holder):
            for public_id, reason in activity.holds():
                reasons[public_id].append(reason)
    return dict(reasons)
