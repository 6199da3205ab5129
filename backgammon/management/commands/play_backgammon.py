import secrets
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.utils import timezone

from backgammon.computer.availability import why_no_computer
from backgammon.computer.self_play import play_games, play_match
from backgammon.transcripts import transcript
from scoring.backgammon import Level

NAMES = "First", "Second"
MOST_GAMES = 10_000
LONGEST_MATCH = 64  # the most that GNU Backgammon opens


class Command(BaseCommand):
    help = "Has two levels of the computer play backgammon, and prints a .mat transcript."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        for name in NAMES:
            parser.add_argument(name.lower(), choices=list(map(str, Level)), help=f"{name}'s level")
        length = parser.add_mutually_exclusive_group()
        length.add_argument("--games", type=int, metavar="N", help="N single games; 1 by default")
        length.add_argument("--match", type=int, metavar="N", help="a match to N points")
        parser.add_argument("--seed", help="any text; the same seed gives the same games")

    def handle(
        self, *args: Any, games: int | None, match: int | None, seed: str | None, **options: Any
    ) -> None:
        if games is not None and not 1 <= games <= MOST_GAMES:
            raise CommandError(f"--games must be from 1 to {MOST_GAMES}.")
        if match is not None and not 1 <= match <= LONGEST_MATCH:
            raise CommandError(f"--match must be from 1 to {LONGEST_MATCH}.")
        if reason := why_no_computer():
            raise CommandError(reason)
        levels = Level(options["first"]), Level(options["second"])
        seed = secrets.token_hex() if seed is None else seed
        if match:
            played = list(play_match(levels, match, seed).games)
        else:
            played = play_games(levels, games or 1, seed)
        self.stdout.write(transcript(played, NAMES, timezone.localdate()))
