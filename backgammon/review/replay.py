"""What the page that steps through a game shows."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.utils.safestring import SafeString

from backgammon.engine.notation import with_hits
from backgammon.engine.plays import Moves
from backgammon.engine.state import Ending, State
from backgammon.models.results import manner
from backgammon.review import commentary
from backgammon.review.models import GameRecord, Review
from backgammon.review.turns import Followed, Kind, Turn, follow
from backgammon.review.verdicts import SYMBOLS, Mark, Verdict, mark_for
from groups.models import Player
from groups.ui.charts import Chance, chance_chart
from scoring.backgammon import Result

_ENDINGS: dict[str, str] = {
    Ending.RESIGNED: "resigned",
    Ending.ABANDONED: "left the game",
    Ending.TIMED_OUT: "ran out of time",
}


@dataclass(frozen=True)
class Line:
    """A turn in the list."""

    turn: Turn
    name: str
    verdict: Verdict

    @cached_property
    def text(self) -> str:
        missed_double = self.turn.kind is Kind.PLAY and mark_for(self.verdict.cube_cost or 0)
        return f"{'No double, then ' if missed_double else ''}{commentary.what_happened(self.turn)}"

    @cached_property
    def remarks(self) -> list[str]:
        return commentary.remarks(self.turn, self.verdict)

    @property
    def symbol(self) -> str:
        return SYMBOLS[self.verdict.mark] if self.verdict.mark else ""


@dataclass(frozen=True)
class Replay:
    record: GameRecord
    reader: Player | None

    @cached_property
    def followed(self) -> Followed:
        return follow(self.record)

    @cached_property
    def reviews(self) -> list[Review]:
        return list(Review.objects.filter(record=self.record).order_by("side"))

    @cached_property
    def bottom(self) -> int:
        """The side at the foot of the board: the reader's, or else not the computer's."""
        first, second = self.record.players
        return int(first is None or (second is not None and second == self.reader))

    @property
    def seats(self) -> list[tuple[int, str]]:
        """Each side and its name, from the top of the board."""
        return [(side, self.record.names[side]) for side in (1 - self.bottom, self.bottom)]

    @property
    def sides(self) -> list[tuple[str, Review]]:
        reviews = self.reviews[::-1] if self.bottom else self.reviews
        return [(self.record.names[review.side], review) for review in reviews]

    @cached_property
    def lines(self) -> list[Line]:
        verdicts = {verdict.turn: verdict for each in self.reviews for verdict in each.judged}
        names = self.record.names
        return [
            Line(turn, names[turn.side], verdicts.get(turn.number) or Verdict(turn.number))
            for turn in self.followed.turns
        ]

    @property
    def ending(self) -> str:
        game, how = self.record.game, _ENDINGS.get(self.record.ending)
        left = f"{game.name_of(game.loser)} {how}. " if how else ""
        return f"{left}{game.name_of(game.winner)} won a {game.manner}."

    @property
    def disagreement(self) -> str:
        """How the moves end, if that is not how the game is recorded, as after a correction."""
        if self.followed.stopped or not self.lines:
            return ""
        last, game = self.lines[-1].turn, self.record.game
        if last.kind is Kind.DROP:
            winner, result = 1 - last.side, Result.SINGLE
        elif last.after.position.won:
            winner, result = last.side, last.after.position.standing_win
        else:
            return ""
        cube = last.after.cube.value
        if self.record.jacoby and cube == 1:
            result = Result.SINGLE
        if (winner, result, cube) == (self.record.winner_side, game.result, game.cube):
            return ""
        return (
            f"On the board {self.record.names[winner]} wins a {manner(result, cube)}, "
            "which is not the result as it is recorded."
        )

    def chart(self) -> SafeString:
        chances = [
            Chance(
                line.turn.number,
                100 * (wins if line.turn.side == self.bottom else 1 - wins),
                f"{line.name}, {line.text} {line.symbol}".strip(),
                "" if line.verdict.mark is Mark.DOUBTFUL else line.symbol,
            )
            for line in self.lines
            if (wins := line.verdict.wins) is not None
        ]
        caption = f"{self.record.names[self.bottom]}'s chance of winning"
        return chance_chart(chances, caption=caption, value_label="Chance")

    def frames(self) -> list[dict[str, Any]]:
        """Each turn and then the end, as the `Frame`s of static/js/backgammon/review/review.js."""
        if not self.lines:
            return []
        end = {
            **_board(self.lines[-1].turn.after),
            "title": "The end",
            "remarks": [*filter(None, (self.followed.stopped, self.ending, self.disagreement))],
        }
        return [*map(_frame, self.lines), end]


def _frame(line: Line) -> dict[str, Any]:
    turn, verdict = line.turn, line.verdict
    return {
        **_board(turn.before),
        "title": f"{turn.number}. {line.name}, {line.text}",
        "remarks": line.remarks,
        "mark": verdict.mark,
        "side": turn.side,
        "played": _moves(turn, turn.moves),
        "better": _moves(turn, verdict.best_moves),
    }


def _board(state: State) -> dict[str, Any]:
    seen = [state.seen_by(side) for side in (0, 1)]
    cube = {"value": state.cube.value, "owner": state.cube.owner}
    return {
        "checkers": [position.mine for position in seen],
        "pips": [position.pips for position in seen],
        "cube": cube if state.with_cube else None,
        "dice": {"side": state.turn, "dice": state.dice} if state.throw else None,
    }


def _moves(turn: Turn, moves: Moves) -> list[dict[str, int]]:
    return [
        {"start": move.start, "end": move.end, "die": move.die, "hits": hits}
        for move, hits in with_hits(turn.before.position, moves)
    ]
