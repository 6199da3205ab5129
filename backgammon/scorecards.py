"""What a game or a match did to its players' figures, with the engines' steps to explain it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from backgammon.inputs import GameInput, Side
from backgammon.models import Game, Match, MatchStep, Step
from groups.models import Player
from scoring import elo, fibs
from scoring.backgammon import Level, Points, Result, points


@dataclass(frozen=True)
class Line:
    """One person's part in a game."""

    side: Side
    won: bool
    points: Points
    # Both are None if the game is not rated, or its ratings are still being worked out.
    before: elo.Rating | None
    exchange: elo.Exchange | None

    @property
    def after(self) -> float | None:
        if self.exchange is None:
            return None
        return (self.exchange.winner if self.won else self.exchange.loser).value

    @property
    def change(self) -> float | None:
        if self.exchange is None:
            return None
        return self.exchange.gain if self.won else -self.exchange.loss

    @property
    def new_tier(self) -> elo.Tier | None:
        if self.before is None or self.after is None:
            return None
        tier = elo.tier(self.after)
        return None if tier == elo.tier(self.before.value) else tier


@dataclass(frozen=True)
class Scorecard:
    """A game's points and rating changes."""

    game: GameInput
    # The winner's and the loser's, going in.
    ratings: tuple[elo.Rating, elo.Rating] | None = None

    @property
    def level(self) -> Level | None:
        return self.game.winner.level or self.game.loser.level

    @property
    def lines(self) -> list[Line]:
        """The winner and then the loser, less the computer, which keeps no score."""
        game, ratings = self.game, None if self.level else self.ratings
        exchange = elo.rate_game(*ratings, game.result) if ratings else None
        return [
            Line(
                side,
                won,
                points(game.result, game.cube, won=won, level=self.level, hints=side.hints),
                ratings[not won] if ratings else None,
                exchange,
            )
            for side, won in ((game.winner, True), (game.loser, False))
            if not side.level
        ]

    def both_ways(self) -> tuple["Scorecard", "Scorecard"]:
        """This game, and the same game won by the other side."""
        game = replace(self.game, winner=self.game.loser, loser=self.game.winner)
        return self, Scorecard(game, self.ratings[::-1] if self.ratings else None)


def input_of(game: Game) -> GameInput:
    def side(player: Player | None, hints: int | None) -> Side:
        return Side(player.name, hints=hints) if player else Side(level=Level(game.level))

    winner, loser = side(game.winner, game.winner_hints), side(game.loser, game.loser_hints)
    return GameInput(game.date, winner, loser, Result(game.result), game.cube)


def scorecards(games: Iterable[Game]) -> Iterator[tuple[Game, Scorecard]]:
    games = list(games)
    steps = Step.objects.filter(game__in=[game.pk for game in games])
    before: dict[tuple[int, int | None], elo.Rating]
    before = {(step.game_id, step.player_id): step.elo for step in steps}
    for game in games:
        winner, loser = before.get((game.pk, game.winner_id)), before.get((game.pk, game.loser_id))
        yield game, Scorecard(input_of(game), (winner, loser) if winner and loser else None)


@dataclass(frozen=True)
class MatchLine:
    """One player's part in a rated match."""

    name: str
    before: fibs.MatchRating
    after: fibs.MatchRating
    change: float


@dataclass(frozen=True)
class MatchCard:
    """A rated match's rating changes."""

    length: int
    chance: float
    lines: tuple[MatchLine, MatchLine]  # the winner first

    @classmethod
    def of(
        cls, names: tuple[str, str], winner: fibs.MatchRating, loser: fibs.MatchRating, length: int
    ) -> "MatchCard":
        exchange = fibs.rate_match(winner, loser, length)
        won = MatchLine(names[0], winner, exchange.winner, exchange.gain)
        lost = MatchLine(names[1], loser, exchange.loser, -exchange.loss)
        return cls(length, exchange.chance, (won, lost))


def match_card(match: Match) -> MatchCard | None:
    """None if the match is not rated, or its ratings are still being worked out."""
    won = match.score.winner
    step = next(iter(MatchStep.objects.filter(match=match)), None)
    if step is None or won is None or match.unrated or match.deleted_at:
        return None
    names = match.players[won].name, match.players[1 - won].name
    return MatchCard.of(names, step.winner, step.loser, match.length)
