"""Guessing what a sheet's columns hold, from their headers and the cells below."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

from groups.errors import Refused
from groups.imports.grids import Grid, Line
from groups.imports.messages import quote
from groups.imports.tables import Row, Table, header_key, match_columns, or_blank, rows_under
from groups.imports.values import parse_place, parse_score
from groups.names import name_key, tidy
from groups.nights.readers import entries, headers
from groups.nights.readers.drafts import Carried
from groups.nights.readers.roles import OF_A_SEAT, Role, fault

_SAMPLE = 200
_FIGURE = re.compile(r"-?[0-9]+(?:[.,][0-9]+)?")
_DATE = re.compile(r"(?:\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/. ]\w{1,9}[-/. ]\d\d(?:\d\d)?)(?: |$)")


@dataclass(frozen=True)
class Guess:
    roles: dict[int, Role]
    doubt: str | None = None  # why somebody must confirm it


@dataclass(frozen=True)
class Sheet:
    """A grid, with one of its rows taken as the header."""

    grid: Grid
    header: Line

    @cached_property
    def headers(self) -> list[str]:
        row = Row(self.grid, self.header, {})
        return [row.at(column) for column in range(len(self.header.cells))]

    @cached_property
    def rows(self) -> list[Row]:
        try:
            return rows_under(self.grid, self.header, {}, margin_notes=True)
        except Refused:
            # The file may be a chat. If it proves to be ours, reading it will refuse it again.
            below = (line for line in self.grid.head if line.number > self.header.number)
            return [Row(self.grid, line, {}) for line in below]

    @cached_property
    def guess(self) -> Guess:
        named = _with_running_number(self, _with_date(self, _by_header(self)))
        shared = {n: role for n, role in named.items() if role not in OF_A_SEAT}
        guess = (
            _seat_columns(self, shared)
            or _place_columns(self, named)
            or _seat_rows(self, named)
            or _one_cell(self, named)
            or _player_columns(self, shared)
            or Guess(named)
        )
        return Guess(dict(sorted(guess.roles.items())), guess.doubt or fault(guess.roles))

    def sample(self, column: int) -> list[str]:
        """The first filled cells of a column."""
        cells = self._samples.get(column, [])
        return [cell for cell in map(or_blank, map(tidy, cells)) if cell]

    @cached_property
    def _samples(self) -> dict[int, list[str]]:
        samples: dict[int, list[str]] = {}
        for row in self.rows:
            for column, cell in enumerate(row.line.cells):
                if (
                    cell
                    and len(kept := samples.setdefault(column, [])) < _SAMPLE
                    and or_blank(cell)
                ):
                    kept.append(cell)
        return samples


def _share(cells: Sequence[str], parse: Callable[[str], object]) -> float:
    """How many of the cells `parse` can read, from 0 to 1."""
    read = 0
    for cell in cells:
        with suppress(Refused):
            read += parse(cell) is not None
    return read / len(cells) if cells else 0


def _column(roles: dict[int, Role], role: Role) -> int | None:
    return next((column for column, held in roles.items() if held is role), None)


def _are_words(cells: Sequence[str]) -> bool:
    return _share(cells, parse_score) < 0.5


def _by_header(sheet: Sheet) -> dict[int, Role]:
    def is_venue(column: int) -> bool:
        cells = sheet.sample(column) if header_key(sheet.headers[column]) == Role.PLACE else []
        return bool(cells) and not _share(cells, entries.sheet_place)

    texts = ["" if is_venue(n) else text for n, text in enumerate(sheet.headers)]
    roles = {n: Role(role) for role, n in match_columns(texts, headers.ALIASES).items()}
    if {Role.PLACE, Role.SCORE, Role.WINNER}.isdisjoint(roles.values()):
        # With nothing else to give the result, it is a column of places that cannot be read.
        return {n: Role(r) for r, n in match_columns(sheet.headers, headers.ALIASES).items()}
    return roles


def _with_date(sheet: Sheet, roles: dict[int, Role]) -> dict[int, Role]:
    """Whatever it is headed, the only column of dates is the date."""
    if Role.DATE in roles.values():
        return roles
    dated = [
        column
        for column in range(len(sheet.headers))
        if (cells := sheet.sample(column)) and all(map(_DATE.match, cells))
    ]
    return roles | {dated[0]: Role.DATE} if len(dated) == 1 else roles


def _with_running_number(sheet: Sheet, roles: dict[int, Role]) -> dict[int, Role]:
    """A "Game" column of 1, 2, 3 counts the plays. One of 1830 and 1846 names games."""
    game = _column(roles, Role.GAME)
    if game is None or Role.PLAY in roles.values():
        return roles
    cells = sheet.sample(game)
    if cells and all(re.fullmatch(r"#?[0-9]{1,3}(?:[.,]0)?", cell) for cell in cells):
        return roles | {game: Role.PLAY}
    return roles


def _seat_columns(sheet: Sheet, shared: dict[int, Role]) -> Guess | None:
    seats = {n: role for n, text in enumerate(sheet.headers) if (role := headers.seat_role(text))}
    seats = {n: role for n, role in seats.items() if header_key(sheet.headers[n]) != "total"}
    players = [sheet.headers[n] for n, role in seats.items() if role is Role.PLAYER]
    # "Player" beside "Name" is one seat described twice.
    if len(players) < 2 or len({re.sub(r"\d", "", headers.seat_key(t)) for t in players}) > 1:
        return None
    return Guess(shared | seats)


def _seat_rows(sheet: Sheet, named: dict[int, Role]) -> Guess | None:
    player = _column(named, Role.PLAYER)
    if player is None:
        return None
    if _winners_are_among(sheet, player, _column(named, Role.WINNER)):
        return _packed(sheet, named, player)
    roles = dict(named)
    for column, header in enumerate(sheet.headers):
        if header_key(header) in ("result", "outcome", "wl"):
            cells = sheet.sample(column)
            role = Role.WINNER if _share(cells, entries.sheet_win) > 0.5 else Role.PLACE
            readable = role is Role.WINNER or _share(cells, parse_place) > 0.5
            if _are_words(cells) and readable and role not in roles.values():
                roles[column] = role
        elif header_key(header) in headers.MAYBE_A_PLAY and Role.PLAY not in roles.values():
            roles |= {column: Role.PLAY} if _numbers_plays(sheet, roles, column) else {}
    place = _column(roles, Role.PLACE)
    if place is None or header_key(sheet.headers[place]) == Role.PLACE:
        return Guess(roles)
    winner, score = _column(roles, Role.WINNER), _column(roles, Role.SCORE)
    if winner is not None and _is_turn_order(sheet, place, player, winner):
        del roles[place]
    elif winner is None and score is not None and _defies_scores(sheet, place, score):
        return Guess(roles, f"{quote(sheet.headers[place])} does not follow the scores.")
    return Guess(roles)


def _winners_are_among(sheet: Sheet, player: int, winner: int | None) -> bool:
    """A comma alone does not make a list, since "Smith, Ann" is one name."""
    rows = sheet.rows[:_SAMPLE] if winner is not None else []
    lists = (set(entries.split_names(name_key(row.at(player)))) for row in rows)
    among = sum(
        len(names) > 1 and name_key(row.at(winner or 0)) in names
        for row, names in zip(rows, lists, strict=True)
    )
    return among > len(rows) / 2


def _numbers_plays(sheet: Sheet, roles: dict[int, Role], column: int) -> bool:
    """Whether it parts the rows into plays of two or more, with nobody in one twice."""
    columns = {str(role): n for n, role in roles.items()} | {"play": column}
    table = Table(frozenset(columns), [replace(row, columns=columns) for row in sheet.rows])
    keys = zip(*(Carried(table, name).filled() for name in ("play", "date", "game")), strict=True)
    plays = defaultdict(list)
    for key, name in zip(keys, table.cells("player"), strict=True):
        plays[key].append(name_key(name))
    named = ([name for name in names if name != "guest"] for names in plays.values())
    return (
        all(len(set(names)) == len(names) for names in named)
        and sum(len(names) == 1 for names in plays.values()) <= len(plays) / 4
    )


def _is_turn_order(sheet: Sheet, rank: int, player: int, winner: int) -> bool:
    """A "rank" or "position" whose 1 often loses says where people sat."""
    firsts = (row for row in sheet.rows if re.fullmatch(r"1(?:[.,]0|st)?", row.at(rank)))
    won = [_has_won(row.at(player), row.at(winner)) for row in islice(firsts, _SAMPLE)]
    return bool(sheet.sample(winner)) and won.count(False) > len(won) / 4


def _defies_scores(sheet: Sheet, rank: int, score: int) -> bool:
    """So may one whose 1, 2, 3 mostly have scores that neither fall nor rise."""
    rows = sheet.rows[:_SAMPLE]
    in_order = []
    for three in zip(rows, rows[1:], rows[2:], strict=False):
        if [row.at(rank) for row in three] == ["1", "2", "3"]:
            with suppress(Refused):
                a, b, c = (parse_score(row.at(score)) or 0 for row in three)
                in_order.append(a >= b >= c or a <= b <= c)
    return in_order.count(False) > max(len(in_order) / 3, 1)


def _has_won(player: str, cell: str) -> bool:
    try:
        return bool(entries.sheet_win(cell))
    except Refused:
        return name_key(player) in name_key(cell)


def _one_cell(sheet: Sheet, named: dict[int, Role]) -> Guess | None:
    for column, header in enumerate(sheet.headers):
        cells = sheet.sample(column) if headers.lists_players(header) else []
        if cells and _are_words(cells) and not _player_columns(sheet, {}):
            return _packed(sheet, named, column)
    return None


def _packed(sheet: Sheet, named: dict[int, Role], column: int) -> Guess:
    roles = {n: role for n, role in named.items() if role not in OF_A_SEAT or role is Role.SCORE}
    seats = [entries.names_and_scores(entries.split_names(cell)) for cell in sheet.sample(column)]
    doubt = None
    if any(role in named.values() for role in (Role.PLACE, Role.TEAM)) or all(
        len(each) < 2 for each in seats
    ):
        doubt = f"It is not clear whether each cell of {quote(sheet.headers[column])} is a play."
    elif {Role.WINNER, Role.SCORE, Role.SCORING}.isdisjoint(roles.values()) and not any(
        score for each in seats for _, score in each
    ):
        doubt = "No column gives a score, place or winner."
    return Guess(roles | {column: Role.PLAYERS}, doubt)


def _place_columns(sheet: Sheet, named: dict[int, Role]) -> Guess | None:
    places = {n: place for n, text in enumerate(sheet.headers) if (place := headers.place_in(text))}
    winner, doubt = _column(named, Role.WINNER), None
    first = next((n for n, place in places.items() if place == 1 and n != winner), None)
    if first is not None and winner is not None:
        # Beside "1st", a "Winner" column only repeats it, unless "First" is who began.
        places.pop(winner, None)
        rows = [row for row in sheet.rows[:_SAMPLE] if row.at(winner)]
        if sum(not _has_won(row.at(first), row.at(winner)) for row in rows) > len(rows) / 2:
            doubt = "The winner is not always the one who came first."
    if len(set(places.values())) < 2 or not all(_are_words(sheet.sample(n)) for n in places):
        return None
    # A column of names to the right of the places is a league table kept beside them.
    player = _column(named, Role.PLAYER)
    if player is not None and (player < max(places) or 2 not in places.values()):
        return None
    if 1 not in places.values():
        doubt = "No column says who came first."
    elif {header_key(sheet.headers[n]) for n in places} == {"first", "last"}:
        doubt = "“First” and “Last” could be places, or the parts of a name."
    roles = {n: role for n, role in named.items() if role not in (*OF_A_SEAT, Role.WINNER)}
    return Guess(roles | dict.fromkeys(places, Role.FINISHER), doubt)


def _player_columns(sheet: Sheet, shared: dict[int, Role]) -> Guess | None:
    own = {
        column: role
        for column, header in enumerate(sheet.headers)
        if column not in shared
        and headers.could_be_a_name(header)
        and (role := _own_role(header, sheet.sample(column)))
    }
    if len(own) < 2:
        return None
    doubt = None
    said = {headers.role_in(sheet.headers[column]) for column in own}
    # Beside a "Score" column, the names are more likely in a column we have not recognised.
    scored = any(headers.is_score(text) and header_key(text) != "total" for text in sheet.headers)
    # A win or a loss can stand in a column of scores or places.
    kinds = set(own.values()) - {Role.PLAYER_WON}
    if scored or len(said) > 1 or len(kinds) > 1:
        doubt = "It is not clear which columns hold the players’ results."
    elif kinds == {Role.PLAYER_SCORE} and said == {None} and Role.SCORING not in shared.values():
        rows = [[row.at(column) for column in own] for row in sheet.rows[:_SAMPLE]]
        if {cell for column in own for cell in sheet.sample(column)} == {"0", "1"}:
            own = dict.fromkeys(own, Role.PLAYER_WON)
        elif _are_rankings(rows):
            name = sheet.headers[min(own)]
            doubt = (
                "The numbers could be places or scores. "
                f"Headers such as {quote(name + ' place')} or {quote(name + ' score')} would tell."
            )
    return Guess(shared | own, doubt)


def _own_role(header: str, cells: list[str]) -> Role | None:
    """One odd cell must not lose a player: it is refused later, in its own row."""
    played = [cell for cell in cells if cell.casefold() not in entries.ABSENT]
    # Not yes and no, which head many columns that are not people.
    flags = [cell for cell in played if entries.WON_OR_LOST.fullmatch(cell)]
    rest = [c for c in played if c not in flags and c.casefold() not in entries.UNFINISHED]
    if not rest:
        return Role.PLAYER_WON if played else None
    if not _are_words([cell.rstrip("*!?") for cell in rest]):
        return headers.role_in(header) or Role.PLAYER_SCORE
    return Role.PLAYER_PLACE if _share(rest, parse_place) >= 0.5 else None


def _are_rankings(rows: list[list[str]]) -> bool:
    """Whether row after row reads 1, 2, 3 in some order, as real scores would not."""
    played = seats = rankings = 0
    for row in rows:
        if figures := [float(c.replace(",", ".")) for c in row if _FIGURE.fullmatch(c)]:
            played += 1
            if 1 <= min(figures) < 2 and max(figures) <= len(figures):
                rankings, seats = rankings + 1, seats + len(figures)
    return seats >= 6 and rankings >= played * 0.7
