"""Works out a game's winner, cube and result. A match file states only the points."""

from dataclasses import dataclass, field
from math import ceil

from backgammon.readers.matchfiles.cells import Action, Cell
from backgammon.readers.matchfiles.moves import played_out
from groups.errors import Refused
from scoring.backgammon import CUBES, MULTIPLIERS, Result

_RESULTS = {multiplier: result for result, multiplier in MULTIPLIERS.items()}
_MOST = max(_RESULTS)


@dataclass
class Transcript:
    """A game as written. `scores` are the left and right players' before it."""

    number: int
    scores: tuple[int, int] | None = None
    cells: list[Cell] = field(default_factory=list)
    from_opening: bool = True  # the usual starting position, so the moves can be replayed


@dataclass(frozen=True)
class Game:
    number: int
    winner: int  # an index into the match's players
    result: Result
    cube: int
    points: int  # as written, which may be capped by the match's length
    doubt: str  # why the game is ambiguous, when it is
    entries: tuple[tuple[int, str], ...]  # each turn's side, and its text
    score: tuple[int, int]  # before it
    from_opening: bool

    @property
    def moves(self) -> str:
        """Its turns without the file's spacing, which tell it from any other game."""
        return "".join("".join(text for _, text in self.entries).lower().split())


def derive(transcript: Transcript, following: Transcript | None, length: int) -> Game | None:
    """The game's result, or None if it was not finished."""
    cells = transcript.cells
    win = _win(cells)
    if win is None or transcript.scores is None:
        return None
    points = win.number or 0
    cube, dropper = _cube(cells, points)
    gains = _gains(transcript, following)
    winner, doubts = _winner(transcript, win, gains, dropper)
    if gains and gains[winner] != points:
        doubts.append(f"It scored {points}, but the score went up by {gains[winner]}.")

    needed = length - transcript.scores[winner]
    ends_match = length > 0 and points >= needed
    if dropper is not None:
        result, doubt = Result.SINGLE, ""
    elif position := _position(transcript, winner):
        result, doubt = _by_position(position, cube, points, ends_match)
    else:
        may_be_capped = ends_match and points in (needed, length)
        result, doubt = _by_points(cube, points, may_be_capped)
    doubt = " ".join([*doubts, doubt]).strip()
    turns = (cell for cell in cells if cell.action not in (Action.WIN, Action.OTHER))
    return Game(
        transcript.number,
        winner,
        result,
        cube,
        points,
        doubt,
        entries=tuple((cell.side, cell.text) for cell in turns),
        score=transcript.scores,
        from_opening=transcript.from_opening,
    )


def _winner(
    transcript: Transcript, win: Cell, gains: list[int] | None, dropper: int | None
) -> tuple[int, list[str]]:
    """Decided by the next game's score, or else the play, or else the column of “Wins”."""
    if gains:
        return gains.index(max(gains)), []
    if dropper is not None:
        return 1 - dropper, []
    if _position(transcript, 1 - win.side):
        return 1 - win.side, ["“Wins” is under the other player. It goes to the one who bore off."]
    if win.beside_roll:
        return win.side, ["It was resigned after a roll, and the file is unclear about who won."]
    return win.side, []


def _position(transcript: Transcript, winner: int) -> Result | None:
    return played_out(transcript.cells, winner) if transcript.from_opening else None


def _win(cells: list[Cell]) -> Cell | None:
    wins = [cell for cell in cells if cell.action is Action.WIN]
    play = (Action.ROLL, Action.DOUBLE)
    if wins and any(cell.line > wins[0].line and cell.action in play for cell in cells):
        raise Refused(
            f"Line {wins[0].line}: play goes on after the game is won. "
            "The next game's heading may be missing."
        )
    if len({(win.side, win.number) for win in wins}) > 1:
        raise Refused(f"Line {wins[-1].line}: this game already has a different result.")
    return wins[0] if wins else None


def _cube(cells: list[Cell], points: int) -> tuple[int, int | None]:
    """The cube's final value, and the side that dropped a double if one did."""
    cube = 1
    offer: Cell | None = None
    offered = 1
    for cell in cells:
        if cell.action in (Action.DOUBLE, Action.BEAVER):
            # A beaver accepts the double it answers.
            cube, offer = offered, cell
            offered = 2 * cube if cell.number is None else cell.number
            if offered <= cube or offered // 2 not in CUBES or offered % 2:
                raise Refused(f"Line {cell.line}: a cube on {cube} cannot be turned to {offered}.")
        elif cell.action in (Action.TAKE, Action.DROP) and not offer:
            raise Refused(f"Line {cell.line}: “{cell.text[:20]}” does not follow a double.")
        elif cell.action is Action.DROP:
            return offered // 2, cell.side
        elif cell.action in (Action.TAKE, Action.ROLL):
            cube, offer = offered, None
    # A beaver needs no reply, so only the points show whether it stood when the game was resigned.
    if offer and offer.action is Action.BEAVER and points % offered == 0:
        cube = offered
    if cube not in CUBES:
        raise Refused(f"Line {cells[-1].line}: the cube is on {cube}, and {CUBES[-1]} is the most.")
    return cube, None


def _gains(game: Transcript, following: Transcript | None) -> list[int] | None:
    """What each score has gone up by at the next game, if just one of them has."""
    if not (game.scores and following and following.scores and following.number == game.number + 1):
        return None
    gains = [after - before for before, after in zip(game.scores, following.scores, strict=True)]
    return gains if min(gains) == 0 < max(gains) else None


def _by_position(position: Result, cube: int, points: int, ends_match: bool) -> tuple[Result, str]:
    if ends_match or points == MULTIPLIERS[position] * cube:
        return position, ""
    if points == cube == 1:
        # The Jacoby rule, which not every program mentions: no gammons until the cube is turned.
        return Result.SINGLE, ""
    return position, f"The moves show a {position} on a {cube}-cube, but it scored {points}."


def _by_points(cube: int, points: int, may_be_capped: bool) -> tuple[Result, str]:
    if not 0 < points <= _MOST * cube:
        return Result.SINGLE, (
            f"No game on a {cube}-cube scores {points}. It looks like a forfeit: read as a single."
        )
    result = _RESULTS[ceil(points / cube)]
    if may_be_capped:
        return result, (
            "It ended the match without being played out, so its points may be the match's and not "
            f"the game's. Read as a {result}."
        )
    if points % cube:
        return result, f"It scored {points} on a {cube}-cube. Read as a {result}."
    return result, ""
