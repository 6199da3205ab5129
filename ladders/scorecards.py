"""Plays ready to show: each seat's points and rating change, and the figures behind them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal

from groups.nights.models import Play, Seat
from ladders.models import Outcome
from scoring.finishes import Finish
from scoring.plays import Scoring, side_scores
from scoring.points import league_points
from scoring.ranks import Rank, rank_of
from scoring.rating import START, Rated, Share, rate


@dataclass(frozen=True)
class Line:
    """One seat. The figures are None in a play that counts for nothing."""

    seat: Seat
    tied: bool
    won: bool = False
    beaten: int | None = None
    points: Decimal | None = None
    # None too while the play waits for a recalculation.
    before: int | None = None
    share: Share | None = None

    @property
    def change(self) -> int:
        return self.share.change if self.share else 0

    @property
    def after(self) -> int | None:
        return None if self.before is None else self.before + self.change

    @property
    def new_rank(self) -> Rank | None:
        if self.before is None or self.seat.player is None:
            return None
        rank = rank_of(self.before + self.change)
        return None if rank == rank_of(self.before) else rank


@dataclass(frozen=True)
class Scorecard:
    """One play, with a line for each seat in finishing order."""

    play: Play
    finish: Finish | None
    rated: Rated | None
    lines: list[Line]

    @property
    def has_scores(self) -> bool:
        return any(line.seat.score is not None for line in self.lines)

    @property
    def tie_broken(self) -> bool:
        return self.has_scores and self.play.overrules_scores([line.seat for line in self.lines])

    @property
    def team_totals(self) -> dict[str, Decimal | None]:
        """Empty unless some team was placed by a sum that none of its rows shows."""
        seats = [line.seat for line in self.lines]
        if not (Scoring(self.play.scoring).by_score and self.play.adds_up_teams(seats)):
            return {}
        teams: dict[int, list[Seat]] = {}
        for seat in seats:
            if seat.team and seat.score is not None:
                teams.setdefault(seat.side, []).append(seat)
        totals = side_scores([[s.score for s in team] for team in teams.values()], summed=True)
        return {team[0].team: total for team, total in zip(teams.values(), totals, strict=True)}

    @property
    def why_not_counted(self) -> str:
        if self.play.deleted_at:
            return "it has been deleted"
        if not self.play.rated:
            return "it is marked unrated"
        return "it has no result" if len(self.lines) > 1 else "it takes two"


def scorecards(plays: Iterable[Play]) -> list[Scorecard]:
    """A scorecard for each play. Fetch them with `groups.nights.queries.with_seats`."""
    plays = list(plays)
    outcomes = Outcome.objects.filter(play__in=plays).values_list("play", "player", "rating_before")
    going_in = {(play, player): rating for play, player, rating in outcomes}
    cards = []
    for play in plays:
        seats = play.seat_list()
        before = [going_in.get((play.pk, s.player_id)) if s.player_id else START for s in seats]
        cards.append(scorecard(play, seats, before))
    return cards


def scorecard(play: Play, seats: list[Seat], before: Sequence[int | None]) -> Scorecard:
    """`before` is each seat's rating going in, where it is known."""
    finish = None if play.deleted_at else play.finish(seats)
    tied = [
        bool(s.place) and any(o.place == s.place and o.side != s.side for o in seats) for s in seats
    ]
    rated = None
    if finish is None:
        lines = [Line(seat, is_tied) for seat, is_tied in zip(seats, tied, strict=True)]
    else:
        ratings = [rating for rating in before if rating is not None]
        ready = len(ratings) == len(seats)
        rated = rate(finish, ratings, float(play.game.complexity)) if ready else None
        points = league_points(finish, play.game.points_per_player)
        lines = [
            Line(
                seat,
                tied[n],
                finish.won[n],
                finish.beaten[n],
                points[n],
                ratings[n] if ready else None,
                rated.shares[finish.places[n]] if rated else None,
            )
            for n, seat in enumerate(seats)
        ]
    lines.sort(key=lambda line: (line.seat.place or 0, line.seat.side))
    return Scorecard(play, finish, rated, lines)
