"""The score that a match's games and noted scores come to, and what looks wrong with it."""

from backgammon.inputs import NotedScores, Sitting, check_cube
from groups.errors import Refused
from scoring.backgammon import CUBES, MULTIPLIERS
from scoring.matches import Score, running_score

_BIGGEST_WIN = CUBES[-1] * max(MULTIPLIERS.values())


def score_after(
    start: Score, sitting: Sitting, noted: NotedScores | None = None, *, earlier: int = 0
) -> tuple[Score, list[str]]:
    """The score after a sitting that follows `earlier` games, with any warnings."""
    if not sitting.games and sitting.score is None and not noted:
        raise Refused("Give the score, or the games.", field="first_score")
    for points in (noted or {}).values():
        _check_possible(Score(start.length, points), field=None)
    reached, warnings = _play_games(start, sitting, noted or {}, earlier)
    if sitting.score is None:
        return reached, warnings
    score = Score(start.length, sitting.score)
    _check_possible(score, field="first_score")
    if sitting.games and score.capped != reached.capped:
        warnings.append(f"The games come to {written(reached)}, not {written(score)}.")
    return score, warnings


def written(score: Score) -> str:
    return "{}–{}".format(*score.points)


def goes_down(earlier: tuple[int, int], later: tuple[int, int]) -> bool:
    return later[0] < earlier[0] or later[1] < earlier[1]


def _check_possible(score: Score, field: str | None) -> None:
    if min(score.points) < 0 or max(score.points) >= score.length + _BIGGEST_WIN:
        raise Refused(f"A match to {score.length} cannot reach {written(score)}.", field=field)
    if min(score.points) >= score.length:
        raise Refused(f"Only one player can reach {score.length}.", field=field)


def _play_games(
    start: Score, sitting: Sitting, noted: NotedScores, earlier: int
) -> tuple[Score, list[str]]:
    for game in sitting.games:
        check_cube(game.cube)
        if game.winner not in (0, 1):
            raise Refused("Each game is won by one of the two players.")
    scores = running_score(start, sitting.games, noted)
    warnings = []
    steps = zip(sitting.games, scores, scores[1:], strict=False)
    for number, (game, before, following) in enumerate(steps, earlier + 1):
        if before.finished:
            raise Refused(f"The match was over before game {number}, at {written(before)}.")
        # Only a warning, since a few clubs play without the rule.
        if before.crawford and game.cube > 1:
            warnings.append(f"Game {number} was the Crawford game, in which nobody may double.")
        if goes_down((after := before.after(*game)).points, following.points):
            warnings.append(
                f"Game {number} makes it {written(after)}, "
                f"but the score noted after it is {written(following)}."
            )
    return scores[-1], warnings
