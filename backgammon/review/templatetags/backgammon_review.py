"""What the pages of games, matches and players show of their moves."""

from django import template
from django.utils.safestring import SafeString

from backgammon.engine.dice import opening_throw, seed_hash
from backgammon.models import Game, Match
from backgammon.review import player_stats, queries
from groups.models import Player
from groups.ui.fragments import fragment

register = template.Library()


@register.simple_tag(takes_context=True)
def game_moves(context: template.Context, game: Game) -> SafeString:
    record = queries.records().filter(game=game).first()
    if record is None:
        return SafeString()
    rolls = [text[:2] for _, text in record.entries if text[0].isdigit()]
    ties = opening_throw(record.seed).number - 1
    return fragment(
        context,
        "backgammon/review/game_moves.html",
        record=record,
        has_series=queries.of_series(record).exclude(pk=record.pk).exists(),
        seed_hash=seed_hash(record.seed),
        rolls=rolls,
        ties=ties,
        throws=ties + len(rolls),
    )


@register.simple_tag(takes_context=True)
def match_moves(context: template.Context, match: Match) -> SafeString:
    records = queries.of_match(match).filter(from_opening=True).exclude(turns="")
    first = records.values_list("game__public_id", flat=True).first()
    return fragment(context, "backgammon/review/match_moves.html", first=first)


@register.simple_tag(takes_context=True)
def player_error_rate(context: template.Context, player: Player) -> SafeString:
    rates = player_stats.error_rates(player)
    return fragment(context, "backgammon/review/error_rate.html", rates=rates)


@register.simple_tag(takes_context=True)
def player_dice(context: template.Context, player: Player) -> SafeString:
    return fragment(context, "backgammon/review/dice.html", dice=player_stats.dice_count(player))
