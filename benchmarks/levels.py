"""`python -m benchmarks.levels`: each level's error rate, as GNU Backgammon judges it."""

import argparse
import datetime as dt
import os
import re
import shutil
import statistics
import subprocess
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from backgammon.computer.availability import why_no_computer
from backgammon.computer.self_play import play_games, play_match
from backgammon.engine.game import Game
from backgammon.transcripts import transcript
from benchmarks.report import say
from scoring.backgammon import Level

TARGETS = {Level.EASY: (40, 80), Level.MEDIUM: (18, 32), Level.HARD: (8, 15), Level.EXPERT: (0, 4)}
GAMES_A_SESSION = 5
SCRIPT = """\
set threads 1
set jacoby off
set analysis luck off
set analysis chequerplay evaluation plies {plies}
set analysis cubedecision evaluation plies {plies}
import mat {path}
analyse match
show statistics match
"""


@dataclass(frozen=True)
class Sample:
    """One session or match, with both sides added together."""

    games: int
    decisions: int  # unforced plays, and close or actual cube decisions
    lost: float  # in thousandths of a point
    lost_by_cube: float


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("levels", nargs="*", type=Level, default=list(Level))
    parser.add_argument("--games", type=int, default=40, help="at least this many for each level")
    parser.add_argument("--match", type=int, help="play matches of this length")
    parser.add_argument("--plies", type=int, default=2, help="how deep GNU Backgammon looks")
    parser.add_argument("--seed", default="levels")
    options = parser.parse_args()
    gnubg = shutil.which("gnubg", path=os.pathsep.join([*os.get_exec_path(), "/usr/games"]))
    if not gnubg:
        parser.error("GNU Backgammon (gnubg) is not installed.")
    if reason := why_no_computer():
        parser.error(reason)

    say("| Level | Target | Error rate | Of which the cube | Games | Decisions |")
    say("|---|---|---|---|---|---|")
    for level in options.levels:
        samples: list[Sample] = []
        while len(samples) < 2 or sum(sample.games for sample in samples) < options.games:
            games = play(level, options.match, f"{options.seed} {level} {len(samples)}")
            samples.append(analyse(games, gnubg, options.plies))
        say(row(level, samples))


def play(level: Level, match: int | None, seed: str) -> Sequence[Game]:
    if match:
        return play_match((level, level), match, seed).games
    return play_games((level, level), GAMES_A_SESSION, seed)


def analyse(games: Sequence[Game], gnubg: str, plies: int) -> Sample:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "games.mat")
        path.write_text(transcript(games, ("First", "Second"), dt.datetime.now(dt.UTC).date()))
        output = subprocess.run(
            [gnubg, "--tty", "--quiet", "--no-rc", "--lang=C", f"--prefsdir={folder}"],
            input=SCRIPT.format(path=path, plies=plies),
            capture_output=True,
            text=True,
            check=True,
        ).stdout
    counts = re.findall(r"(?:Unforced moves|Close or actual cube decisions) +(\d+) +(\d+)", output)
    # Checker play, the cube, and overall. Each side's total is followed by another in brackets.
    totals = re.findall(r"Error total EMG \(\w+\) +(\S+) +\(.*?\) +(\S+)", output)
    plays, *_, overall = (-1000 * sum(map(float, sides)) for sides in totals)
    decisions = sum(int(count) for sides in counts for count in sides)
    return Sample(len(games), decisions, overall, overall - plays)


def row(level: Level, samples: list[Sample]) -> str:
    decisions = sum(sample.decisions for sample in samples)
    rate = sum(sample.lost for sample in samples) / decisions
    by_cube = sum(sample.lost_by_cube for sample in samples) / decisions
    residuals = [sample.lost - rate * sample.decisions for sample in samples]
    standard_error = statistics.stdev(residuals) * len(samples) ** 0.5 / decisions
    games = sum(sample.games for sample in samples)
    low, high = TARGETS[level]
    return (
        f"| {level.title()} | {low} to {high} | {rate:.1f} ± {standard_error:.1f} "
        f"| {by_cube:.1f} | {games} | {decisions} |"
    )


if __name__ == "__main__":
    main()
