"""Reads spreadsheets with a row for each play, and a column for each player, place or seat."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property

from groups.errors import Refused
from groups.imports import limits
from groups.imports.files import check_seats
from groups.imports.limits import check_limit
from groups.imports.messages import quote
from groups.imports.options import Options
from groups.imports.tables import Row, Table, header_key, or_blank
from groups.imports.values import DecimalMark
from groups.names import name_key
from groups.nights.inputs import SeatInput
from groups.nights.readers import common, entries, figures, headers
from groups.nights.readers.plays_from_rows import ParsedPlay, dates_and_games
from groups.nights.readers.roles import OWN_COLUMN, Layout, Role, Roles, layout_of
from scoring.plays import Entry, Scoring

# Other stand-ins enter a source key as written.
_GUEST = re.compile(r"guest ?[0-9]*|unknown|\?+")
_TIED = re.compile(r"\((?:tied?|joint)\)", re.IGNORECASE)
_BETWEEN_TEAMS = re.compile(r";| vs?\.? ")
_WHOSE_SCORE = re.compile(r"([^0-9]{1,80}?):? ?(-?[0-9][0-9.]*)")
_WITH_COLOUR = re.compile(
    r"(.+?) ?[(\[](?:red|blue|green|yellow|black|white|orange|purple|pink|brown|gr[ae]y)[)\]]",
    re.IGNORECASE,
)
_BRACKETS = re.compile(r" ?[(\[][^()\[\]]*[)\]]$")
_EVERYBODY = {"all", "everyone", "everybody", "both"}
_NOBODY = {"nobody", "no one", "no-one", "the game", "game"}


@dataclass
class PlayRows:
    """Reads one tab, and adds to the `skipped` and `notes` that it is given."""

    table: Table
    headers: list[str]
    roles: Roles
    skipped: list[str]
    notes: list[str]

    def read(self, options: Options) -> list[ParsedPlay]:
        readers: dict[Layout, Callable[[Row], Iterator[SeatInput]]] = {
            Layout.PLAYER_COLUMNS: self._by_player,
            Layout.PLACE_COLUMNS: self._by_place,
            Layout.SEAT_COLUMNS: self._by_seat,
            Layout.ONE_CELL: self._in_one_cell,
        }
        seats_in = readers[layout_of(self.roles)]
        parsed, seat_count = [], 0
        for row, date, game in dates_and_games(self.table, options):
            with row.blame():
                seats = list(seats_in(row))
                common.check_seating(seats)
                if seats:
                    parsed.append(ParsedPlay(date, game, [row], _with_winners(seats, row)))
                elif row["date"] or row["game"]:  # otherwise, formulas filled down too far
                    self.skipped.append(f"{row.where}: it lists no players.")
            seat_count += len(seats)
            check_limit(seat_count, limits.MAX_RESULTS, "seats")
        if layout_of(self.roles) is not Layout.PLAYER_COLUMNS:
            self._drop_colours(parsed)
        if "part" in self.table.columns:
            return self._by_total_rows(parsed)
        return parsed

    def _drop_colours(self, parsed: list[ParsedPlay]) -> None:
        """Read "Ann (red)" as Ann, unless the colour ever tells two Anns apart."""
        tables = (Counter(name_key(_bare(s.player or "")) for s in play.seats) for play in parsed)
        namesakes = {name for table in tables for name, count in table.items() if count > 1}
        for play in parsed:
            for at, seat in enumerate(play.seats):
                found = _WITH_COLOUR.fullmatch(seat.player or "")
                if found and name_key(found[1]) not in namesakes:
                    name = common.player_name(found[1])
                    play.seats[at] = replace(seat, player=name, listed_as=found[0])
                    self.notes.append("A colour in brackets was not read as part of a name.")

    def _by_total_rows(self, parsed: list[ParsedPlay]) -> list[ParsedPlay]:
        """Read a score pad, where a play has a row for each part and then a “Total” row."""
        plays: list[ParsedPlay] = []
        parts: list[ParsedPlay] = []
        for play in parsed:
            parts.append(play)
            if _is_total(play) or not play.rows[0]["part"]:
                is_unfinished = len(parts) > 1 and not _is_total(play)
                if is_unfinished or len({(p.date, name_key(p.game)) for p in parts}) > 1:
                    break
                plays.append(replace(play, rows=[part.rows[0] for part in parts]))
                parts = []
        if not parts:
            self.notes.append("Each “Total” row was read as a play, and those above as its parts.")
            return plays
        # It is no score pad after all, as the totals span several plays.
        for total in filter(_is_total, parsed):
            self.skipped.append(f"{total.rows[0].where}: it sums up the rows above.")
        return [play for play in parsed if not _is_total(play)]

    def _by_player(self, row: Row) -> Iterator[SeatInput]:
        ranked = header_key(row["scoring"]) == Scoring.PLACES
        is_ranking = figures.is_ranking(figures.figures_in(map(row.at, self._either)))
        for name, columns in self._own_columns:
            entry = None
            for column in columns:
                role, cell = self.roles[column], or_blank(row.at(column))
                if not cell or cell.casefold() in entries.ABSENT:
                    continue
                entry = entry or Entry()
                if role is Role.PLAYER_WON or entries.WON_OR_LOST.fullmatch(cell):
                    entry = replace(entry, winner=entries.win_in_cell(cell))
                elif role is Role.PLAYER_PLACE or (
                    len(columns) == 1 and (ranked or (is_ranking and role is Role.PLAYER_EITHER))
                ):
                    entry = replace(entry, place=entries.place_in_cell(cell))
                else:
                    entry = replace(entry, score=entries.score_in_cell(cell, self._mark))
            if entry:
                yield _seat(name, entry)

    def _by_place(self, row: Row) -> Iterator[SeatInput]:
        placed = list(self._placed(row))
        scored = entries.names_and_scores([name for _, name in placed], self._scored)
        for (place, _), (name, score) in zip(placed, scored, strict=True):
            yield _seat(name, Entry(entries.score_in_cell(score, "."), Decimal(place)))

    def _placed(self, row: Row) -> Iterator[tuple[int, str]]:
        for place, column in enumerate(self._finishers, 1):
            cell = or_blank(row.at(column))
            if stray := self._stray_name(row, column + 1):
                if cell:
                    raise Refused(f"{quote(stray)} is in a column of scores.")
                cell = stray
                self.notes.append(f"In {row.where}: {quote(stray)} was one column too far right.")
            if _TIED.search(cell):
                raise Refused(f"{quote(cell)} tied with whom? Put their names in one cell.")
            yield from ((place, name) for name in _names(cell))

    def _in_one_cell(self, row: Row) -> Iterator[SeatInput]:
        sides = [_names(side) for side in _BETWEEN_TEAMS.split(row.value("players"))]
        teams = [str(number) for number, side in enumerate(sides, 1) for _ in side]
        if not 1 < len(set(teams)) < len(teams):
            teams = [""] * len(teams)
        seats = entries.names_and_scores([name for side in sides for name in side], self._scored)
        if cell := row.value("score"):
            scores = entries.split_names(cell)
            if any(teams) and len(scores) == len(sides):
                scores = [score for score, side in zip(scores, sides, strict=True) for _ in side]
            if len(scores) != len(seats):
                raise Refused(f"{quote(cell)} is not one score for each player.")
            seats = _paired([name for name, _ in seats], scores)
        for (name, score), team in zip(seats, teams, strict=True):
            yield _seat(name, Entry(entries.score_in_cell(or_blank(score), "."), team=team))

    def _by_seat(self, row: Row) -> Iterator[SeatInput]:
        for columns in self._seats:
            seat = replace(row, columns=columns)
            if any(seat.value(role) for role in (Role.PLAYER, Role.SCORE, Role.PLACE)):
                entry = Entry(
                    score=entries.score_in_cell(seat.value(Role.SCORE), self._mark),
                    place=entries.place_in_cell(seat.value(Role.PLACE)),
                    team=seat.value(Role.TEAM),
                )
                yield _seat(seat[Role.PLAYER], entry)

    def _stray_name(self, row: Row, column: int) -> str:
        cell = or_blank(row.at(column)) if column in self._unread_scores else ""
        return cell if cell[:1].isalpha() else ""

    def _columns(self, *roles: Role) -> list[int]:
        return sorted(column for column, role in self.roles.items() if role in roles)

    @cached_property
    def _mark(self) -> DecimalMark:
        columns = self._columns(Role.PLAYER_SCORE, Role.PLAYER_EITHER, Role.SCORE)
        return self.table.decimal_mark(*columns)

    @cached_property
    def _either(self) -> list[int]:
        return self._columns(Role.PLAYER_EITHER)

    @cached_property
    def _own_columns(self) -> list[tuple[str, list[int]]]:
        """Each player's name and columns: one may hold their scores, and another their places."""
        players: list[tuple[str, list[int]]] = []
        latest: dict[str, list[int]] = {}
        for column in self._columns(*OWN_COLUMN):
            name = headers.name_in(self.headers[column])
            own = latest.get(name_key(name))
            if own is None or self.roles[column] in (self.roles[n] for n in own):
                own = latest[name_key(name)] = []
                players.append((name, own))
            own.append(column)
        return players

    @cached_property
    def _scored(self) -> set[str]:
        columns = self._columns(Role.PLAYERS, Role.FINISHER)
        plays = (
            [name for column in columns for name in entries.split_names(row.at(column))]
            for row in self.table.rows
        )
        return entries.scored_names(plays, self.table.cells("winner"))

    @cached_property
    def _unread_scores(self) -> set[int]:
        scores = {column for column, text in enumerate(self.headers) if headers.is_score(text)}
        return scores - self.roles.keys()

    @cached_property
    def _finishers(self) -> list[int]:
        """In the order their headers give, or else from left to right."""
        places = {n: headers.place_in(self.headers[n]) or 0 for n in self._columns(Role.FINISHER)}
        check_seats(len(places))
        return sorted(places, key=places.__getitem__) if all(places.values()) else list(places)

    @cached_property
    def _seats(self) -> list[dict[str, int]]:
        """The first player column goes with the first score column, and so on."""
        seats: list[dict[str, int]] = [{} for _ in self._columns(Role.PLAYER)]
        check_seats(len(seats))
        for role in (Role.PLAYER, Role.SCORE, Role.PLACE, Role.TEAM):
            for seat, column in zip(seats, self._columns(role), strict=False):
                seat[role] = column
        return seats


