"""Reads a spreadsheet of plays: finds each tab's header, settles its columns, reads its rows."""

import re
from collections import Counter
from dataclasses import dataclass, replace

from groups.imports import limits
from groups.imports.cells import Line, Worksheet, read_worksheets
from groups.imports.dates import order_shown_by
from groups.imports.files import File
from groups.imports.limits import check_limit
from groups.imports.messages import quote
from groups.imports.options import Options, Question
from groups.imports.tables import (
    Table,
    check_distinct,
    header_key,
    is_summary_tab,
    left_out,
    rows_under,
)
from groups.nights.inputs import PlayFile, PlayInput
from groups.nights.readers import headers, questions
from groups.nights.readers.detail_columns import DetailColumns
from groups.nights.readers.guessing import GuessedTab
from groups.nights.readers.guessing.missing import possible_games
from groups.nights.readers.play_rows import PlayRows
from groups.nights.readers.plays_from_rows import to_inputs
from groups.nights.readers.roles import Layout, Role, Roles, layout_of
from groups.nights.readers.seat_counts import check_seat_count
from groups.nights.readers.seat_rows import read_seat_rows
from groups.nights.readers.totals import is_summary, with_rounds_added_up, without_totals

_SHOWN = 3
_PARTS = re.compile("(?:scoring|score)?(?:category|type|item|part)|round|hand|deal|turn")
_BACKGAMMON_HEADER = re.compile("cube|gammon|hints")


@dataclass(frozen=True)
class Column:
    """A column as the import page shows it, with sample cells and our guess."""

    number: int  # its key in `Options.columns`
    header: str
    samples: tuple[str, ...]
    role: Role  # our guess


def read_spreadsheet(file: File, options: Options) -> PlayFile | None:
    settled = _tabs_with_roles(file.parsed(_guessed_tabs), options)
    if not settled:
        return None
    if any(Role.DATE in roles.values() for _, roles in settled):
        settled = [(s, roles) for s, roles in settled if not _is_summary_tab(s, roles)]
    check_seat_count(settled)
    read = {id(tab.worksheet) for tab, _ in settled}
    skipped = [
        f"The tab {quote(worksheet.tab)}: it was not recognised as plays. If it holds results, "
        "import it as a file of its own."
        for worksheet in read_worksheets(file)
        if id(worksheet) not in read
    ]
    notes: list[str] = []
    plays: list[PlayInput] = []
    mapped = _tab_to_ask_about(file.parsed(_guessed_tabs))[0]
    for tab, roles in settled:
        if tab is mapped and not options.columns:
            questions.ask_about_columns(tab, roles, options)
    tables = [_table(tab, roles, skipped) for tab, roles in settled]
    triples = [(*each, table) for each, table in zip(settled, tables, strict=True)]
    days = (cell for table in tables for cell in table.cells("date"))
    options = replace(options, date_order=options.date_order or order_shown_by(days))
    all_roles = questions.with_figures(triples, options)
    for (tab, _, table), roles in zip(triples, all_roles, strict=True):
        if layout_of(roles) is Layout.SEAT_ROWS:
            parsed = read_seat_rows(table, options)
        else:
            parsed = PlayRows(table, tab.headers, roles, skipped, notes).read(options)
        parsed = without_totals(parsed, skipped)
        DetailColumns(tab.headers, roles, notes).read_into(parsed)
        if Role.ROUND in roles.values():
            parsed = with_rounds_added_up(parsed)
        plays += to_inputs(parsed, table)
        check_limit(sum(len(play.seats) for play in plays), limits.MAX_RESULTS, "seats")
        notes += left_out(tab.worksheet, tab.header, roles)
    if guests := dict.fromkeys(quote(s.stand_in) for p in plays for s in p.seats if s.stand_in):
        notes.append(f"Read as an unnamed guest: {', '.join(guests)}.")
    return PlayFile(
        f"Sheet of plays, {layout_of(settled[0][1])}",
        tuple(sorted(plays, key=lambda play: play.date)),
        skipped=tuple(skipped),
        notes=tuple(dict.fromkeys(notes)),
    )


