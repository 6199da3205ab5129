"""Writes games as a Jellyfish .mat file, which other backgammon programs open."""

import datetime as dt
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from backgammon.engine.actions import Drop, Play, Take
from backgammon.engine.dice import seed_hash
from backgammon.engine.game import Game
from backgammon.engine.notation import with_hits
from backgammon.engine.plays import Moves
from backgammon.engine.state import Ending, Outcome, State

Names = tuple[str, str]

_COLUMN = 27
_ROW_NUMBER = 5
# A colon ends a name, a semicolon starts a comment, and a quotation mark ends a tag.
_NOT_IN_A_NAME = str.maketrans(':;"', "  '")


def transcript(games: Sequence[Game], names: Names, date: dt.date) -> str:
    """A match's games, or single games as a money session. Side 0 is on the left."""
    first, second = (" ".join(name.translate(_NOT_IN_A_NAME).split()) for name in names)
    score = games[0].state.score
    tags = {
        "Site": "Tabletopper",
        "Player 1": first,
        "Player 2": second,
        "EventDate": f"{date:%Y.%m.%d}",
        "Variation": "Backgammon",
        **({"Crawford": "On"} if score else {"Jacoby": "Off", "Beaver": "Off"}),
    }
    lines = [f'; [{name} "{value}"]' for name, value in tags.items()]
    lines += _seeds(games)
    lines += ["", f" {score.length if score else 0} point match"]
    points = list(score.points if score else (0, 0))
    for number, game in enumerate(games, 1):
        left, right = f"{first} : {points[0]}", f"{second} : {points[1]}"
        lines += ["", f" Game {number}", f" {left:<30} {right}", *_rows(game)]
        if outcome := game.state.outcome:
            points[outcome.winner] += outcome.points
    return "".join(f"{line.rstrip()}\n" for line in lines)


def _seeds(games: Sequence[Game]) -> Iterator[str]:
    for number, game in enumerate(games, 1):
        yield f"; Dice hash {number}: {seed_hash(game.seed)}"
        if game.state.outcome:
            yield f"; Dice seed {number}: {game.seed}"


def _rows(game: Game) -> Iterator[str]:
    cells = list(_cells(game))
    # The sides take turns, so only the first row can have a gap on the left.
    texts = [""] * (cells[0][0] if cells else 0) + [text for _, text in cells]
    outcome = game.state.outcome
    # GNU Backgammon misreads a dropped double unless the win fills its row.
    beside_drop = outcome and outcome.ending is Ending.DROPPED and outcome.winner == 1
    if outcome and beside_drop:
        texts.append(_win(outcome))
    for number, (left, right) in enumerate(zip_longest(texts[::2], texts[1::2], fillvalue=""), 1):
        yield f"{number:3}) {left:<{_COLUMN}} {right}"
    if outcome and not beside_drop:
        yield " " * (_ROW_NUMBER + outcome.winner * (_COLUMN + 1)) + _win(outcome)


def _cells(game: Game) -> Iterator[tuple[int, str]]:
    """Each side's turns. The format has no place for an unplayed roll or an unanswered double."""
    for step in game.steps:
        side = step.action.side
        match step.action:
            case Play(moves=moves):
                yield side, _play(step.before, moves)
            case Take() | Drop():
                yield 1 - side, f" Doubles => {2 * step.before.cube.value}"
                yield side, " Takes" if isinstance(step.action, Take) else " Drops"


def _play(state: State, moves: Moves) -> str:
    words = [f"{max(state.dice)}{min(state.dice)}:"]
    for move, hits in with_hits(state.position, moves):
        words.append(f"{move.start}/{move.end}{'*' if hits else ''}")
    return " ".join(words)


def _win(outcome: Outcome) -> str:
    return f" Wins {outcome.points} point{'' if outcome.points == 1 else 's'}"