def _is_total(play: ParsedPlay) -> bool:
    return header_key(play.rows[0]["part"]) == "total"


def _bare(name: str) -> str:
    """Ann, from "Ann (red)"."""
    return _BRACKETS.sub("", name)


def _names(cell: str) -> list[str]:
    names = entries.split_names(cell)
    for name in names:
        if not re.search(r"[^-0-9.]", name):
            raise Refused(f"{quote(name)} is a number, where a name should be.")
    return names


def _paired(names: list[str], scores: list[str]) -> list[tuple[str, str]]:
    """Scores come in the players' order, unless each says whose it is, as in "Bo62+Ann77"."""
    found = (_WHOSE_SCORE.fullmatch(score) for score in scores)
    labelled = {name_key(match[1]): match[2] for match in found if match}
    if len(labelled) == len(names) and labelled.keys() == set(map(name_key, names)):
        scores = [labelled[name_key(name)] for name in names]
    return list(zip(names, scores, strict=True))


def _seat(name: str, entry: Entry) -> SeatInput:
    if common.is_stand_in(name):
        return SeatInput(None, entry, stand_in="" if _GUEST.fullmatch(name_key(name)) else name)
    return SeatInput(common.player_name(name), entry)


def _with_winners(seats: list[SeatInput], row: Row) -> list[SeatInput]:
    cell = row.value("winner")
    keys = [name_key(seat.player or seat.stand_in or "guest") for seat in seats]
    if name_key(cell) not in keys and common.is_stand_in(cell):
        cell = "Guest"
    if not entries.named_in(cell, set(keys)) and _bare(cell) == cell:
        keys = list(map(_bare, keys))
    winners = entries.named_in(cell, set(keys))
    if not winners:
        word, is_bare = name_key(cell), all(seat.entry == Entry() for seat in seats)
        if word in _EVERYBODY or (word in entries.DRAWN and is_bare and len(seats) == 2):
            return [replace(seat, entry=replace(seat.entry, winner=True)) for seat in seats]
        if not word or word in entries.DRAWN or (word in _NOBODY and is_bare):
            return seats
    if not winners or len(winners) != sum(key in winners for key in keys):
        raise Refused(f"The winner, {quote(cell)}, is not one of this play’s players.")
    return [
        replace(seat, entry=replace(seat.entry, winner=key in winners))
        for seat, key in zip(seats, keys, strict=True)
    ]
