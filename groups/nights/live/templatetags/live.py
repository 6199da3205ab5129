"""Tags that put live scoring on other apps' pages, and filters for the sheet's own templates."""

import datetime as dt
from decimal import Decimal

from django import template
from django.utils.safestring import SafeString

from groups.nights.live import queries
from groups.nights.live.models import Sheet
from groups.nights.live.scores import ScoreRow, SheetScores
from groups.nights.models import Play
from groups.ui.fragments import fragment
from groups.ui.wording import number

register = template.Library()

SHEETS_SHOWN = 3


@register.simple_tag(takes_context=True)
def unfinished_sheets(context: template.Context) -> SafeString:
    # There is seldom one, and asking for their games and people takes time even then.
    any_open = Sheet.objects.filter(status=Sheet.Status.OPEN).exists()
    sheets = list(queries.unfinished()[: SHEETS_SHOWN + 1]) if any_open else []
    setups = [queries.SheetSetup.of(sheet) for sheet in sheets[:SHEETS_SHOWN]]
    return fragment(context, "live/unfinished.html", setups=setups, more=sheets[SHEETS_SHOWN:])


@register.simple_tag(takes_context=True)
def late_taps_notice(context: template.Context, about: Sheet | Play) -> SafeString:
    """Tells members of taps that reached a sheet, or a play's sheet, after it had ended."""
    if not context["actor"].is_member:
        return SafeString()
    sheets = [about] if isinstance(about, Sheet) else Sheet.objects.filter(play=about)
    taps = list(queries.late_taps().filter(sheet__in=sheets).select_related("sheet"))
    return fragment(context, "live/late_notice.html", taps=taps) if taps else SafeString()


@register.filter
def for_seat(by_seat: dict[str, str], seat: int | str) -> str:
    return by_seat.get(str(seat), "")


@register.filter
def on_line(row: ScoreRow, line: int) -> Decimal | None:
    return row.cells.get(line)


@register.filter
def side_of(scores: SheetScores, row: ScoreRow) -> ScoreRow:
    return scores.side_with(row.seat)


@register.filter
def stopwatch(time: dt.timedelta) -> str:
    """As 0:52 or 1:02:03."""
    minutes, seconds = divmod(int(time.total_seconds()), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


@register.filter
def cell(amount: Decimal | None) -> str:
    return "–" if amount is None else number(amount)
