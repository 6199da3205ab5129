"""The pages that only read: the leaderboard, games, matches, players and help."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from backgammon import leaderboard, queries
from backgammon.examples import established, help_figures
from backgammon.forms.games import CalculatorForm
from backgammon.models import BACKGAMMON, Game, Match
from backgammon.player_stats import PlayerStats
from backgammon.scorecards import match_card, scorecards
from groups.access.pages import PUBLIC, GroupRequest, group_view
from groups.models import Player
from groups.standings.paging import paged
from groups.views.finding import about_a_player
from scoring import elo

BOARD_PAGE = 50
LIST_PAGE = 25


@group_view(PUBLIC, activity=BACKGAMMON)
def board(request: GroupRequest) -> HttpResponse:
    query, me = request.GET, request.actor.player
    orders = leaderboard.orders()
    order = next((each for each in orders if each.key == query.get("by")), None)
    order = order or leaderboard.usual_order()
    ranking = order.ranking(
        search=query.get("q", ""),
        tier=next((tier for tier in elo.TIERS if tier.name == query.get("tier")), None),
        active_on=request.group.today() if query.get("active") else None,
    )
    number = None
    if me and query.get("page") == "mine":
        number = ranking.rows_before(me) // BOARD_PAGE + 1
    context = {
        "order": order,
        "orders": orders,
        "page": paged(request, ranking, BOARD_PAGE, number),
        "tiers": elo.TIERS,
        "is_narrowed": any(query.get(name) for name in ("q", "tier", "active")),
        "is_listed": me and ranking.everyone.filter(player=me).exists(),
        "inactive_after": leaderboard.INACTIVE_AFTER.days,
        "established": elo.ESTABLISHED_GAMES,
    }
    return render(request, "backgammon/leaderboard.html", context)


@group_view(PUBLIC, activity=BACKGAMMON)
def games(request: GroupRequest) -> HttpResponse:
    page = paged(request, queries.latest_games(), LIST_PAGE)
    return render(request, "backgammon/games.html", {"page": page, "cards": list(scorecards(page))})


@group_view(PUBLIC, activity=BACKGAMMON)
def game(request: GroupRequest, game_id: str) -> HttpResponse:
    everything = Game.objects.select_related("winner", "loser", "match__first", "match__second")
    [(found, card)] = scorecards([get_object_or_404(everything, public_id=game_id)])
    actor = request.actor
    may_record = actor.is_admin or (actor.player and actor.player in (found.winner, found.loser))
    context = {
        "game": found,
        "card": card,
        "may_repeat": may_record and not (found.match or found.was_played),
    }
    return render(request, "backgammon/game.html", context)


@group_view(PUBLIC, activity=BACKGAMMON)
def matches(request: GroupRequest) -> HttpResponse:
    return _matches(request, None)


@group_view(PUBLIC, activity=BACKGAMMON)
@about_a_player
def player_matches(request: GroupRequest, player: Player) -> HttpResponse:
    return _matches(request, player)


def _matches(request: GroupRequest, player: Player | None) -> HttpResponse:
    page = paged(request, queries.latest_matches(player), LIST_PAGE)
    return render(request, "backgammon/matches.html", {"page": page, "player": player})


@group_view(PUBLIC, activity=BACKGAMMON)
def match(request: GroupRequest, match_id: str) -> HttpResponse:
    found = get_object_or_404(Match.objects.select_related("first", "second"), public_id=match_id)
    played = found.game_list()
    scores, noted = found.running_score(played), found.noted
    steps = enumerate(zip(played, found.played(played), scores, strict=False))
    context = {
        "match": found,
        "card": match_card(found),
        "games": [(game, n in noted, score, score.after(*won)) for n, (game, won, score) in steps],
        "adds_up": scores[-1].capped == found.score.capped,
        "may_resume": found.may_be_resumed_by(request.actor),
        "may_repeat": request.actor.is_admin or request.actor.player in found.players,
    }
    return render(request, "backgammon/match.html", context)


@group_view(PUBLIC, activity=BACKGAMMON)
@about_a_player
def stats(request: GroupRequest, player: Player) -> HttpResponse:
    return render(
        request, "backgammon/player_stats.html", {"player": player, "stats": PlayerStats(player)}
    )


@group_view(PUBLIC, activity=BACKGAMMON)
@about_a_player
def player_games(request: GroupRequest, player: Player) -> HttpResponse:
    own = PlayerStats(player)
    page = paged(request, own.numbers, LIST_PAGE)
    context = {"player": player, "stats": own, "page": page, "outcomes": own.outcomes(page)}
    return render(request, "backgammon/player_games.html", context)


@group_view(PUBLIC, activity=BACKGAMMON)
@about_a_player
def opponents(request: GroupRequest, player: Player) -> HttpResponse:
    page = paged(request, queries.rivalries(player))
    return render(request, "backgammon/opponents.html", {"player": player, "page": page})


@group_view(PUBLIC, activity=BACKGAMMON)
def help_page(request: GroupRequest) -> HttpResponse:
    own = queries.standing_of(request.actor.player)
    start = CalculatorForm.starting_from(own.elo if own else established(elo.START))
    form = CalculatorForm(request.GET if "rating" in request.GET else start)
    context = {
        "form": form,
        "outcomes": form.outcomes() if form.is_valid() else (),
        **help_figures(),
    }
    return render(request, "backgammon/help.html", context)
