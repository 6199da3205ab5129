"""Writes games as a Jellyfish .mat file, which other backgammon programs open."""

import datetime as dt
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from backgammon.engine.actions import Drop, Play, Take
from backgammon.engine.dice import Dice, seed_hash
from backgammon.engine.game import Game
from backgammon.engine.notation import with_hits
from backgammon.engine.plays import Moves
from backgammon.engine.position import Position

Names = tuple[str, str]
# A side, and what it did as the file has it: "31: 8/5 6/5", "Doubles => 2", "Takes".
Entry = tuple[int, str]

DROPS = "Drops"

_COLUMN = 27
_ROW_NUMBER = 5
# A colon ends a name, a semicolon starts a comment, and a quotation mark ends a tag.
_NOT_IN_A_NAME = str.maketrans(':;"', "  '")
# "1) Ann" would be read as a row of moves, and "Ann,2" as a name with a rating.
_LIKE_A_NUMBER = re.compile(r"(?<=[0-9])\)|,(?=[0-9])")


@dataclass(frozen=True)
class WrittenGame:
    """One game of a file. Side 0 is on the left."""

    number: int
    score: tuple[int, int]  # before it
    entries: Sequence[Entry]
    winner: int | None  # None if it is not over
    points: int


def transcript(games: Sequence[Game], names: Names, date: dt.date) -> str:
    """A match's games, or single games as a money session."""
    score = games[0].state.score
    points = list(score.points if score else (0, 0))
    written: list[WrittenGame] = []
    comments: list[str] = []
    for number, game in enumerate(games, 1):
        outcome, before = game.state.outcome, (points[0], points[1])
        won = (outcome.winner, outcome.points) if outcome else (None, 0)
        written.append(WrittenGame(number, before, list(entries_of(game)), *won))
        comments += dice_comments(number, game.seed, is_over=bool(outcome))
        if outcome:
            points[outcome.winner] += outcome.points
    return match_file(written, names, date, score.length if score else 0, comments)


def match_file(
    games: Sequence[WrittenGame],
    names: Names,
    date: dt.date,
    length: int,
    comments: Iterable[str],
    rules: Mapping[str, str] | None = None,
) -> str:
    """A length of 0 makes it a money session. `rules` are tags, where they are not the site's."""
    first, second = (
        " ".join(_LIKE_A_NUMBER.sub(" ", name.translate(_NOT_IN_A_NAME)).split()) for name in names
    )
    if not first or not second or first.casefold() == second.casefold():
        first, second = f"{first} 1".strip(), f"{second} 2".strip()
    tags = {
        "Site": "Tabletopper",
        "Player 1": first,
        "Player 2": second,
        "EventDate": f"{date:%Y.%m.%d}",
        "Variation": "Backgammon",
        **({"Crawford": "On"} if length else {"Jacoby": "Off", "Beaver": "Off"}),
        **(rules or {}),
    }
    lines = [f'; [{name} "{value}"]' for name, value in tags.items()]
    lines += [f"; {comment}" for comment in comments]
    lines += ["", f" {length} point match"]
    for game in games:
        left, right = f"{first} : {game.score[0]}", f"{second} : {game.score[1]}"
        lines += ["", f" Game {game.number}", f" {left:<30} {right}", *_rows(game)]
    return "".join(f"{line.rstrip()}\n" for line in lines)


def dice_comments(number: int, seed: str, *, is_over: bool = True) -> Iterator[str]:
    yield f"Dice hash {number}: {seed_hash(seed)}"
    if is_over:
        yield f"Dice seed {number}: {seed}"


def entries_of(game: Game) -> Iterator[Entry]:
    """Each side's turns. The format has no place for an unplayed roll or an unanswered double."""
    for step in game.steps:
        side, state = step.action.side, step.before
        match step.action:
            case Play(moves=moves):
                yield side, play_entry(state.position, state.dice, moves)
            case Take() | Drop():
                yield 1 - side, double_entry(2 * state.cube.value)
                yield side, "Takes" if isinstance(step.action, Take) else DROPS


def play_entry(position: Position, dice: Dice, moves: Moves) -> str:
    words = [f"{max(dice)}{min(dice)}:"]
    for move, hits in with_hits(position, moves):
        words.append(f"{move.start}/{move.end}{'*' if hits else ''}")
    return " ".join(words)


def double_entry(value: int) -> str:
    return f"Doubles => {value}"


def _rows(game: WrittenGame) -> Iterator[str]:
    entries = list(game.entries)
    win = f"Wins {game.points} point{'' if game.points == 1 else 's'}"
    # GNU Backgammon misreads a dropped double unless the win fills its row.
    beside_drop = entries[-1:] == [(0, DROPS)] and game.winner == 1
    rows: list[list[str]] = []
    for side, text in [*entries, (1, win)] if beside_drop else entries:
        if side == 0 or not rows or rows[-1][1]:
            rows.append(["", ""])
        rows[-1][side] = text if text[0].isdigit() else f" {text}"
    for number, (left, right) in enumerate(rows, 1):
        yield f"{number:3}) {left:<{_COLUMN}} {right}"
    if game.winner is not None and not beside_drop:
        yield " " * (_ROW_NUMBER + game.winner * (_COLUMN + 1)) + f" {win}"
