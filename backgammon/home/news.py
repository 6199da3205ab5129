"""The latest games, matches and title as news. A match is told once, and not game by game."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from django.db.models import OuterRef, Subquery

from backgammon import queries
from backgammon.competitions.models import Fixture, Title
from backgammon.competitions.queries import filled_by
from backgammon.competitions.wording import occasion_of
from backgammon.models import Game, Match, Step
from groups.home_parts import NEWS_WINDOW, Highlight, News, end_of, named
from groups.models import Group, Result
from groups.ui.wording import isolated
from scoring import elo
from scoring.backgammon import Result as Win


def results(group: Group) -> Iterator[News]:
    games = _single_games()
    finished = queries.matches().filter(queries.finished()).reverse()
    matches = list(finished.select_related("first", "second")[:NEWS_WINDOW])
    if not (games or matches):
        return
    risen = _new_tiers(games, matches)
    for game in games:
        winner, loser = (isolated(game.name_of(side)) for side in (game.winner, game.loser))
        yield News(
            game.date,
            game.recorded_at,
            game.winner,
            f"{winner} beat {loser}",
            "at backgammon" if game.result == Win.SINGLE else f"with a {game.result}",
            group.url("backgammon_game", game.public_id),
            risen[game],
        )
    fixtures = filled_by(matches)
    for match in matches:
        fixture = fixtures.get(match.public_id)
        yield News(
            match.date,
            match.recorded_at,
            match.players[match.score.winner or 0],
            match.score_in_words(),
            occasion_of(fixture) if fixture else f"in a match to {match.length}",
            group.url("backgammon_match", match.public_id),
            risen[match],
        )


def _single_games() -> list[Game]:
    """The computer's wins are not news, and only a player's latest win over it is."""
    won = Game.objects.filter(deleted_at=None, match=None, winner__isnull=False)
    latest = won.select_related("winner", "loser").order_by("-date", "-order")
    found: dict[object, Game] = {}
    for game in latest[: 2 * NEWS_WINDOW]:
        found.setdefault(game if game.loser else game.winner, game)
    return list(found.values())[:NEWS_WINDOW]


def _new_tiers(games: Sequence[Game], matches: Sequence[Match]) -> dict[Result, list[Highlight]]:
    """Who ended each game or match in a higher tier than they began it in."""
    whole: dict[int, Result] = {game.pk: game for game in games}
    by_key = {match.pk: match for match in matches}
    parts = Game.objects.filter(match__in=matches).values_list("pk", "match")
    whole |= {pk: by_key[match] for pk, match in parts}
    runs = defaultdict(list)
    for step in Step.objects.filter(game__in=whole).select_related("player").order_by("number"):
        runs[whole[step.game_id], step.player].append(step)
    risen = defaultdict(list)
    for (result, player), steps in runs.items():
        before, after = steps[0].before, steps[-1].after
        if after > before and elo.tier(after) != elo.tier(before):
            text = f"{isolated(player)} rose to {elo.tier(after).name}"
            risen[result].append(Highlight("rank", text))
    return risen


def last_title(group: Group) -> Iterator[News]:
    """Dated by the last match of its competition."""
    played = Fixture.objects.filter(competition=OuterRef("competition")).exclude(date=None)
    titles = Title.objects.annotate(date=Subquery(played.order_by("-date").values("date")[:1]))
    found = list(
        titles.exclude(date=None)
        .select_related("competition", "player")
        .order_by("-date")[:NEWS_WINDOW]
    )
    if found:
        competition, date = found[0].competition, found[0].date
        winners = [title.player for title in found if title.competition == competition]
        title = f"{named(winners)} won {isolated(competition)}"
        url = group.url("competition", competition.public_id)
        yield News(
            date,
            end_of(date, group),
            winners[0],
            title,
            competition.get_format_display().lower(),
            url,
        )
