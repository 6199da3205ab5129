"""What to ask about a sheet's columns, and reading the answers."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from groups.errors import Refused
from groups.imports.messages import quote
from groups.imports.options import Options, Question
from groups.imports.tables import Table, columns_headed
from groups.nights.readers import headers
from groups.nights.readers.figures import could_be_places
from groups.nights.readers.guessing import GuessedSheet
from groups.nights.readers.guessing.missing import possible_dates, possible_games
from groups.nights.readers.plays_from_rows import game_of_tab
from groups.nights.readers.roles import OF_A_SEAT, OWN_COLUMN, Role, Roles, fault
from groups.ui.wording import listed

_REPEATABLE = {*OF_A_SEAT, *OWN_COLUMN, Role.FINISHER}
_FIGURES = {"places": Role.PLAYER_PLACE, "scores": Role.PLAYER_SCORE, "mixed": Role.PLAYER_EITHER}


class Missing(NamedTuple):
    """The date or game, which no header gives, and the columns that may hold it."""

    role: Role
    columns: list[int]


def chosen_roles(sheet: GuessedSheet, options: Options) -> Roles:
    """From the page, which gives every column's."""
    roles = {column: _role(role) for column, role in options.columns.items()}
    if not all(0 <= column < len(sheet.headers) for column in roles):
        raise Refused("The sheet has no such column.", field="columns")
    return _checked(roles)


def named_roles(sheet: GuessedSheet, options: Options) -> Roles:
    """From the command line, which gives a few: only those that this sheet has."""
    return {
        column: _role(role)
        for name, role in options.named_columns.items()
        for column in columns_headed(sheet.headers, name)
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


def missing(sheet: GuessedSheet, roles: Roles) -> Iterator[Missing]:
    if Role.DATE not in roles.values() and (columns := possible_dates(sheet, roles)):
        yield Missing(Role.DATE, columns)
    if Role.GAME not in roles.values() and (columns := possible_games(sheet, roles)):
        is_hinted = headers.hints_at_the_game(sheet.headers[columns[0]])
        if is_hinted or not game_of_tab(sheet.worksheet.tab):
            yield Missing(Role.GAME, columns)


def ask_about_columns(sheet: GuessedSheet, roles: Roles, options: Options) -> None:
    """Raise `Question` for those that may be the date or game, or may not be players."""
    answered = named_roles(sheet, options)
    asked = []
    spoken_for = set(answered)
    for role, columns in missing(sheet, roles):
        is_given = options.date if role is Role.DATE else options.game
        if not is_given and (open_ := [n for n in columns if n not in answered]):
            spoken_for.update(open_)
            names = " or ".join(_headers(sheet, open_[:3]))
            asked.append(f"No column is headed “{role.label}”. Does {names} give the {role}?")
    if unlikely := [n for n in sheet.guess.unlikely if n not in spoken_for]:
        asked.append(
            f"{listed(_headers(sheet, unlikely))} would become "
            f"{'a player' if len(unlikely) == 1 else 'players'}, but may be something else."
        )
    if asked:
        raise Question(f"{' '.join(asked)} Say what each column holds.", field="columns")


def _headers(sheet: GuessedSheet, columns: Sequence[int]) -> list[str]:
    return [quote(sheet.headers[n]) if sheet.headers[n] else f"column {n + 1}" for n in columns]


def with_figures(
    sheets: Sequence[tuple[GuessedSheet, Roles, Table]], options: Options
) -> list[Roles]:
    """Each sheet's roles, once it is known whether its bare numbers are places or scores."""
    bare = [_bare_columns(sheet, roles) for sheet, roles, _ in sheets]
    doubtful = [
        columns if columns and could_be_places(table, columns) else []
        for columns, (_, _, table) in zip(bare, sheets, strict=True)
    ]
    if any(doubtful) and not options.figures:
        raise Question(
            "The numbers in the players’ columns could be places or scores. Say which.",
            field="figures",
        )
    role = _FIGURES[options.figures or "scores"]
    return [
        {**roles, **dict.fromkeys(columns, role)}
        for columns, (_, roles, _) in zip(doubtful if any(doubtful) else bare, sheets, strict=True)
    ]


def _bare_columns(sheet: GuessedSheet, roles: Roles) -> list[int]:
    """Those taken for a player's scores, although nothing says that they are."""
    if not {Role.SCORING, Role.PLAYER_PLACE, Role.PLAYER_EITHER}.isdisjoint(roles.values()):
        return []
    columns = [n for n, role in roles.items() if role is Role.PLAYER_SCORE]
    return [] if all(headers.role_in(sheet.headers[n]) for n in columns) else columns
