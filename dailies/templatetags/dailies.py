"""The puzzles' filters, and their parts of pages that belong to `groups`."""

from fractions import Fraction
from functools import lru_cache
from html import escape
from urllib.parse import urlencode

from django import template
from django.utils.safestring import SafeString

from dailies import wording
from dailies.catalogue import Measure
from dailies.forms.pasting import PasteForm
from dailies.models import DailyResult, Puzzle, Total
from dailies.player_stats import PlayerStats
from dailies.table_pages import DayBoard
from groups.models import Player
from groups.ui.fragments import fragment
from groups.ui.wording import number
from scoring.rounding import half_up

register = template.Library()
register.filter(wording.place_name)

_LINKED = '<td class="cell"><a class="{}" href="{}"><b>{}</b> <small>{}</small></a></td>'
_DNP = '<td class="cell"><span class="dnp"><b>DNP</b> <small>0</small></span></td>'


@register.filter
@lru_cache(maxsize=4096)
def points(value: Fraction) -> str:
    """To two places. A Board has hundreds of cells, and few different figures."""
    return number(value, 2)


@register.filter
def three_places(value: Fraction) -> str:
    """With its trailing zeros, so that a column of averages lines up."""
    return f"{half_up(value * 1000) / 1000:.3f}"


@register.filter
def in_measure_of(figure: int, puzzle: Puzzle) -> str:
    return wording.amount(puzzle.measure, figure)


@register.filter
def mean_of(figure: Fraction | None, puzzle: Puzzle) -> str:
    if figure is None:
        return "–"
    is_timed = puzzle.measure == Measure.SECONDS
    return wording.clock(half_up(figure)) if is_timed else number(figure, 1)


@register.filter
def figure_in(figure: int | None, puzzle: Puzzle) -> str:
    return mean_of(None if figure is None else Fraction(figure), puzzle)


@register.filter
def mode_name(mode: str) -> str:
    return wording.MODES[mode]


@register.simple_tag(takes_context=True)
def board_cells(context: template.Context, row: Total) -> SafeString:
    """A row of the Board, in Python since a template is slow over hundreds of cells."""
    board, me = context["board"], context["actor"].player
    root = context["group"].url("puzzle_today")
    may_enter = me is not None and row.player_id == me.pk and not board.is_final
    parts = []
    for puzzle in board.line_up:
        if cell := board.cells.get((row.player_id, puzzle.pk)):
            kind = {1: "top", None: "out"}.get(cell.place, "placed")
            url = f"{root}results/{cell.result_id}/"
            parts.append(_LINKED.format(kind, escape(url), cell.mark, points(cell.points)))
        elif may_enter:
            # Today goes unsaid, so that a Board left open overnight leads to the new day's form.
            date = {} if board.date == board.today else {"date": board.date}
            query = urlencode({"puzzle": puzzle.slug, **date})
            url = f"{context['group'].url('enter_result')}?{query}"
            parts.append(_LINKED.format("dnp", escape(url), "DNP", 0))
        else:
            parts.append(_DNP)
    return SafeString("".join(parts))


@register.simple_tag
def has_any_results() -> bool:
    return DailyResult.objects.exists()


@register.simple_tag(takes_context=True)
def paste_box(context: template.Context) -> SafeString:
    actor = context["actor"]
    # With no picker where one can be done without: in a large group it would outweigh the Board.
    form = PasteForm(actor=actor, picker=actor.player is None)
    return fragment(context, "dailies/paste_box.html", form=form, on_board=True)


@register.simple_tag(takes_context=True)
def todays_board(context: template.Context) -> DayBoard:
    return DayBoard(context["request"], context["group"].today())


@register.simple_tag(takes_context=True)
def puzzle_stats(context: template.Context, player: Player) -> PlayerStats:
    return PlayerStats(context["group"], player)
