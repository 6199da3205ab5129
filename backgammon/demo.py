"""A year at an invented backgammon club."""

import datetime as dt
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random

from backgammon.competitions.demo import add_competitions
from backgammon.inputs import GameInput, MatchGame, MatchInput, Side, Sitting, computer_name
from backgammon.models import Unrated
from backgammon.readers import matchfiles
from backgammon.review.importing import records
from backgammon.services.games import record_game
from backgammon.services.matches import record_match
from groups.access.actors import OPERATOR
from groups.imports.files import File
from groups.imports.options import Options
from groups.models import Group, ResultSource
from groups.services.demo import REGULARS, import_rows, import_trial_rows
from groups.ui.csv_writer import Cell
from scoring import elo
from scoring.backgammon import Level, Result
from scoring.matches import Score

WEEKS = 52
MATCH_WEEKS = 24
TRIAL_GAMES = 30
NEWCOMER, NEWCOMER_WEEKS = REGULARS[8], 3
LAPSED, LAPSED_WEEKS = REGULARS[7], 20
# This one only ever plays the computer.
SOLITARY = REGULARS[9]
STRENGTHS = dict(
    zip(REGULARS, (1560, 1440, 1520, 1760, 1570, 1270, 1490, 1420, 1560, 1450), strict=True)
)
COMPUTERS = dict(zip(Level, (1150, 1400, 1600, 1800), strict=True))
PLAYED = Path(__file__).with_name("demo_games.mat")


def add_history(group: Group) -> None:
    dice, today = Random(24), group.today()  # noqa: S311
    columns = ("date", "winner", "loser", "result", "cube", "winner_hints", "loser_hints")
    rows = [row for ago in range(WEEKS, -1, -1) for row in _week(dice, today, ago)]
    import_rows(group, "backgammon.csv", columns, rows)
    for ago in range(MATCH_WEEKS, -1, -1):
        record_match(group, _match(dice, today, ago), by=OPERATOR)
    add_competitions(group)
    _add_played_games(group, today)


def add_trial_history(group: Group, names: Sequence[str]) -> None:
    """A game a day, up to yesterday."""
    dice, today = Random(24), group.today()  # noqa: S311
    strengths = dict(zip(names, STRENGTHS.values(), strict=False))
    rows = []
    for ago in range(TRIAL_GAMES, 0, -1):
        pair = dice.sample(names, 2)
        won, result, cube = _game(dice, strengths[pair[0]], strengths[pair[1]])
        rows.append((str(today - dt.timedelta(days=ago)), pair[won], pair[1 - won], result, cube))
    columns = ("date", "winner", "loser", "result", "cube")
    import_trial_rows(group, "invented-backgammon.csv", columns, rows)


def _add_played_games(group: Group, today: dt.date) -> None:
    """The file is from `play_backgammon medium hard --games 4 --seed anchor`, so its dice check."""
    file = File(PLAYED.name, PLAYED.read_bytes())
    [read] = matchfiles.read(file, Options()) or ()
    seeds = re.findall(r"Dice seed \d+: (\w+)", file.text)
    sides, by = (
        (Side(SOLITARY), Side(level=Level.HARD)),
        replace(OPERATOR, source=ResultSource.PLAYED),
    )
    for index, (written, seed) in enumerate(zip(read.games, seeds, strict=True)):
        date = today - dt.timedelta(days=len(seeds) - 1 - index)
        winner, loser = sides[written.winner], sides[1 - written.winner]
        game = record_game(
            group, GameInput(date, winner, loser, written.result, written.cube), by=by
        )
        [record] = records(read, {index: game}, series=game.public_id)
        record.seed, record.number = seed, 1
        record.save()


def _present(weeks_ago: int) -> list[str]:
    away = {SOLITARY}
    if weeks_ago > NEWCOMER_WEEKS:
        away.add(NEWCOMER)
    if weeks_ago < LAPSED_WEEKS:
        away.add(LAPSED)
    return [name for name in REGULARS if name not in away]


def _game(dice: Random, one: float, other: float) -> MatchGame:
    [result] = dice.choices(list(Result), (76, 22, 2))
    [cube] = dice.choices((1, 2, 4, 8), (50, 40, 9, 1))
    return MatchGame(int(dice.random() > elo.chance(one, other)), result, cube)


def _week(dice: Random, today: dt.date, ago: int) -> Iterator[tuple[Cell, ...]]:
    date = (today - dt.timedelta(weeks=ago)).isoformat()
    for _ in range(dice.randint(8, 14)):
        pair = dice.sample(_present(ago), 2)
        won, result, cube = _game(dice, STRENGTHS[pair[0]], STRENGTHS[pair[1]])
        yield date, pair[won], pair[1 - won], result, cube, None, None
    for name in (SOLITARY, dice.choice(_present(ago))):
        level, hints = dice.choice(list(Level)), dice.choice((None, 0, 0, 1, 2, 4))
        won, result, cube = _game(dice, STRENGTHS[name], COMPUTERS[level])
        pair, used = [name, computer_name(level)], (hints, None)
        yield date, pair[won], pair[1 - won], result, cube, used[won], used[1 - won]


def _match(dice: Random, today: dt.date, ago: int) -> MatchInput:
    """Every other one is known by its score alone, and tonight's is still going."""
    one, other = dice.sample(_present(ago), 2)
    score, games = Score(dice.choice((5, 7, 7, 9))), []
    while not score.finished:
        game = _game(dice, STRENGTHS[one], STRENGTHS[other])
        games.append(game._replace(cube=1 if score.crawford else min(game.cube, 2)))
        score = score.after(*games[-1])
    date = today - dt.timedelta(weeks=ago)
    if ago % 2:
        sitting = Sitting(date, score=score.capped)
    else:
        sitting = Sitting(date, tuple(games if ago else games[:-1]))
    return MatchInput((one, other), score.length, sitting, Unrated.FRIENDLY if ago == 5 else "")
