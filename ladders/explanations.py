"""A seat's points and rating change in words, from the figures the engines returned."""

from collections.abc import Iterator

from django.contrib.humanize.templatetags.humanize import ordinal

from groups.ui.explanations import ExplanationStep
from groups.ui.wording import counted, number, signed
from ladders.scorecards import Line, Scorecard
from scoring.rating import MAX_LOSS, STAKE, START, Rated, Rule, Share


def explain_seat(line: Line, card: Scorecard) -> Iterator[ExplanationStep]:
    game = card.play.game
    if line.points is None or line.beaten is None:
        return
    beaten = counted(line.beaten, "person", "people")
    yield ExplanationStep(
        f"Points: {number(line.points)}",
        f"(1 for playing + {beaten} beaten) × this game's {number(game.points_per_player)} each.",
    )
    if line.before is None:
        yield ExplanationStep("Rating", "Being worked out.")
    elif card.rated is None or line.share is None:
        yield ExplanationStep(
            f"Rating: stays at {line.before}", "Nobody finished above anybody else."
        )
    else:
        guest = "" if line.seat.player else f" A guest is {START} again in the next play."
        yield ExplanationStep(
            f"Rating: {line.before} → {line.after}",
            _share(line.share, card.rated, f"{ordinal(line.seat.place or 1)}") + guest,
        )


def explain_gain(card: Scorecard) -> Iterator[ExplanationStep]:
    """How the winner's gain was reached, which is the same for every seat."""
    if (rated := card.rated) is None:
        return
    winners = [str(line.before) for line in card.lines if line.won]
    rounded = "and at least 1" if rated.unrounded_gain < 0.5 else "rounded"
    others = [str(line.before) for line in card.lines if not line.won]
    yield ExplanationStep(
        f"The winner's chance: {number(rated.chance * 100, 1)}%",
        f"Going in, {_mean('the winner', winners, rated.winners)} and "
        f"{_mean('the other', others, rated.others)}.",
    )
    yield ExplanationStep(
        f"The winner's gain: {rated.gain}",
        f"{STAKE} × weight {number(rated.weight)} × (1 − {number(rated.chance)}) = "
        f"{number(rated.unrounded_gain, 2)}, {rounded}. "
        f"The weight is (complexity {number(card.play.game.complexity)} + 1)\u00a0÷\u00a04.",
    )


def _mean(who: str, ratings: list[str], mean: float) -> str:
    if len(ratings) == 1:
        return f"{who} was on {ratings[0]}"
    return f"{who}s averaged {number(mean, 1)} ({', '.join(ratings)})"


def _share(share: Share, rated: Rated, place: str) -> str:
    change, amount = signed(share.change), number(share.uncapped, 2)
    cap = f"the cap of {rated.cap} (the lesser of the gain and {MAX_LOSS})"
    match share.rule:
        case Rule.FIRST:
            return f"First place takes the winner's gain: {change}."
        case Rule.SECOND:
            return (
                f"Second place takes a third of the gain: {rated.gain} ÷ 3 = {amount}, so {change}."
            )
        case Rule.THIRD:
            return "Third place neither gains nor loses."
        case Rule.DUEL:
            words = f"With two sides, the loser loses what the winner gains, {rated.gain}"
        case Rule.DIVIDED:
            words = (
                f"The losers divide the gain: {share.whole} × {counted(share.part, 'winning side')}"
                f" ÷ {counted(share.parts, 'losing side')} = {amount}"
            )
        case Rule.POOL:
            words = (
                f"The top places gained {share.whole}, which those below pay in "
                f"{counted(share.parts, 'share')}. {place} place pays {share.part}: {amount}"
            )
            if share.capped:
                return f"{words}. All losses are scaled down until the largest is {cap}: {change}."
    return f"{words}, held to {cap}: {change}." if share.capped else f"{words}, so {change}."
