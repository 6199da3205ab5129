"""The shelf's fragments, for a game's page and a planned night's."""

from django import template
from django.utils.safestring import SafeString

from groups.nights.models import Expansion, Game
from groups.nights.planning.models import Plan
from groups.ui.fragments import fragment
from groups.ui.wording import counted
from shelf import boxes
from shelf.covers import cover_of
from shelf.suggestions import Suggestions, is_open
from shelf.tables import propose_tables
from shelf.win_rates import win_rates

register = template.Library()
register.simple_tag(boxes.box_of)
register.simple_tag(win_rates)

# The longest title, and the longest word in it, for each size of lettering but the smallest.
_LETTERING = {"large": (16, 8), "medium": (30, 11)}


@register.simple_tag(takes_context=True)
def cover(context: template.Context, game: Game) -> SafeString:
    length, word = len(game.name), max(map(len, game.name.split()), default=0)
    sizes = (size for size, most in _LETTERING.items() if length <= most[0] and word <= most[1])
    return fragment(
        context,
        "shelf/cover.html",
        title=game.name,
        cover=cover_of(game.name),
        lettering=next(sizes, "small"),
    )


@register.simple_tag
def expansions_of(game: Game) -> list[Expansion]:
    return [first for first, *_ in boxes.expansions_of(game).values()]


@register.filter
def as_length(minutes: int) -> str:
    """Such as "45 min", "2 hours" or "2 h 30 min"."""
    hours, rest = divmod(minutes, 60)
    if hours and not rest:
        return counted(hours, "hour")
    return f"{minutes} min" if hours < 2 else f"{hours} h {rest} min"


@register.simple_tag(takes_context=True)
def what_shall_we_play(context: template.Context, plan: Plan) -> SafeString:
    """For members only, and until the night is over."""
    if not (context["actor"].is_member and is_open(plan)):
        return SafeString("")
    night, by_rating = Suggestions(plan), context["request"].GET.get("seating") == "rating"
    player = context["actor"].player
    return fragment(
        context,
        "shelf/what_to_play.html",
        night=night,
        tables=propose_tables(night, by_rating=by_rating),
        by_rating=by_rating,
        seating="?seating=rating" if by_rating else "",
        may_vote=player is not None and player not in night.away,
    )
