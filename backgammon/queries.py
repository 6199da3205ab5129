from django.db.models import F, Q, QuerySet

from backgammon.models import Game, Match, MatchStanding, Rivalry, Standing, Step
from groups.models import Player
from groups.queries import current_players

_RECENT_GAMES = 50


def games() -> QuerySet[Game]:
    """The games that count, in replay order. A deleted match takes its games out."""
    return Game.objects.filter(deleted_at=None, match__deleted_at=None).order_by("date", "order")


def matches() -> QuerySet[Match]:
    return Match.objects.filter(deleted_at=None).order_by("date", "order")


def finished() -> Q:
    return Q(first_score__gte=F("length")) | Q(second_score__gte=F("length"))


def latest_games() -> QuerySet[Game]:
    return games().reverse().prefetch_related("winner", "loser")


def latest_matches(player: Player | None = None) -> QuerySet[Match]:
    found = matches().reverse().prefetch_related("first", "second")
    return found.filter(Q(first=player) | Q(second=player)) if player else found


def ends_history(result: Game | Match) -> bool:
    """Whether nothing that it could affect was played on a later day."""
    if games().filter(date__gt=result.date).exists() and (
        isinstance(result, Game) or Game.objects.filter(match=result).exists()
    ):
        return False
    return isinstance(result, Game) or not matches().filter(date__gt=result.date).exists()


def standing_of(player: Player | None) -> Standing | None:
    return next(iter(Standing.objects.filter(player=player)), None) if player else None


def match_standing_of(player: Player | None) -> MatchStanding | None:
    return next(iter(MatchStanding.objects.filter(player=player)), None) if player else None


def rivalries(player: Player) -> QuerySet[Rivalry]:
    """The player's rivalries with people, the most played first."""
    found = Rivalry.objects.filter(player=player, level="").select_related("opponent")
    return found.order_by("-games", "opponent__name_key")


def likely_opponents(
    player: Player | None, most: int, among: QuerySet[Player] | None = None
) -> list[Player]:
    """Those they played last, and then anybody, in order of name."""
    among = current_players() if among is None else among
    recent = Step.objects.filter(player=player).order_by("-number")[:_RECENT_GAMES]
    pairs = recent.values_list("game__winner", "game__loser") if player else ()
    ids = list(dict.fromkeys(pk for pair in pairs for pk in pair if pk))
    met = sorted(among.filter(pk__in=ids).order_by(), key=lambda p: ids.index(p.pk))
    found = dict.fromkeys(each for each in [*met, *among[: most + 1]] if each != player)
    return sorted(list(found)[:most], key=lambda each: each.sort_key)
