"""Backgammon's part of a group's home."""

from collections.abc import Iterator
from functools import cached_property

from backgammon import leaderboard, queries
from backgammon.home import agenda, news
from backgammon.models import Standing
from backgammon.play.lobby.queries import Agenda
from groups.home_parts import MOST_NAMED, Figure, Item, News, Reader, leaders, placed
from groups.ui.wording import counted, number
from scoring import elo


class BackgammonHome:
    notices = ()

    def __init__(self, reader: Reader) -> None:
        self.reader = reader

    @cached_property
    def _agenda(self) -> Agenda:
        return agenda.agenda_of(self.reader)

    @cached_property
    def _competitions(self) -> agenda.Competitions:
        return agenda.Competitions(self.reader, self._agenda)

    def waiting(self) -> list[Item]:
        games = agenda.games_and_challenges(self.reader, self._agenda)
        return [*games, *self._competitions.waiting()]

    def also_on(self) -> Iterator[Item]:
        return self._competitions.also_on()

    def news(self) -> list[News]:
        results = list(news.results(self.reader.group))
        return [*results, *news.last_title(self.reader.group)] if results else []

    def figures(self) -> list[Figure]:
        return list(self._own_figures()) or list(self._leaders())

    def _own_figures(self) -> Iterator[Figure]:
        group, player = self.reader.group, self.reader.player
        if player is None:
            return
        url, board = group.url("backgammon_player", player.public_id), group.url("backgammon")
        position, own = leaderboard.RATING.ranking().row_of(player) or (None, None)
        if own and own.rated_games:
            yield Figure("Rating", number(own.rating, 0), _tier(own), url)
            yield Figure("Leaderboard", placed(position), "by rating", board)
        elif by_matches := queries.match_standing_of(player):
            note = f"won {by_matches.wins} of {by_matches.matches}"
            yield Figure("Match rating", number(by_matches.rating, 0), note, url)
        if own:
            yield Figure("Points", number(own.points), counted(own.games, "game"), url)

    def _leaders(self) -> Iterator[Figure]:
        board = self.reader.group.url("backgammon")
        for order in (leaderboard.usual_order(), leaderboard.POINTS):
            if top := [row for position, row in order.ranking()[:MOST_NAMED] if position == 1]:
                is_points = order is leaderboard.POINTS
                label = "Most points" if is_points else f"Top {order.label.lower()}"
                note = number(getattr(top[0], order.figure), 0)
                yield leaders(label, [row.player for row in top], note, f"{board}?by={order.key}")


def _tier(own: Standing) -> str:
    return "Provisional" if own.elo.provisional else elo.tier(own.rating).name
