"""The cells of the Board, drawn in Python since a template is slow over hundreds of them."""

from fractions import Fraction
from functools import lru_cache
from html import escape
from urllib.parse import urlencode

from django.utils.safestring import SafeString

from dailies.day_board import DayBoard
from dailies.models import Puzzle
from dailies.standings import Cell
from dailies.wording import figure_words
from groups.ui.wording import number

_TYPED = '<i title="Typed in">*</i>'


@lru_cache(maxsize=4096)
def points(value: Fraction) -> str:
    """To two places. A Board has hundreds of cells, and few different figures."""
    return number(value, 2)


def row_of_cells(board: DayBoard, player: int) -> SafeString:
    results = f"{board.rulebook.group.url('puzzle_today')}results/"
    cells = [
        _result(board, puzzle, cell, f"{results}{cell.result_id}/")
        if (cell := board.cells.get((player, puzzle.pk)))
        else _no_result(board, puzzle, player)
        for puzzle in board.line_up
    ]
    return SafeString("".join(f'<td class="cell">{cell}</td>' for cell in cells))


def _result(board: DayBoard, puzzle: Puzzle, cell: Cell, url: str) -> str:
    kind = {1: "top", None: "out"}.get(cell.place, "placed")
    words = "not solved" if cell.figure is None else figure_words(puzzle.measure, cell.figure)
    if cell.figure is not None and puzzle.hint_cost:
        words += ", with any hint cost"
    mark = cell.mark + (_TYPED if cell.result_id in board.typed else "")
    inside = f"{_badge(board, puzzle)}<b>{mark}</b> <small>{points(cell.points)}</small>"
    return _element(kind, f"{puzzle}: {words}", inside, url)


def _no_result(board: DayBoard, puzzle: Puzzle, player: int) -> str:
    reader = board.request.actor.player
    url = _way_in(board, puzzle) if reader and reader.pk == player and not board.is_final else ""
    if board.presence and (player, puzzle.slug) in board.presence.at_play:
        return _element("live", puzzle.name, f"{_badge(board, puzzle)}<b>Playing</b>", url)
    return _element("dnp", puzzle.name, f"{_badge(board, puzzle)}<b>DNP</b> <small>0</small>", url)


def _way_in(board: DayBoard, puzzle: Puzzle) -> str:
    """Today goes unsaid, so that a Board left open overnight leads to the new day's puzzle."""
    group, is_today = board.rulebook.group, board.date == board.today
    if puzzle.is_house and is_today:
        return group.url("play_puzzle", puzzle.slug)
    if puzzle.is_house:
        return group.url("play_daily", puzzle.slug, board.date)
    if puzzle not in board.typeable:
        return ""
    query = urlencode({"puzzle": puzzle.slug} | ({} if is_today else {"date": str(board.date)}))
    return f"{group.url('enter_result')}?{query}"


def _badge(board: DayBoard, puzzle: Puzzle) -> str:
    """Says which puzzle a cell is for, where a phone shows no column headings."""
    if not board.is_wrapped:
        return ""
    if puzzle.is_house:
        return f'<svg aria-hidden="true"><use href="#picture-{puzzle.slug}"/></svg>'
    return f'<span data-label="{escape(puzzle.spec.label)}"></span>'


def _element(kind: str, title: str, inside: str, url: str) -> str:
    attributes = f'class="{kind}" title="{escape(title)}"'
    if url:
        return f'<a {attributes} href="{escape(url)}">{inside}</a>'
    return f"<span {attributes}>{inside}</span>"
