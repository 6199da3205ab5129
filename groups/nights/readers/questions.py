"""Asks about a spreadsheet's doubtful columns, and applies the answers."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from groups.errors import Refused
from groups.imports.messages import quote
from groups.imports.options import Options, Question
from groups.imports.tables import Table, columns_headed, header_key
from groups.nights.readers import headers
from groups.nights.readers.figures import could_be_places
from groups.nights.readers.guessing import GuessedTab
from groups.nights.readers.guessing.missing import possible_dates, possible_games
from groups.nights.readers.plays_from_rows import game_of_tab
from groups.nights.readers.roles import OF_A_SEAT, OWN_COLUMN, Layout, Role, Roles, fault, layout_of
from groups.ui.wording import listed

_REPEATABLE = {*OF_A_SEAT, *OWN_COLUMN, Role.FINISHER}
_FIGURES = {"places": Role.PLAYER_PLACE, "scores": Role.PLAYER_SCORE, "mixed": Role.PLAYER_EITHER}


class MissingColumn(NamedTuple):
    """The date or game, which no header gives, and the columns that may hold it."""

    role: Role
    columns: list[int]


def chosen_roles(tab: GuessedTab, options: Options) -> Roles:
    """The roles chosen on the import page, which gives one for every column."""
    roles = {column: _role(role) for column, role in options.columns.items()}
    if not all(0 <= column < len(tab.headers) for column in roles):
        raise Refused("The sheet has no such column.", field="columns")
    return _checked(roles)


def named_roles(tab: GuessedTab, options: Options) -> Roles:
    """The roles given with `--column`, for the headers that this tab has."""
    return {
        column: _role(role)
        for name, role in options.named_columns.items()
        for column in columns_headed(tab.headers, name)
    }


def corrected(guessed: Roles, named: Roles) -> Roles:
    taken = set(named.values()) - _REPEATABLE
    return _checked({**{n: role for n, role in guessed.items() if role not in taken}, **named})


def _role(text: str) -> Role:
    try:
        return Role(text or Role.IGNORE)
    except ValueError as error:
        raise Refused(
            f"{quote(text)} is not something a column can hold. Use one of {', '.join(Role)}.",
            field="columns",
        ) from error


def _checked(roles: Roles) -> Roles:
    held = {column: role for column, role in sorted(roles.items()) if role is not Role.IGNORE}
    if problem := fault(held):
        raise Question(problem, field="columns")
    return held


def missing(tab: GuessedTab, roles: Roles) -> Iterator[MissingColumn]:
    if Role.DATE not in roles.values() and (columns := possible_dates(tab, roles)):
        yield MissingColumn(Role.DATE, columns)
    if Role.GAME not in roles.values() and (columns := possible_games(tab, roles)):
        is_hinted = headers.hints_at_the_game(tab.headers[columns[0]])
        if is_hinted or not game_of_tab(tab.worksheet.tab):
            yield MissingColumn(Role.GAME, columns)


def round_columns(tab: GuessedTab) -> list[int]:
    """Any column that counts rounds of scores within one date and game, with no row of totals."""
    roles = tab.guess.roles
    held = {role for column, role in roles.items() if not headers.is_round(tab.headers[column])}
    if held.isdisjoint({Role.SCORE, Role.PLAYER_SCORE}) or held & {Role.WINNER, Role.PLACE}:
        return []
    return [
        column
        for column, header in enumerate(tab.headers)
        if headers.is_round(header)
        and (roles.get(column) is Role.PLAY or layout_of(roles) is not Layout.SEAT_ROWS)
        and "total" not in map(header_key, tab.sample(column))
        and _has_several_rounds(tab, roles, column)
    ][:1]


def _has_several_rounds(tab: GuessedTab, roles: Roles, column: int) -> bool:
    same = [n for n, role in roles.items() if role in (Role.DATE, Role.GAME, Role.PLAY)]
    return any(
        len({above.at(column), row.at(column)} - {""}) == 2
        and all(row.at(n) in ("", above.at(n)) for n in same if n != column)
        for above, row in pairwise(tab.rows)
    )


def ask_about_columns(tab: GuessedTab, roles: Roles, options: Options) -> None:
    """Raise `Question` for columns that may be the date or game, or may not be players."""
    answered = named_roles(tab, options)
    asked = []
    spoken_for = set(answered)
    for role, columns in missing(tab, roles):
        is_given = options.date if role is Role.DATE else options.game
        if not is_given and (open_ := [n for n in columns if n not in answered]):
            spoken_for.update(open_)
            names = " or ".join(_headers(tab, open_[:3]))
            asked.append(f"No column is headed “{role.label}”. Does {names} give the {role}?")
    if unlikely := [n for n in tab.guess.unlikely if n not in spoken_for]:
        asked.append(
            f"{listed(_headers(tab, unlikely))} would become "
            f"{'a player' if len(unlikely) == 1 else 'players'}, but may be something else."
        )
    asked += [
        f"Is each {quote(tab.headers[n])} a play of its own, or are they to be added up?"
        for n in round_columns(tab)
        if n not in answered
    ]
    if asked:
        raise Question(f"{' '.join(asked)} Say what each column holds.", field="columns")


def _headers(tab: GuessedTab, columns: Sequence[int]) -> list[str]:
    return [quote(tab.headers[n]) if tab.headers[n] else f"column {n + 1}" for n in columns]


def with_figures(tabs: Sequence[tuple[GuessedTab, Roles, Table]], options: Options) -> list[Roles]:
    """Each tab's roles, once it is known whether its bare numbers are places or scores."""
    bare = [_bare_columns(tab, roles) for tab, roles, _ in tabs]
    doubtful = [
        columns if columns and could_be_places(table, columns) else []
        for columns, (_, _, table) in zip(bare, tabs, strict=True)
    ]
    if any(doubtful) and not options.figures:
        raise Question(
            "The numbers in the players’ columns could be places or scores. Say which.",
            field="figures",
        )
    role = _FIGURES[options.figures or "scores"]
    return [
        {**roles, **dict.fromkeys(columns, role)}
        for columns, (_, roles, _) in zip(doubtful if any(doubtful) else bare, tabs, strict=True)
    ]


def _bare_columns(tab: GuessedTab, roles: Roles) -> list[int]:
    """The columns taken for a player's scores, although nothing says that they are."""
    if not {Role.SCORING, Role.PLAYER_PLACE, Role.PLAYER_EITHER}.isdisjoint(roles.values()):
        return []
    columns = [n for n, role in roles.items() if role is Role.PLAYER_SCORE]
    return [] if all(headers.role_in(tab.headers[n]) for n in columns) else columns
