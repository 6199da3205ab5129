"""The one path by which a group's results, people and rules change."""

import datetime as dt
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from django.core.exceptions import PermissionDenied

from groups.access.actors import Actor
from groups.activities import activities_of, every_activity
from groups.errors import Confirmed, require_confirmed
from groups.models import Change, Group, GroupRow, Result, Role, User
from groups.replay import recalculation
from groups.transactions import locked


@dataclass(frozen=True)
class Write:
    """A change in progress. Holding one means holding the group's lock."""

    group: Group
    by: Actor

    def own(self, *rows: GroupRow) -> None:
        """Check that rows handed to a service are this group's, and re-read them under the lock.

        Scopes guard reads only, so nothing else would stop a foreign row being saved.
        """
        for row in rows:
            if row.group_id != self.group.pk:
                raise PermissionDenied("That belongs to another group.")
            row.refresh_from_db()
            row.group = self.group

    def log(
        self,
        kind: str,
        verb: str,
        *,
        activity: str = "",
        subject: str = "",
        about: User | None = None,
        before: Any = None,
        after: Any = None,
    ) -> None:
        Change.objects.create(
            group=self.group,
            user=self.by.user,
            player=self.by.player,
            via=self.by.via,
            activity=activity,
            kind=kind,
            verb=verb,
            subject=subject,
            about=about,
            before=before,
            after=after,
        )

    def confirm(
        self,
        activity: str,
        dates: Sequence[dt.date] | None,
        *,
        confirmed: Confirmed,
        also: Sequence[str] = (),
    ) -> None:
        """Back out of what was just written if it has consequences nobody has agreed to."""
        if confirmed is not True:
            consequences = every_activity()[activity].consequences(self.group, dates)
            require_confirmed([*also, *consequences], confirmed)

    def confirm_all(self, *, confirmed: Confirmed, also: Sequence[str] = ()) -> None:
        """Likewise for every activity and date. One answer covers one question, so it asks once."""
        if confirmed is not True:
            found = [w for a in activities_of(self.group) for w in a.consequences(self.group, None)]
            require_confirmed([*also, *found], confirmed)

    def settle(self, result: Result) -> None:
        """The short case: bring the tables up to date with one result, in this transaction."""
        recalculation.settle(self.group, result)

    def added(self, result: Result, *, ends_history: bool) -> None:
        """After a new result, so that the next screen shows its figures."""
        if ends_history:
            self.settle(result)
        else:
            # Everything later is rated again, which is too long a job for the lock.
            self.stale(result.activity, wait=True)

    def stale(self, activity: str, *, wait: bool = False) -> None:
        """Have the history replayed after the commit: in the background, unless told to wait."""
        recalculation.mark_stale(self.group, activity, wait=wait)

    def all_stale(self) -> None:
        for activity in self.group.activities:
            self.stale(activity)


@contextmanager
def writing(group: Group, by: Actor, role: Role | None = Role.ADMIN) -> Iterator[Write]:
    if role is not None:
        by.require(role)
    with locked(group):
        yield Write(group, by)
