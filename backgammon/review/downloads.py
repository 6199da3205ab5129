"""A game, a match or a session as a .mat file."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from backgammon.models import Game, Match
from backgammon.review.models import GameRecord
from backgammon.review.turns import Kind, Turn, follow
from backgammon.transcripts import (
    DROPS,
    Entry,
    WrittenGame,
    dice_comments,
    double_entry,
    match_file,
    play_entry,
)
from scoring.backgammon import MULTIPLIERS, Result


def of_games(records: Sequence[GameRecord]) -> str:
    """One game, or those of a series. Outside a match, the score starts from nothing."""
    written, points = [], [0, 0]
    for record in records:
        score = record.score.points if record.score else (points[0], points[1])
        game = _written(record.game, record, record.number, score, record.winner_side)
        points[record.winner_side] += game.points
        written.append(game)
    return _file(written, [record.game for record in records], records, records[0].length)


def of_match(match: Match, records: Sequence[GameRecord]) -> str:
    """Its games as they now stand. One that was typed in has only its result."""
    games, by_game = match.game_list(), {record.game_id: record for record in records}
    left = records[0].players[0]
    written = []
    for number, (game, score) in enumerate(zip(games, match.running_score(games), strict=False), 1):
        one, other = score.points
        points = (one, other) if left == match.first else (other, one)
        winner = int(game.winner != left)
        written.append(_written(game, by_game.get(game.pk), number, points, winner))
    return _file(written, games, records, match.length)


def _written(
    game: Game, record: GameRecord | None, number: int, score: tuple[int, int], winner: int
) -> WrittenGame:
    written = WrittenGame(number, score, [], winner, MULTIPLIERS[Result(game.result)] * game.cube)
    if record is None:
        return written
    turned = winner != record.winner_side
    return replace(written, entries=[(side ^ turned, text) for side, text in _entries(record)])


def _entries(record: GameRecord) -> Iterator[Entry]:
    """Written our own way as far as they can be followed, and then as their file had them."""
    if not record.from_opening:
        return
    turns = follow(record).turns
    yield from ((turn.side, _entry(turn)) for turn in turns if turn.kind is not Kind.UNPLAYED)
    yield from record.entries[len(turns) :]


def _entry(turn: Turn) -> str:
    match turn.kind:
        case Kind.DOUBLE:
            return double_entry(2 * turn.after.cube.value)
        case Kind.BEAVER:
            return f"Beavers => {2 * turn.after.cube.value}"
        case Kind.TAKE:
            return "Takes"
        case Kind.DROP:
            return DROPS
    return play_entry(turn.before.position, turn.before.dice, turn.moves)


def _file(
    written: Sequence[WrittenGame],
    games: Sequence[Game],
    records: Sequence[GameRecord],
    length: int,
) -> str:
    seeds = {record.game_id: record.seed for record in records}
    comments = []
    for each, game in zip(written, games, strict=True):
        # By this an import knows the game, whatever has been renamed or corrected since.
        comments.append(f"Game id {each.number}: {game.public_id}")
        if seed := seeds.get(game.pk):
            comments += dice_comments(each.number, seed)
    rules = {}
    if records[0].jacoby:
        rules["Jacoby"] = "On"
    if any(text.startswith("Beavers") for each in written for _, text in each.entries):
        rules["Beaver"] = "On"
    if not records[0].with_cube:
        rules["CubeLimit"] = "1"
    return match_file(written, records[0].names, games[-1].date, length, comments, rules)
