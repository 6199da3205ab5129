"""Tags and filters that every template has without loading them."""

from collections.abc import Iterable
from dataclasses import dataclass
from html import unescape
from typing import Any

from django import template
from django.forms import BaseForm
from django.utils.html import format_html, format_html_join, strip_tags
from django.utils.safestring import SafeString

from groups import queries
from groups.access.actors import Actor
from groups.activities import activities_of
from groups.forms.pieces import with_piece
from groups.models import Group, Player, Progress, Result
from groups.notices.looking import note_look
from groups.services.groups import DEMO_SLUG
from groups.streams.waiting import topics_of
from groups.ui import wording
from groups.ui.explanations import explanation
from groups.ui.fragments import fragment
from groups.writes.change_log import with_descriptions

LONG_HEADING = 40

register = template.Library()

register.filter(explanation)
register.filter(wording.number)
register.filter(wording.signed)
register.filter(wording.counted)
register.filter(wording.points_in_words)
register.filter(wording.listed)
register.filter(wording.day)
register.filter(wording.short_day)
register.filter(wording.percent)
register.filter(wording.recent_day)


@register.simple_tag(takes_context=True)
def to(context: template.Context, route: str, *args: object) -> str:
    """`url`, for a page of the current group."""
    return str(context["group"].url(route, *args))


@register.filter
def change(value: wording.Number, places: int = 4) -> SafeString:
    """A gain or a loss, told apart by its sign as well as its colour."""
    direction = "up" if value > 0 else "down" if value < 0 else "level"
    return format_html('<span class="{}">{}</span>', direction, wording.signed(value, places))


@register.simple_block_tag
def h1(content: SafeString) -> SafeString:
    """A heading that holds a name, and is set smaller if that would fill a phone's screen."""
    is_long = len(unescape(strip_tags(content))) > LONG_HEADING
    return format_html('<h1 class="long">{}</h1>' if is_long else "<h1>{}</h1>", content)


@register.filter
def is_demo(group: Group) -> bool:
    return group.slug == DEMO_SLUG and group.is_public


@register.filter
def position(value: int | None) -> str:
    if value == 1:
        return format_html('<span class="first">{}</span>', value)
    return "–" if value is None else str(value)


@register.simple_tag(takes_context=True)
def download(context: template.Context, board: str, date: object = None) -> SafeString:
    """A link to a board as CSV."""
    group = context["group"]
    url = (
        group.url("download_board_on", date, board) if date else group.url("download_board", board)
    )
    return format_html('<a class="more download small no-print" href="{}">Download as CSV</a>', url)


@register.simple_tag
def select_options(groups: list[tuple[str | None, list[dict[str, Any]], int]]) -> SafeString:
    """A select's options. Django's template for each would double the time of the start page."""
    parts = []
    for label, options, _ in groups:
        rows = ((each["value"], " selected" * each["selected"], each["label"]) for each in options)
        html = format_html_join("", '<option value="{}"{}>{}</option>', rows)
        parts.append(
            format_html('<optgroup label="{}">{}</optgroup>', label, html) if label else html
        )
    return SafeString("".join(parts))


@register.filter
def hidden_errors(form: BaseForm) -> bool:
    return any(field.errors for field in form.hidden_fields())


@register.simple_tag(takes_context=True)
def open_flags(context: template.Context, result: Result, may_settle: bool = False) -> SafeString:
    """The open flags on a result. Only members may see them."""
    flags = queries.open_flags(context["group"]).filter(subject=result.public_id)
    return fragment(context, "groups/writes/flags.html", flags=flags, may_settle=may_settle)


@register.simple_tag(takes_context=True)
def flags_to_settle(context: template.Context, result: Result) -> SafeString:
    """The same, inside a form that corrects or deletes it. An admin has a tick for each."""
    flags = queries.open_flags(context["group"]).filter(subject=result.public_id)
    request = context["request"]
    # On a form that has come back, a flag that was raised meanwhile is not ticked unread.
    ticked = request.POST.getlist("settles") if request.POST else [f.public_id for f in flags]
    return fragment(
        context,
        "groups/writes/flags.html",
        flags=flags,
        has_ticks=context["actor"].is_admin,
        ticked=ticked,
    )


