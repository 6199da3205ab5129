"""Guesses the columns of a spreadsheet that has a row for each seat."""

import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from groups.errors import Refused
from groups.imports.messages import quote
from groups.imports.tables import Table, header_key
from groups.imports.values import parse_place, parse_score
from groups.names import name_key
from groups.nights.readers import entries, headers
from groups.nights.readers.figures import figures_in
from groups.nights.readers.guessing.row_per_play import players_in_column
from groups.nights.readers.guessing.sample import (
    SAMPLE,
    Guess,
    SampledTab,
    are_words,
    column_of,
    fraction_readable,
    has_won,
)
from groups.nights.readers.plays_from_rows import CarriedColumn
from groups.nights.readers.roles import Role

_RESULTS = {Role.SCORE, Role.PLACE, Role.WINNER}


def seat_rows(tab: SampledTab, named: dict[int, Role]) -> Guess | None:
    player = column_of(named, Role.PLAYER)
    if player is None:
        return None
    if _winners_are_among(tab, player, column_of(named, Role.WINNER)):
        return players_in_column(tab, named, player)
    roles = dict(named)
    for column, header in enumerate(tab.headers):
        if header_key(header) in ("result", "outcome", "wl"):
            cells = tab.sample(column)
            role = (
                Role.WINNER if fraction_readable(cells, entries.win_in_cell) > 0.5 else Role.PLACE
            )
            readable = role is Role.WINNER or fraction_readable(cells, parse_place) > 0.5
            if are_words(cells) and readable and role not in roles.values():
                roles[column] = role
            elif not are_words(cells) and _RESULTS.isdisjoint(roles.values()):
                role = Role.PLACE if "1" in cells else Role.SCORE
                return Guess(roles | {column: role}, _places_or_scores(header))
        elif header_key(header) in headers.MAYBE_A_PLAY and Role.PLAY not in roles.values():
            roles |= {column: Role.PLAY} if _numbers_plays(tab, roles, column) else {}
    return _with_places_checked(tab, roles, player)


def _with_places_checked(tab: SampledTab, roles: dict[int, Role], player: int) -> Guess:
    """Check places under any header but "place": they may be scores, or the order of turns."""
    place = column_of(roles, Role.PLACE)
    if place is None or header_key(tab.headers[place]) == Role.PLACE:
        return Guess(roles)
    winner, score = column_of(roles, Role.WINNER), column_of(roles, Role.SCORE)
    if winner is not None and _is_turn_order(tab, place, player, winner):
        del roles[place]
    elif score is None and _nobody_is_first(tab.sample(place)):
        return Guess(roles, _places_or_scores(tab.headers[place]))
    elif winner is None and score is not None and _defies_scores(tab, place, score):
        return Guess(roles, f"{quote(tab.headers[place])} does not follow the scores.")
    return Guess(roles)


def _places_or_scores(header: str) -> str:
    return f"The numbers in {quote(header)} could be places or scores."


def _nobody_is_first(cells: list[str]) -> bool:
    figures = figures_in(cells)
    return len(figures) == len(cells) > 1 and min(figures) >= 2


def _winners_are_among(tab: SampledTab, player: int, winner: int | None) -> bool:
    """Whether the player cells are lists that hold the winner. "Smith, Ann" is one name."""
    rows = tab.first_rows if winner is not None else []
    lists = (set(entries.split_names(name_key(row.at(player)))) for row in rows)
    among = sum(
        len(names) > 1 and name_key(row.at(winner or 0)) in names
        for row, names in zip(rows, lists, strict=True)
    )
    return among > len(rows) / 2


def _numbers_plays(tab: SampledTab, roles: dict[int, Role], column: int) -> bool:
    """Whether it parts the rows into plays of two or more, with nobody in one twice."""
    columns = {str(role): n for n, role in roles.items()} | {"play": column}
    table = Table(frozenset(columns), [replace(row, columns=columns) for row in tab.rows])
    keys = zip(
        *(CarriedColumn(table, name).filled() for name in ("play", "date", "game")), strict=True
    )
    plays = defaultdict(list)
    for key, name in zip(keys, table.cells("player"), strict=True):
        plays[key].append(name_key(name))
    named = ([name for name in names if name != "guest"] for names in plays.values())
    return (
        all(len(set(names)) == len(names) for names in named)
        and sum(len(names) == 1 for names in plays.values()) <= len(plays) / 4
    )


def _is_turn_order(tab: SampledTab, rank: int, player: int, winner: int) -> bool:
    """Whether a "rank" or "position" is the order of turns, because its 1 often loses."""
    firsts = (row for row in tab.rows if re.fullmatch(r"1(?:[.,]0|st)?", row.at(rank)))
    won = [has_won(row.at(player), row.at(winner)) for row in islice(firsts, SAMPLE)]
    return bool(tab.sample(winner)) and won.count(False) > len(won) / 4


def _defies_scores(tab: SampledTab, rank: int, score: int) -> bool:
    """Whether ranks 1, 2, 3 often have scores that neither fall nor rise."""
    rows = tab.first_rows
    in_order = []
    for three in zip(rows, rows[1:], rows[2:], strict=False):
        if [row.at(rank) for row in three] == ["1", "2", "3"]:
            with suppress(Refused):
                a, b, c = (parse_score(row.at(score)) or 0 for row in three)
                in_order.append(a >= b >= c or a <= b <= c)
    return in_order.count(False) > max(len(in_order) / 3, 1)
