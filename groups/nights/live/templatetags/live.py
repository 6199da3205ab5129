"""Live scoring's fragment, for the pages that offer it."""

from decimal import Decimal

from django import template
from django.utils.safestring import SafeString

from groups.fragments import fragment
from groups.nights.live import queries
from groups.nights.live.models import Sheet
from groups.nights.live.tally import Row
from groups.wording import number

register = template.Library()

SHEETS_SHOWN = 3


@register.simple_tag(takes_context=True)
def unfinished_sheets(context: template.Context) -> SafeString:
    # There is seldom one, and asking for their games and people takes time even then.
    any_open = Sheet.objects.filter(status=Sheet.Status.OPEN).exists()
    sheets = list(queries.unfinished()[: SHEETS_SHOWN + 1]) if any_open else []
    tables = [queries.Table.of(sheet) for sheet in sheets[:SHEETS_SHOWN]]
    return fragment(context, "live/unfinished.html", tables=tables, more=sheets[SHEETS_SHOWN:])


@register.filter
def on_line(row: Row, line: int) -> Decimal | None:
    return row.cells.get(line)


@register.filter
def cell(amount: Decimal | None) -> str:
    return "–" if amount is None else number(amount)
