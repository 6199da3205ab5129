"""The puzzles' filters, and their parts of pages that belong to `groups`."""

from fractions import Fraction
from html import escape

from django import template
from django.utils.safestring import SafeString

from dailies import todays_set, wording
from dailies.board_cells import points, row_of_cells
from dailies.catalogue import Measure
from dailies.day_board import DayBoard
from dailies.forms.pasting import PasteForm
from dailies.models import DailyResult, Puzzle, Total
from dailies.player_stats import PlayerStats
from groups.models import Player
from groups.ui.fragments import fragment
from groups.ui.wording import number
from scoring.rounding import half_up

register = template.Library()
register.filter(wording.place_name)
register.filter(wording.three_places)
register.filter("points", points)

_COLOURS = ("black", "white", "yellow", "green", "orange", "blue", "purple")
_SQUARES = {
    ord(square): f'<i class="{colour}">{square}</i>'
    for square, colour in zip("⬛⬜🟨🟩🟧🟦🟪", _COLOURS, strict=True)
}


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
def drawn(grid: str) -> SafeString:
    """A share text's grid, with its squares drawn alike on every device."""
    return SafeString(escape(grid).translate(_SQUARES))


@register.filter
def mode_name(mode: str) -> str:
    return wording.MODES[mode]


@register.simple_tag(takes_context=True)
def board_cells(context: template.Context, row: Total) -> SafeString:
    return row_of_cells(context["board"], row.player_id)


@register.simple_tag(takes_context=True)
def tiles(context: template.Context, board: DayBoard) -> SafeString:
    return fragment(context, "dailies/tiles.html", tiles=todays_set.tiles(board))


@register.simple_tag
def has_any_results() -> bool:
    return DailyResult.objects.exists()


@register.simple_tag(takes_context=True)
def paste_box(context: template.Context) -> SafeString:
    actor = context["actor"]
    # With no picker where one can be done without: in a large group it would outweigh the Board.
    form = PasteForm(actor=actor, picker=actor.player is None)
    may_type = bool(context["board"].typeable)
    return fragment(context, "dailies/paste_box.html", form=form, on_board=True, may_type=may_type)


@register.simple_tag(takes_context=True)
def todays_board(context: template.Context) -> DayBoard:
    return DayBoard(context["request"], context["group"].today())


@register.simple_tag(takes_context=True)
def puzzle_stats(context: template.Context, player: Player) -> PlayerStats:
    return PlayerStats(context["group"], player)
