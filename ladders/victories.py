"""What the plaque on a play's page says: who won, by how much, and who went up a rank."""

from dataclasses import dataclass

from groups.models import Player
from groups.nights.models import Seat
from groups.ui.wording import isolated, listed, number
from ladders.scorecards import Scorecard
from scoring.plays import Scoring


@dataclass(frozen=True)
class Victory:
    # None is a guest. Nobody wins a draw, or a co-op game that was lost.
    winners: list[Player | None]
    headline: str
    remarks: list[str]


def victory_in(card: Scorecard) -> Victory | None:
    """None for a play that is deleted, has no result, or was played alone against nothing."""
    play, seats = card.play, [line.seat for line in card.lines]
    first = [seat for seat in seats if seat.place == 1]
    if play.deleted_at or not first or (len(seats) == 1 and not play.is_co_op):
        return None
    if play.scoring == Scoring.CO_OP_LOST:
        return Victory([], "The game won", [f"It beat {_names(seats)}."])
    if len(first) == len(seats) and not play.is_co_op:
        return Victory([], "A draw", [f"Nothing separated {_names(seats)}."])
    promotions = [
        f"{isolated(line.seat.name)} goes up to {line.new_rank.name}."
        for line in card.lines
        if line.new_rank and line.change > 0
    ]
    is_shared = len({seat.side for seat in first}) > 1 and not play.is_co_op
    headline = f"{_names(first)} {'shared the win' if is_shared else 'won'}"
    margin = [] if is_shared else _margin(card, first[0])
    return Victory([seat.player for seat in first], headline, [*margin, *promotions])


def _names(seats: list[Seat]) -> str:
    return listed(isolated(seat.name) for seat in seats)


def _margin(card: Scorecard, winner: Seat) -> list[str]:
    if not Scoring(card.play.scoring).by_score:
        return []
    totals = card.team_totals
    second = next(line.seat for line in card.lines if line.seat.place != 1)
    won, lost = (totals.get(seat.team, seat.score) for seat in (winner, second))
    if won is None or lost is None:
        return []
    if won == lost:
        return [f"On a tie-break, at {number(won)} each."]
    if card.tie_broken:  # the scores did not decide it
        return []
    return [f"By {number(abs(won - lost))}, with a score of {number(won)}."]
