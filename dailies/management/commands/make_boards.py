import json
from collections import Counter
from random import Random
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from dailies.puzzles.house import PLAYABLE
from dailies.puzzles.puzzle import DealtPuzzle, Difficulty


class Command(BaseCommand):
    help = "Prints new boards of a house puzzle with their solutions, one JSON object a line."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("puzzle", choices=PLAYABLE)
        parser.add_argument("--difficulty", choices=list(map(str, Difficulty)), default="medium")
        parser.add_argument("--count", type=int, default=1)
        parser.add_argument("--seed", help="any text; the same seed gives the same boards")

    def handle(self, *args: Any, count: int, seed: str | None, **options: Any) -> None:
        if count < 1:
            raise CommandError("--count must be 1 or more.")
        puzzle, difficulty = PLAYABLE[options["puzzle"]], Difficulty(options["difficulty"])
        rng, seen = Random(seed), Counter[str]()  # noqa: S311
        for _ in range(count):
            if isinstance(puzzle, DealtPuzzle):
                board = puzzle.deal(rng, difficulty, seen)
                seen[board.card] += 1
            else:
                board = puzzle.make(rng, difficulty)
            made = {"puzzle": puzzle.slug, "difficulty": difficulty}
            self.stdout.write(
                json.dumps({**made, "board": board.clues, "solution": board.solution})
            )
