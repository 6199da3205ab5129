"""Sorts a match file's lines into matches, their tags and their games."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from backgammon.readers.matchfiles import cells
from backgammon.readers.matchfiles.games import Transcript
from groups.errors import Refused
from groups.imports.files import lines_of
from groups.imports.limits import check_occurrences
from groups.names import name_key, tidy

# Several times the widest row any program writes. It bounds the patterns' backtracking.
LONGEST_LINE = 400
MAX_GAMES = 50_000
MAX_ACTIONS = 1_000_000

_TAG = re.compile(r';\s*\[(?P<name>[^"\]]+)"(?P<value>.*)"\s*\]')
_LENGTH = re.compile(r"(?P<length>[0-9]{1,5}) points? match\b.{0,40}", re.IGNORECASE)
_GAME = re.compile(r"game (?P<number>[0-9]{1,6})", re.IGNORECASE)
_HEADING = re.compile(
    r"^[^\w\n]*+(?:game\s+[0-9]|[0-9]++\s+points?\s)", re.IGNORECASE | re.MULTILINE
)
# Looking ahead spares most places a try at every action.
_ACTION = re.compile(
    rf"(?=[a-z]|[0-9]{{2}}:)(?:{'|'.join(action.value for action in cells.Action)})", re.IGNORECASE
)
_SCORES = re.compile(r"(?![0-9]+\) )(.*?) ?: ?([0-9]{1,9}) (.*?) ?: ?([0-9]{1,9})")
_OPENING = re.compile(r"1\) [1-6]{2}:")
_RATING = re.compile(r",[0-9]+(?:\.[0-9]+)?\Z")
_SET_POSITION = re.compile(r";\s*set pos", re.IGNORECASE)


@dataclass
class Section:
    """One match as written. A name may be empty."""

    line: int
    length: int
    tags: dict[str, str] = field(default_factory=dict)  # by name, in lower case
    comments: list[str] = field(default_factory=list)
    names: tuple[str, str] | None = None
    games: list[Transcript] = field(default_factory=list)


def looks_like_a_match(text: str) -> bool:
    """It opens as one does, or has a first game under a length or above a score line."""
    lines = [tidy(line) for line in text[:20_000].splitlines() if line.strip()]
    lines = [line[:LONGEST_LINE] for line in lines]
    body = [line for line in lines if not line.startswith(";")]
    if not body:
        return any(_TAG.match(line) for line in lines)
    if _LENGTH.fullmatch(body[0]) and (len(body) == 1 or _TAG.match(lines[0])):
        return True
    return any(
        _GAME.fullmatch(line) and (_LENGTH.fullmatch(above) or _SCORES.fullmatch(below))
        for above, line, below in zip(["", *body], body[:10], [*body[1:], ""], strict=False)
    )


def sections(text: str) -> list[Section]:
    """Usually one, but people join files together."""
    check_occurrences(_HEADING, text, MAX_GAMES, "games and matches")
    check_occurrences(_ACTION, text, MAX_ACTIONS, "rolls and cube actions")
    found: list[Section] = []
    comments: list[str] = []
    swapped = False
    for number, row in _rows(text):
        line = tidy(row)
        game = found[-1].games[-1] if found and found[-1].games else None
        if line.startswith(";"):
            comments.append(line)
        elif heading := _GAME.fullmatch(line):
            if not found:
                raise Refused(f"Line {number}: no line such as “5 point match” comes before it.")
            found[-1].games.append(_new_game(found[-1], int(heading["number"]), comments))
            comments = []
        elif game and not game.scores and (scores := _SCORES.fullmatch(line)):
            swapped = _take_scores(found[-1], scores, number)
        elif length := _LENGTH.fullmatch(line):
            found.append(Section(number, int(length["length"])))
        elif game and _starts_another(game, found[-1], line):
            raise Refused(f"Line {number}: a game starts here, but its heading is missing.")
        elif row_cells := cells.split(number, row):
            if not game or not game.scores:
                raise Refused(f"Line {number}: the game's heading or its players are missing.")
            game.from_opening &= not any(map(_SET_POSITION.match, comments))
            game.cells += [cell.mirrored() if swapped else cell for cell in row_cells]
            comments = []
    return found


def _rows(text: str) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, each with its number."""
    for number, line in enumerate(lines_of(text), 1):
        if not line.isspace():
            yield number, line.removesuffix("\n")[:LONGEST_LINE].expandtabs().replace("\xa0", " ")


def _starts_another(game: Transcript, section: Section, line: str) -> bool:
    """Whether, in the middle of a game, this is a score line or an opening roll."""
    if game.cells and _OPENING.match(line):
        return True
    scores = _SCORES.fullmatch(line)
    return bool(scores and {*map(name_key, _names(scores))} & {*map(name_key, section.names or ())})


def _names(scores: re.Match[str]) -> tuple[str, str]:
    return _RATING.sub("", scores[1]).strip(), _RATING.sub("", scores[3]).strip()


def _new_game(section: Section, number: int, comments: list[str]) -> Transcript:
    if not section.games:
        tags = filter(None, map(_TAG.match, comments))
        section.tags = {name_key(tag["name"]): tag["value"].strip() for tag in tags}
        section.comments = [comment for comment in comments if not _TAG.match(comment)]
    usual = name_key(section.tags.get("variation", "")) in ("", "backgammon")
    return Transcript(number, from_opening=usual and not any(map(_SET_POSITION.match, comments)))


def _take_scores(section: Section, line: re.Match[str], number: int) -> bool:
    """Note the game's opening scores, and say whether the players have changed sides."""
    names = _names(line)
    scores = int(line[2]), int(line[4])
    section.names = section.names or names
    keys, known = [*map(name_key, names)], [*map(name_key, section.names)]
    if keys not in (known, known[::-1]):
        raise Refused(f"Line {number}: these are not the players who started the match.")
    swapped = keys != known
    section.games[-1].scores = (scores[1], scores[0]) if swapped else scores
    return swapped