def spreadsheet_columns(file: File) -> list[Column]:
    """The columns of the tab that `Options.columns` describes. Empty if the file is no table."""
    return [
        Column(number, header, tuple(cells[:_SHOWN]), roles.get(number, Role.IGNORE))
        for tab in _tab_to_ask_about(file.parsed(_guessed_tabs))
        for roles in [_suggested(tab)]
        for number, header in enumerate(tab.headers)
        if (cells := [cell[:60] for cell in dict.fromkeys(tab.sample(number))]) or header
    ]


def _suggested(tab: GuessedTab) -> Roles:
    """The guess, and the likeliest answers to the questions that it leaves."""
    roles = tab.guess.roles | dict.fromkeys(questions.round_columns(tab), Role.ROUND)
    return roles | {
        columns[0]: role
        for role, columns in questions.missing(tab, roles)
        if not tab.guess.doubt or headers.hints_at_the_game(tab.headers[columns[0]])
    }


def ask_for_columns(file: File) -> None:
    """For a file that no reader of any activity knew: if it is a table, ask what it holds."""
    for tab in _tab_to_ask_about(file.parsed(_guessed_tabs)):
        doubt = tab.guess.doubt or "No column gives a date or game."
        if _is_another_activity(tab):
            needs = "Daily results need columns headed date, player, puzzle and result."
            if "puzzle" not in map(header_key, tab.headers):
                needs = "Backgammon games need columns headed date, winner and loser."
            raise Question(f"{needs} If these are plays, say what each holds.", field="columns")
        raise Question(f"{doubt} Say what each column holds, or rename it.", field="columns")


def has_tab_of_plays(file: File) -> bool:
    return any(
        _is_guessed(tab)
        and not _is_another_activity(tab, game="any")
        and not is_summary_tab(tab.worksheet.tab)
        for tab in file.parsed(_guessed_tabs)
    )


def lacks_only_a_game(file: File) -> bool:
    """Whether a tab of winners and losers would be read as plays, if it had a game."""
    return any(
        _is_another_activity(tab) and not _is_another_activity(tab, game="any") and _is_guessed(tab)
        for tab in file.parsed(_guessed_tabs)
    )


def _tab_to_ask_about(tabs: list[GuessedTab]) -> list[GuessedTab]:
    """The tab to ask about, if there is any. The first is often a league table."""

    def need(tab: GuessedTab) -> tuple[bool, int]:
        guess = tab.guess
        return bool(guess.unlikely) and Role.DATE in guess.roles.values(), len(tab.lines)

    return [max(tabs, key=need)] if tabs else []


def _tabs_with_roles(tabs: list[GuessedTab], options: Options) -> list[tuple[GuessedTab, Roles]]:
    """Each tab that can be read, with its roles. Tabs that are headed alike share a mapping."""
    settled: list[tuple[GuessedTab, Roles]] = []
    for tab in tabs:
        named = questions.named_roles(tab, options)
        if options.columns and tab.headers == _tab_to_ask_about(tabs)[0].headers:
            settled.append((tab, questions.chosen_roles(tab, options)))
        elif _is_meant(tab, named, options) and (
            _is_guessed(tab) or tab.headers == _tab_to_ask_about(tabs)[0].headers
        ):
            settled.append((tab, questions.corrected(tab.guess.roles, named)))
        elif not _is_another_activity(tab, options.game) and _is_guessed(tab):
            roles = tab.guess.roles
            held = Counter(roles.values())
            alone = [column for column, role in roles.items() if held[role] == 1]
            check_distinct(tab.worksheet, tab.header, alone)
            settled.append((tab, roles))
    return settled


def _is_meant(tab: GuessedTab, named: Roles, options: Options) -> bool:
    """Whether `--column` applies. It is given once for all files, some not of plays."""
    is_ours = Role.GAME in named.values() or not _is_another_activity(tab, options.game)
    return bool(named) and is_ours


