"""Sheets in progress, for a group's home."""

from functools import cached_property

from groups.home_parts import Item, Reader, named
from groups.nights.live import queries
from groups.nights.live.models import Sheet
from groups.nights.live.queries import SheetSetup
from groups.nights.models import NIGHTS
from groups.nights.queries import tonight
from groups.ui.wording import isolated

MOST_SHEETS = 20


class OpenSheets:
    """A sheet waits for those who are on it, and for admins, who may be keeping the score."""

    def __init__(self, reader: Reader) -> None:
        self.reader = reader

    def waiting(self) -> list[Item]:
        return [self._item(setup) for setup in self._setups if self._is_theirs(setup)]

    def also_on(self) -> list[Item]:
        return [self._item(setup) for setup in self._setups if not self._is_theirs(setup)]

    @cached_property
    def _setups(self) -> list[SheetSetup]:
        # There is seldom one, and asking for their games and people takes time even then.
        if not (self.reader.is_member and Sheet.objects.filter(status=Sheet.Status.OPEN).exists()):
            return []
        return [SheetSetup.of(sheet) for sheet in queries.unfinished()[:MOST_SHEETS]]

    def _is_theirs(self, setup: SheetSetup) -> bool:
        seated = {setup.seats[seat].player for seat in setup.in_play} - {None}
        return self.reader.is_admin or self.reader.player in seated

    def _item(self, setup: SheetSetup) -> Item:
        group, sheet = self.reader.group, setup.sheet
        is_tonights = sheet.date == tonight(group)
        since = "" if is_tonights else f"Begun on {sheet.date.day} {sheet.date:%b} · "
        return Item(
            NIGHTS,
            f"{isolated(setup.game)} is {'being scored' if is_tonights else 'unfinished'}",
            since + named(setup.names_in_play),
            group.url("sheet", sheet.public_id),
            tag="Resume",
            due=self.reader.now if is_tonights else None,
        )
