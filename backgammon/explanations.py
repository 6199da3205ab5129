"""Points and rating changes in words, from the figures the engines returned."""

from collections.abc import Iterator

from backgammon.scorecards import Line, MatchCard, Scorecard
from groups.ui.explanations import ExplanationStep
from groups.ui.wording import counted, number, signed
from scoring import elo
from scoring.backgammon import LEAST_POINTS, MOST_HINTS_COST
from scoring.rounding import half_up


def tenths(size: float) -> str:
    return "{}.{}".format(*divmod(half_up(size * 10), 10))


def _fractions(before: float, after: float) -> str:
    """A note for when the rounded ratings differ by more or less than the change shown."""
    shown = abs(half_up(after) - half_up(before))
    if shown == half_up(float(tenths(abs(after - before)))):
        return ""
    return f" Ratings keep their fractions: this was {number(before, 2)} to {number(after, 2)}."


def explain_points(card: Scorecard) -> Iterator[ExplanationStep]:
    lines, game = card.lines, card.game
    points = lines[0].points
    against = f" × {card.level.title()} {number(points.difficulty)}" if card.level else ""
    yield ExplanationStep(
        f"The stake: {number(points.stake)}",
        f"{game.result.capitalize()} {points.multiplier} × cube {points.cube}{against}.",
    )
    for line in lines:
        yield ExplanationStep(f"{line.side}: {signed(line.points.change)}", _adjusted(line))


def _adjusted(line: Line) -> str:
    points, hints = line.points, line.side.hints
    share = abs(points.adjustment)
    if hints is None:
        words = f"Hints were off, so the {'win' if line.won else 'loss'} is the stake"
    else:
        most = ", the most they can" if share == MOST_HINTS_COST else ""
        why = (
            f"Using {counted(hints, 'hint')} costs {number(share * 100)}%{most}"
            if hints
            else f"Leaving the hints unused earns {number(share * 100)}%"
        )
        sign = "+" if points.unrounded > points.stake else "−"
        words = (
            f"{why}: {number(points.stake)} × (1 {sign} {number(share)}) = "
            f"{number(points.unrounded)}"
        )
    if half_up(points.unrounded) < LEAST_POINTS:
        return f"{words}, but every game is worth at least {LEAST_POINTS}."
    size = abs(points.change)
    return f"{words}." if points.unrounded == size else f"{words}, rounded to {size}."


def explain_elo(card: Scorecard) -> Iterator[ExplanationStep]:
    lines = card.lines
    exchange = lines[0].exchange
    if exchange is None or card.ratings is None:
        return
    winner, loser = (number(rating.value, 1) for rating in card.ratings)
    limit = exchange.chance in (elo.LEAST_CHANCE, elo.MOST_CHANCE)
    yield ExplanationStep(
        f"Chance of that win: {number(exchange.chance * 100, 1)}%",
        f"From the ratings going in: 1 ÷ (1 + 10^(({loser} − {winner}) ÷ 400))"
        + (", held at the limit. The dice leave nothing certain." if limit else "."),
    )
    for line, before in zip(lines, card.ratings, strict=True):
        change, after = line.change or 0, line.after or 0
        played = counted(before.games, "rated game")
        yield ExplanationStep(
            f"{line.side}: {number(before.value, 0)} → {number(after, 0)}",
            f"K {before.k} × {card.game.result} {number(exchange.stakes)} × "
            f"(1 − {number(exchange.chance)}) = {tenths(abs(change))} "
            f"{'gained' if line.won else 'lost'}.{_fractions(before.value, after)}"
            + (
                f" K is doubled while provisional: {played} before this."
                if before.provisional
                else ""
            ),
        )


def explain_match(card: MatchCard) -> Iterator[ExplanationStep]:
    winner, loser = (number(line.before.value, 1) for line in card.lines)
    yield ExplanationStep(
        f"Chance of that win: {number(card.chance * 100, 1)}%",
        f"From the ratings going in: 1 ÷ (1 + 10^(({loser} − {winner}) × √{card.length} ÷ 2000)).",
    )
    for line in card.lines:
        yield ExplanationStep(
            f"{line.name}: {number(line.before.value, 0)} → {number(line.after.value, 0)}",
            f"4 × K {number(line.before.k)} × √{card.length} × (1 − {number(card.chance)}) = "
            f"{tenths(abs(line.change))} {'gained' if line.change > 0 else 'lost'}."
            f"{_fractions(line.before.value, line.after.value)} "
            f"K comes from {counted(line.before.experience, 'point')} of experience.",
        )
