"""Counts a sheet's seats without parsing it, so that one with too many is refused quickly."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import compress, zip_longest

from groups.imports import limits
from groups.imports.cells import Line
from groups.imports.files import MAX_SEATS, check_seats
from groups.imports.limits import check_limit
from groups.imports.tables import (
    Row,
    column_mask,
    or_blank,
    per_distinct_cell,
    results_by_line,
)
from groups.names import GUEST, name_key, tidy
from groups.nights.readers import entries, questions
from groups.nights.readers.guessing import GuessedTab
from groups.nights.readers.plays_from_rows import DITTOS
from groups.nights.readers.roles import OWN_COLUMN, Layout, Role, Roles, layout_of
from groups.nights.readers.totals import is_summary

_OF_A_PLAY = (Role.PLAY, Role.DATE, Role.GAME)
_GUEST = name_key(GUEST)


def check_seat_count(tabs: Iterable[tuple[GuessedTab, Roles]]) -> None:
    """Of the sheet, and of each play. It can miss some, which are counted as they are read."""
    counted = 0
    for tab, roles in tabs:
        # Until we are told which column holds the date or game, many plays may look like one.
        is_settled = not any(questions.missing(tab, roles))
        for lines, seats_on_each in _plays(tab, roles):
            seats = len(lines) * seats_on_each
            counted += seats
            check_limit(counted, limits.MAX_RESULTS, "seats")
            if seats > MAX_SEATS and is_settled:
                _check_play(tab, roles, lines, seats_on_each)


def _check_play(tab: GuessedTab, roles: Roles, lines: list[Line], seats_on_each: int) -> None:
    """Totals may list everybody who has ever played."""
    columns = {str(role): column for column, role in roles.items()}
    rows = [row for line in lines if not is_summary(row := Row(tab.worksheet, line, columns))]
    if rows:
        with rows[0].blame():
            check_seats(len(rows) * seats_on_each)


def _plays(tab: GuessedTab, roles: Roles) -> Iterator[tuple[list[Line], int]]:
    """The lines of each play, and how many seats are on each line."""
    lines, layout = tab.all_lines, layout_of(roles)
    columns = _columns_of_seats(roles, layout)
    if layout is Layout.SEAT_ROWS:
        is_of_a_play = column_mask(n for n, role in roles.items() if role in _OF_A_PLAY)
        is_numbered = any(tab.sample(n) for n, role in roles.items() if role is Role.PLAY)
        gather = _by_number if is_numbered else _by_runs
        return ((play, 1) for play in gather(tab, is_of_a_play, player=columns[0]))
    is_listed = layout in (Layout.ONE_CELL, Layout.PLACE_COLUMNS)
    seats = results_by_line(lines, columns, _names_in if is_listed else _has_played)
    return zip(([line] for line in lines), seats, strict=True)


def _by_number(tab: GuessedTab, is_of_a_play: list[bool], *, player: int) -> Iterator[list[Line]]:
    """Seats with the same play, date and game, wherever they stand."""
    written = per_distinct_cell(lambda cell: "" if tidy(cell) in ("", *DITTOS) else cell)
    has_played = per_distinct_cell(_has_played)
    plays = defaultdict(list)
    key = [""] * sum(is_of_a_play)
    for line in tab.all_lines:
        if (own := list(compress(line.cells, is_of_a_play))) != key:
            key = [written(cell) or over for cell, over in zip_longest(own, key, fillvalue="")]
        if has_played(line.cell(player)):
            plays["\0".join(key)].append(line)
    yield from plays.values()


def _by_runs(tab: GuessedTab, is_of_a_play: list[bool], *, player: int) -> Iterator[list[Line]]:
    """Seats that are plainly of one play: nobody repeats, and the date and game run on."""
    key_of = per_distinct_cell(lambda cell: name_key(cell) if _has_played(cell) else "")
    run: list[Line] = []
    above: list[str] = []
    seated: set[str] = set()
    for line in tab.all_lines:
        own, name = list(compress(line.cells, is_of_a_play)), key_of(line.cell(player))
        if name in seated or (own != above and not _runs_on(own, above)):
            yield run
            run, seated = [], set()
        above = own
        if name:
            run.append(line)
            if name != _GUEST:
                seated.add(name)
    yield run


def _runs_on(cells: list[str], above: list[str]) -> bool:
    """Whether each cell is blank, or repeats the one above it."""
    return all(cell in ("", over) for cell, over in zip_longest(cells, above, fillvalue=""))


def _columns_of_seats(roles: Roles, layout: Layout) -> list[int]:
    """Of one role only, as a player may have a column of scores and another of places."""
    naming = (Role.PLAYER, Role.PLAYERS, Role.FINISHER)
    wanted = OWN_COLUMN if layout is Layout.PLAYER_COLUMNS else naming
    return max(([n for n, held in roles.items() if held is role] for role in wanted), key=len)


def _names_in(cell: str) -> int:
    return len(entries.split_names(or_blank(cell)))


def _has_played(cell: str) -> int:
    word = or_blank(cell.strip()).casefold()
    return bool(word) and word not in entries.ABSENT