@register.simple_tag(takes_context=True)
def result_tools(context: template.Context, result: Result, correct_url: str) -> SafeString:
    actor, group = context["actor"], context["group"]
    if not actor.is_member:
        return SafeString()
    note_look(actor, context["request"].path)  # its log says what became of a flag
    return fragment(
        context,
        "groups/writes/result_tools.html",
        result=result,
        correct_url=correct_url,
        may_delete=actor.may_delete(result),
        may_correct=actor.may_correct(result),
        entries=with_descriptions(
            group, queries.change_log().filter(subject=result.public_id)[:10]
        ),
    )


@register.simple_tag
def piece(player: Player | None, otherwise: str = "meeple") -> SafeString:
    """A player's piece, to go before their name. It has no text. Anybody else's has no colour."""
    classes = player.piece_classes if player else f"piece-{otherwise}"
    return format_html('<span class="piece {}"></span>', classes)


@register.filter
def with_pieces(players: Iterable[Player]) -> SafeString:
    """Ann, Bo and Cy, each after their piece."""
    return SafeString(wording.listed(map(with_piece, players)))


@register.simple_tag(takes_context=True)
def player_link(context: template.Context, player: Player, route: str = "player") -> SafeString:
    """A player's name, with their coloured piece, leading to their page."""
    return format_html(
        '<a class="player {}" href="{}">{}</a>',
        player.piece_classes,
        context["group"].url(route, player.public_id),
        player.name,
    )


@register.simple_tag
def icon(name: str) -> SafeString:
    """One of `groups/ui/icons.html`, which the page must include. Words always stand beside it."""
    return format_html('<svg class="icon" aria-hidden="true"><use href="#icon-{}" /></svg>', name)


@register.simple_tag
def folded(items: list[Any], most: int) -> tuple[list[Any], list[Any]]:
    """Those to show, and those to fold away. One alone would take no less room folded."""
    return (items, []) if len(items) <= most + 1 else (items[:most], items[most:])


@dataclass(frozen=True)
class Tab:
    label: str
    url: str
    is_current: bool
    icon: str = ""


@register.simple_tag(takes_context=True)
def navigation(context: template.Context) -> dict[str, list[Tab] | Tab | None]:
    """The bar's tabs, and the pages and the help of the activity being looked at."""
    request, group = context["request"], context["group"]
    tabs = [Tab("Home", group.url("home"), request.path == group.url("home"), "home")]
    pages, help_tab = [], None
    for activity in activities_of(group):
        here = request.activity == activity.key
        tabs.append(Tab(activity.tab, group.url(activity.pages[0].route), here, activity.key))
        if here:
            urls = [group.url(page.route) for page in activity.pages]
            help_url = group.url(activity.help_route)
            current = max(filter(request.path.startswith, [*urls, help_url]), key=len, default=None)
            pages = [
                Tab(page.label, url, url == current)
                for page, url in zip(activity.pages, urls, strict=True)
            ]
            help_tab = Tab("Help", help_url, help_url == current)
    players = group.url("players")
    tabs.append(Tab("Players", players, not pages and request.path.startswith(players), "players"))
    if context["actor"].is_member:
        tabs.append(Tab("More", group.url("more"), not any(t.is_current for t in tabs), "more"))
    return {"tabs": tabs, "pages": pages, "help": help_tab}


@register.filter
def waiting_topics(actor: Actor) -> str:
    """The nudges that say that what waits for a member has changed."""
    return " ".join(topics_of(actor.player)) if actor.is_member else ""


@register.simple_tag(takes_context=True)
def recalculating(context: template.Context) -> Progress | None:
    """The progress of a replay that this page's numbers are waiting for, if there is one."""
    return queries.recalculation_awaited(context["group"], context["request"].activity)