def _table(tab: GuessedTab, roles: Roles, skipped: list[str]) -> Table:
    columns = {str(role): column for column, role in roles.items()}
    margin_notes = layout_of(roles) is Layout.PLACE_COLUMNS
    if (part := _column_of_parts(tab, roles)) is not None:
        columns["part"] = part
    rows = []
    for row in rows_under(tab.worksheet, tab.header, columns, margin_notes=margin_notes):
        if is_summary(row) and header_key(row["part"]) != "total":
            skipped.append(f"{row.where}: it sums up the rows above.")
        else:
            rows.append(row)
    return Table(frozenset(columns), rows)


def _column_of_parts(tab: GuessedTab, roles: Roles) -> int | None:
    """On a score pad, the column that says "Birds", "Eggs" and then "Total"."""
    if layout_of(roles) is Layout.PLAYER_COLUMNS:
        for column, header in enumerate(tab.headers):
            is_free = column not in roles and _PARTS.fullmatch(header_key(header))
            if is_free and len(cells := set(map(header_key, tab.sample(column)))) > 2:
                return column if "total" in cells else None
    return None


def _is_summary_tab(tab: GuessedTab, roles: Roles) -> bool:
    """Whether it is a league table, which looks like plays but has no dates."""
    return Role.DATE not in roles.values() and is_summary_tab(tab.worksheet.tab)


def _guessed_tabs(file: File) -> list[GuessedTab]:
    return [tab for worksheet in read_worksheets(file) if (tab := _with_header(worksheet))]


def _with_header(worksheet: Worksheet) -> GuessedTab | None:
    likely: list[GuessedTab] = []
    for line in worksheet.head:
        keys = set(map(header_key, line.cells)) - {""}
        # One much like an earlier one heads a second table, and taking it would lose the first.
        if headers.could_head_plays(line.cells) and all(
            len(keys.intersection(map(header_key, above.headers))) < 2 for above in likely
        ):
            likely.append(GuessedTab(worksheet, line))
    if len(likely) == 1:
        return likely[0]
    if likely:
        # A title such as "Game, Azul, Spring" names fewer columns than the header below it.
        return max(likely[:3], key=lambda tab: (not tab.guess.doubt, len(tab.guess.roles)))
    header = _unfamiliar_header(worksheet)
    return GuessedTab(worksheet, header) if header else None


def _unfamiliar_header(worksheet: Worksheet) -> Line | None:
    """The first wide row, if it is made of short words and the rows below line up with it."""
    widths = [sum(bool(cell.strip()) for cell in line.cells) for line in worksheet.head]
    for at, (line, width) in enumerate(zip(worksheet.head, widths, strict=True)):
        if width >= 2 and width > max(widths) / 2:
            words = [cell for cell in line.cells if re.fullmatch(r"\s*[^\W\d][^:\n]{0,60}:?", cell)]
            below = worksheet.head[at + 1 :]
            alike = sum(
                len(row.cells) == len(line.cells) or not worksheet.delimiter for row in below
            )
            return line if len(words) > width / 2 and alike > len(below) * 0.7 else None
    return None


def _is_guessed(tab: GuessedTab) -> bool:
    return headers.could_head_plays(tab.headers) and not tab.guess.doubt


def _is_another_activity(tab: GuessedTab, game: str = "") -> bool:
    """Whether it has the columns of the dailies or the backgammon CSV."""
    keys = set(map(header_key, tab.headers))
    games = [column for column, role in tab.guess.roles.items() if role is Role.GAME]
    if "cube" in keys or ("puzzle" in keys and ("result" in keys or not games)):
        return True
    if "player" in keys or not {"winner", "loser"} <= keys:
        return False
    if named := [cell for n in games for cell in tab.sample(n)]:
        return all(header_key(cell) == "backgammon" for cell in named)
    if header_key(game) == "backgammon" or _speaks_of_backgammon(tab):
        return True
    maybe = possible_games(tab, tab.guess.roles)
    return not game and not any(headers.hints_at_the_game(tab.headers[n]) for n in maybe)


def _speaks_of_backgammon(tab: GuessedTab) -> bool:
    results = [n for n in range(len(tab.headers)) if n not in tab.guess.roles]
    cells = (header_key(cell) for n in results for cell in tab.sample(n))
    return any(map(_BACKGAMMON_HEADER.search, map(header_key, tab.headers))) or any(
        cell in ("gammon", "backgammon") for cell in cells
    )
