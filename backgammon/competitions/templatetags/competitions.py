"""What other pages show of competitions."""

from django import template
from django.utils import timezone
from django.utils.safestring import SafeString

from backgammon.competitions import arranging, queries, wording
from backgammon.competitions.models import Competition, Fixture, Question, Title
from backgammon.competitions.passed_over import suggestions
from backgammon.competitions.services import choices
from backgammon.models import Match
from groups.models import Player
from groups.ui.fragments import fragment

register = template.Library()
register.filter(wording.stage)
register.filter("format_in_words", wording.kind)

QUESTIONS_SHOWN = 5


@register.simple_tag
def way_in(fixture: Fixture, player: Player) -> tuple[str, str] | None:
    return arranging.way_in(fixture, player, timezone.now())


@register.simple_tag(takes_context=True)
def next_fixtures(
    context: template.Context, competition: Competition | None = None, *, others: bool = True
) -> SafeString:
    """Whom the reader plays next and by when, in one competition or in all.

    It also has the matches that await their answer, and with `others` whatever else is on.
    """
    actor = context["actor"]
    running = [competition] if competition else list(queries.unfinished())
    if not running:
        return SafeString()
    fixtures, asked = queries.next_for(actor.player, competition), queries.in_question(competition)
    if not (competition or actor.is_admin):
        asked = asked.filter(queries.involving(actor.player)) if actor.player else asked.none()
    playing = {fixture.competition for fixture in fixtures}
    return fragment(
        context,
        "backgammon/competitions/parts/next.html",
        subject=actor.player,
        fixtures=fixtures,
        asked=asked[:QUESTIONS_SHOWN],
        others=[each for each in running if each not in playing]
        if others and not competition
        else [],
    )


@register.simple_tag(takes_context=True)
def other_competitions(context: template.Context) -> SafeString:
    """Those that are on, in which the reader has nothing to play."""
    others = queries.unfinished()
    if player := context["actor"].player:
        own = queries.open_fixtures().filter(queries.involving(player))
        others = others.exclude(pk__in=own.values("competition"))
    return fragment(
        context, "backgammon/competitions/parts/next.html", fixtures=(), asked=(), others=others
    )


@register.simple_tag(takes_context=True)
def competitions_of(context: template.Context, player: Player) -> SafeString:
    """For a player's page: what they have won, and whom they play next."""
    titles = Title.objects.filter(player=player).select_related("competition")
    return fragment(
        context,
        "backgammon/competitions/parts/next.html",
        subject=player,
        fixtures=queries.next_for(player),
        titles=titles.order_by("-competition__starts_on", "-competition"),
        asked=(),
        others=(),
    )


@register.simple_tag(takes_context=True)
def played_for(
    context: template.Context, one: Player, other: Player, length: int | str | None
) -> SafeString:
    """For a challenge: the fixtures that its match would fill. A single game has no `length`."""
    if not length:
        return SafeString()
    fixtures = queries.next_between(one, other, int(length), context["group"].today())
    return fragment(context, "backgammon/competitions/parts/played_for.html", fixtures=fixtures)


@register.simple_tag(takes_context=True)
def competition_of(context: template.Context, match: Match) -> SafeString:
    """For a match's page: the fixture that it fills, or those that it could."""
    actor = context["actor"]
    if match.deleted_at or not queries.competitions().exists():
        return SafeString()
    alike = list(queries.in_full(queries.fixtures_like(match)).order_by("competition"))
    asked = Question.objects.filter(match=match).select_related("competition")
    offered, may_choose = choices.options(match, actor), choices.may_choose(match, actor)
    if not may_choose:  # nobody else need be told that a match from long before does not count
        offered = [each for each in offered if each.starts_on and each.starts_on <= match.date]
    return fragment(
        context,
        "backgammon/competitions/parts/of_match.html",
        fixture=next((each for each in alike if each.match == match.public_id), None),
        suggestions=suggestions(alike, actor, only=match),
        rivals=[each.competition for each in asked.order_by("competition")],
        offered=offered,
        answer=choices.answer_for(match),
        may_choose=may_choose,
    )
