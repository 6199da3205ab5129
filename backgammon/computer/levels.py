"""How well each level judges. `python -m benchmarks.levels` measures what these figures come to."""

from dataclasses import dataclass

from scoring.backgammon import Level


@dataclass(frozen=True, slots=True)
class Skill:
    """A weaker level misjudges each choice by a random amount, so it errs most in close ones."""

    plies: int
    play_error: float  # the standard deviation of that amount, in equity
    cube_error: float


SKILLS = {
    Level.EASY: Skill(plies=1, play_error=0.17, cube_error=0.12),
    Level.MEDIUM: Skill(plies=1, play_error=0.075, cube_error=0.08),
    Level.HARD: Skill(plies=1, play_error=0.038, cube_error=0.04),
    Level.EXPERT: Skill(plies=2, play_error=0, cube_error=0),
}
